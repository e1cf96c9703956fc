"""Reading a priority list, such as "buy Postdoc while I own fewer than 2; publish from round 8".

step       [otherwise] [buy] CARDS TESTS | publish [CARDS] TESTS | HARM [with CARDS] TESTS
           | play as all_rounder TESTS
CARDS      a name [or a name ...] | the best paper | the best, dearest or weakest card
           | the best money, effort or data card | a starting card
HARM       attack, block or smear [the leader]
a test     from, after, until, before or in round N | I lead | I trail
           | I own MORE N [a name | cards] | my prestige, my lead or the round is MORE N
"""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, Record
from sim.errors import InputError
from sim.kit.phrases import Reader
from sim.nobel_run.actions import Kind
from sim.nobel_run.cards import DATA, EFFORT, KINDS, MONEY, NO_CARD, Card, CardIndex
from sim.nobel_run.rules import Rules, card_names, find_card
from sim.nobel_run.sheet import for_sale

MOST_STEPS = 40
MOST_TESTS = 6
ENDLESS = 10**9


class Quantity(IntEnum):
    ROUND = 0
    PRESTIGE = 1
    LEAD = 2
    CARDS = 3
    COPIES = 4


class Test(Record):
    """It holds while the quantity is from `low` to `high`."""

    quantity: Int8
    card: CardIndex
    low: int
    high: int


class Priority(Record):
    kind: Int8  # of action; PLAY hands the choice to the all-rounder
    test_count: Int8
    tests: Annotated[list[Test], MOST_TESTS]
    wants: Annotated[list[Int16], KINDS]  # it takes the card that it wants most, and never a 0


# Each gives how much a card is wanted, given the card and its rank from the weakest.
Liking = Callable[[Card, int], int]
SELECTIONS: dict[str, Liking] = {
    "best paper": lambda face, rank: face.is_paper * (1 + face.prestige),
    "best card": lambda face, rank: (not face.is_paper) * rank,
    "dearest card": lambda face, rank: (not face.is_paper) * (1 + sum(face.cost)),
    "weakest card": lambda face, rank: (not face.is_paper) * (KINDS - rank),
    "starting card": lambda face, rank: (face.starting > 0 and not face.is_paper) * (KINDS - rank),
    "best money card": lambda face, rank: face.gives[MONEY],
    "best effort card": lambda face, rank: face.gives[EFFORT],
    "best data card": lambda face, rank: face.gives[DATA],
}
USUAL: dict[Kind, Liking] = {
    Kind.PUBLISH: lambda face, rank: face.prestige,
    Kind.ATTACK: lambda face, rank: face.attack_amount,
    Kind.BLOCK: lambda face, rank: face.block_amount,
    Kind.SMEAR: lambda face, rank: face.smear,
}
# A phrase, and the lowest and highest values that it allows, counted from its number.
COMPARISONS = {
    "at most|no more than|<=|until round": (-ENDLESS, 0),
    "at least|>=|from round": (0, ENDLESS),
    "fewer than|less than|under|below|<|before round": (-ENDLESS, -1),
    "more than|over|above|>|after round": (1, ENDLESS),
    "exactly|==?|in round|": (0, 0),
}
STANDINGS = {"I lead|I am ahead": (1, ENDLESS), "I trail|I am behind": (-ENDLESS, -1)}
SUBJECTS = {
    r"(?=(from|after|until|before|in) round\b)|(the )?round( is)?": Quantity.ROUND,
    "(my )?prestige( is)?": Quantity.PRESTIGE,
    "(my )?lead( is)?": Quantity.LEAD,
}
AFTER_A_NAME = r";|,|$|\b(or|while|if|when|and|from|after|until|before|in round)\b"
EXAMPLES = (
    'Conditions read like "from round 8", "while I own fewer than 2", "if my prestige is at least '
    '10" or "if my lead is below 0", and a semicolon ends a step.'
)


def read_plan(lines: list[str], rules: Rules) -> list[Priority]:
    steps: list[Priority] = []
    for line in filter(None, (part for text in lines for part in text.splitlines())):
        reader = _Reader(line, rules)
        while not reader.take(r"[;.\s]*$"):
            if len(steps) == MOST_STEPS:
                raise InputError(f"plan: it has too many steps. Use at most {MOST_STEPS}.")
            steps.append(reader.step(len(steps) + 1))
    if not steps:
        raise InputError('plan: it is empty. Write steps such as "buy the best paper".')
    return steps


