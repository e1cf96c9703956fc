"""The parameters of a buy policy, and what they make of each card on the sheet."""

from typing import Annotated, Any

from sim.engine import Record, option
from sim.game import Setup
from sim.nobel_run.cards import KINDS, RESOURCES, Card, Special
from sim.nobel_run.phrases import Moment
from sim.nobel_run.rules import Rules
from sim.nobel_run.sheet import for_sale
from strategies.nobel_run.effects import PRESTIGE_WORTH, usual_worth

# What things are taken to be worth, in units of a resource.
REPEATS_OF_AN_ATTACK = 2
SPECIAL_WORTH = 1
USUAL_DEMAND = 2  # what one more of a resource adds to a card's yield, whichever it is

ByCard = Annotated[list[float], KINDS]


def _choice(default: float, doc: str, low: float, high: float) -> Any:
    return option(default, doc, low=low, high=high, tuned=True)


class Style(Record):
    horizon: int = _choice(7, "The last round in which it builds its deck.", low=0, high=30)
    building: float = _choice(
        2.0, "How much a better deck is worth to it until `horizon`.", low=0, high=10
    )
    upkeep: float = _choice(1.0, "The same, after `horizon`.", low=0, high=5)
    publish_from: int = _choice(
        1,
        "The first round in which it publishes for prestige, unless the end is near.",
        low=1,
        high=40,
    )
    hoarding: float = _choice(
        1.0, "How loath it is to publish a card that is better than its average.", low=0, high=5
    )
    thinning: float = _choice(
        1.0, "How keen it is to publish a card that is worse than its average.", low=0, high=5
    )
    smallest_deck: int = _choice(
        7, "It publishes its deck down to so many cards, unless the end is near.", low=0, high=20
    )
    credit: float = _choice(
        0.5, "What prestige that is yet to be published is worth, when buying.", low=0, high=1.5
    )
    aggression: float = _choice(
        0.3, "What harm to the leader is worth, against the same gain to itself.", low=0, high=5
    )
    block_from: int = _choice(
        1, "Before this round it attacks with a card, where later it blocks.", low=1, high=40
    )
    money: float = _choice(1.0, "Its taste for cards that give money.", low=0, high=4)
    effort: float = _choice(1.0, "Its taste for cards that give effort.", low=0, high=4)
    data: float = _choice(2.0, "Its taste for cards that give data.", low=0, high=4)
    keeps: int = _choice(
        2, "The most unspent good cards that it keeps for the next turn.", low=0, high=4
    )
    patience: int = _choice(
        2,
        "After so many rounds with no sale it buys anything, to move the display.",
        low=1,
        high=100,
    )

    demand: Annotated[list[float], RESOURCES]  # its taste, times the share in the cost of prestige
    promise: ByCard  # a card's worth in prestige, apart from playing it
    strength: ByCard  # the card's own, and what its effects give when it is played
    when_published: ByCard  # its prestige, and its effects' worth in prestige
    when_bought: ByCard  # its effects' worth in prestige, with what they will score at the end

    def prepare(self, setup: Setup) -> None:
        rules = setup.rules
        spent, prestige = _cost_of_all_prestige(rules)
        tastes = (self.money, self.effort, self.data)
        self.demand = [taste * cost / sum(spent) for taste, cost in zip(tastes, spent, strict=True)]
        rate = prestige / sum(spent)
        for card, face in enumerate(rules.cards[: rules.kinds]):
            worths = [usual_worth(rules, card, it) for it in Moment] if face.effects else [0.0] * 4
            played, published, bought, end = worths
            self.strength[card] = face.strength + USUAL_DEMAND * played
            self.when_published[card] = face.prestige + published / PRESTIGE_WORTH
            self.when_bought[card] = (bought + end) / PRESTIGE_WORTH
            self.promise[card] = self._promise(card, face, rate, rules.players)

    def _promise(self, card: int, face: Card, rate: float, players: int) -> float:
        on_cv = self.when_published[card] + rate * sum(face.publish) / 2
        if face.is_paper:
            return on_cv + self.when_bought[card]
        in_resources = max(REPEATS_OF_AN_ATTACK * face.attack_amount, face.block_amount)
        harm = max(face.smear, rate * in_resources) if players > 1 else 0
        special = rate * SPECIAL_WORTH * (face.special != Special.NONE)
        return max(self.credit * on_cv, self.aggression * harm) + special


def _cost_of_all_prestige(rules: Rules) -> tuple[list[int], int]:
    """What all the prestige for sale costs in each resource, and how much prestige that is."""
    stock = [(face, for_sale(face, rules.players)) for face in rules.cards if face.prestige]
    spent = [sum(face.cost[at] * copies for face, copies in stock) for at in range(RESOURCES)]
    prestige = sum(face.prestige * copies for face, copies in stock)
    return (spent, prestige) if any(spent) else ([1] * RESOURCES, 1)