class _Reader(Reader):
    def __init__(self, line: str, rules: Rules) -> None:
        super().__init__(line)
        self.rules = rules

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def unreadable(self) -> InputError:
        return self.fault(f'cannot read "{self.rest.partition(";")[0][:100]}". {EXAMPLES}')

    def step(self, number: int) -> Priority:
        self.take(r"[;\s]*((otherwise|else|then)\b,?)?")
        self.place = f'plan, step {number} ("{self.rest.partition(";")[0][:100]}")'
        if self.take("play (as|like) (the )?all[-_ ]rounder"):
            return self.with_tests(Priority(kind=int(Kind.PLAY)), [])
        # A card's name may begin with a verb.
        verb = "" if self.next_name() else self.take("buy|publish|attack|block|smear")
        step = Priority(kind=int(Kind[verb.upper() or "BUY"]))
        return self.with_tests(step, self.cards(step))

    def with_tests(self, step: Priority, named: list[int]) -> Priority:
        while not self.take(r";|\.?$"):
            if step.test_count == MOST_TESTS:
                raise self.fault(f"it has too many conditions. Use at most {MOST_TESTS}.")
            step.tests[step.test_count] = self.test(named)
            step.test_count += 1
        return step

    def cards(self, step: Priority) -> list[int]:
        """Fill in what the step wants, and return the cards that it names."""
        kind, named = Kind(step.kind), list[int]()
        if kind not in (Kind.BUY, Kind.PUBLISH):
            self.take("the leader")
            named = self.names() if self.take("with") else []
            liking = USUAL[kind]
        elif self.next_name():
            named = self.names()
        elif selection := self.take(f"(the |a )?({'|'.join(SELECTIONS)})"):
            liking = SELECTIONS[selection.lower().removeprefix("the ").removeprefix("a ")]
        elif kind == Kind.PUBLISH and self.is_past_names():
            liking = USUAL[kind]
        else:
            self.names()
        for card in named:
            self.check_possible(kind, self.rules.cards[card])
            step.wants[card] = len(named) - named.index(card)
        for card in range(1, 0 if named else self.rules.kinds):
            step.wants[card] = liking(self.rules.cards[card], card)
        return named

    def check_possible(self, kind: Kind, face: Card) -> None:
        if kind == Kind.BUY and not for_sale(face, 0):
            raise self.fault(f"{face.name} is a starting card, and never for sale. Name another.")
        if kind == Kind.PUBLISH and face.is_paper:
            raise self.fault(f'{face.name} is a paper, which scores when bought. Write "buy".')
        if kind not in (Kind.BUY, Kind.PUBLISH) and not USUAL[kind](face, 0):
            raise self.fault(f"{face.name} cannot {kind.name.lower()}. Name a card that can.")

    def is_past_names(self) -> bool:
        return bool(re.match(rf"\.$|{AFTER_A_NAME}", self.rest, re.IGNORECASE))

    def next_name(self, then: str = rf"\.$|{AFTER_A_NAME}") -> tuple[int, str] | None:
        """The card with the longest name that comes next, and the pattern that reads it."""
        names = sorted(enumerate(card_names(self.rules)), key=lambda pair: -len(pair[1]))
        start = self.rest.lstrip("\"'").lower()
        for card, name in names[:-1]:
            if start.startswith((spelt := " ".join(name.split())).lower()):
                pattern = rf"[\"']?{re.escape(spelt)}[\"']?(?=\s*({then}))"
                if re.match(pattern, self.rest, re.IGNORECASE):
                    return card, pattern
        return None

    def name(self) -> int:
        if found := self.next_name():
            self.take(found[1])
            return found[0]
        if found := self.next_name(then=r"\s\w+ "):
            self.take(found[1])
            raise self.unreadable()
        typed = re.split(AFTER_A_NAME, self.rest, flags=re.IGNORECASE)[0].strip(" \"'.")
        if not typed:
            raise self.fault('a card is missing. Name one, or write "the best paper".')
        try:
            card = find_card(self.rules, typed[:100])
        except InputError as error:
            raise self.fault(f"{error} {EXAMPLES}" if " " in typed else str(error)) from None
        raise self.fault(f'cannot read what follows "{self.rules.cards[card].name}". {EXAMPLES}')

    def names(self) -> list[int]:
        named = [self.name()]
        while self.take("or"):
            named.append(self.name())
        return named

    def test(self, named: list[int]) -> Test:
        self.take(r",? ?(and )?(while|if|when|and|)")
        for phrase, (low, high) in STANDINGS.items():
            if self.take(phrase):
                return Test(quantity=int(Quantity.LEAD), low=low, high=high)
        if self.take("I own|I have"):
            return self.ownership(named)
        for phrase, quantity in SUBJECTS.items():
            if self.take(phrase):
                return self.comparison(quantity)
        raise self.unreadable()

    def comparison(self, quantity: Quantity) -> Test:
        if self.take("no(ne)?(?! more)"):
            return Test(quantity=int(quantity))
        low, high = next(span for phrase, span in COMPARISONS.items() if self.take(phrase))
        if not (number := self.take(r"-?[0-9]{1,6}(?!\.[0-9])")):
            raise self.fault(f'a whole number is missing, as in "fewer than 2". {EXAMPLES}')
        self.take("on(wards?)?")
        return Test(quantity=int(quantity), low=int(number) + low, high=int(number) + high)

    def ownership(self, named: list[int]) -> Test:
        test = self.comparison(Quantity.COPIES)
        if not self.next_name() and (unit := self.take("cards?|prestige")):
            test.quantity = int(Quantity.PRESTIGE if unit.lower() == "prestige" else Quantity.CARDS)
        elif self.next_name() or not self.is_past_names():
            test.card = self.name()
        else:
            test.card = named[0] if len(named) == 1 else NO_CARD
            if test.card == NO_CARD:
                raise self.fault(
                    'say what to count: a card\'s name, or "cards" for the whole deck.'
                )
        return test
