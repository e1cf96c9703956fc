"""Reading a `plays_as` cell, in a game's own vocabulary.

cell     CLAUSE [; CLAUSE ...]
CLAUSE   [MOMENT:] STEP [, STEP ...]          with no moment, the one before or else the first
STEP     [each other player] EFFECT [or EFFECT]
EFFECT   VERB [for each [N] QUANTITY]
"""

import difflib
import re
from collections.abc import Sequence

from sim.errors import InputError
from sim.kit import templates
from sim.kit.effects import FIRST, MOST_EFFECTS, ONCE, SECOND, Effect, Effects
from sim.kit.phrases import Reader
from sim.kit.templates import NUMBERS, Words, number_in, wordings
from sim.kit.vocabulary import Vocabulary
from sim.sheets.cells import fold

MOST_NUMBER = 99
OTHERS = r"(each|every|all) (other players?|opponents?)"
BETWEEN = r"[,;.]? ?(and then|and|then)|[,;.]"
NOTHING = r"(-|none|nothing)$"


def read_effects(text: str, vocabulary: Vocabulary, cards: Sequence[str], place: str) -> Effects:
    """A cell's effects. `cards` has each card's name at its number, and `place` names the cell."""
    return _Cell(vocabulary, text, {"card": cards, **vocabulary.words}, place).effects()


class _Cell(Reader):
    def __init__(self, vocabulary: Vocabulary, text: str, words: Words, place: str) -> None:
        super().__init__(fold(text))
        self.vocabulary, self.words, self.place = vocabulary, words, place
        self.found, self.moment = Effects(text=text), 0

    def effects(self) -> Effects:
        self.take(NOTHING)
        while self.rest:
            self.opening()
            self.step()
            if self.rest and not self.take(BETWEEN):
                raise self.fault(f'cannot read "{self.phrase()}". Put a comma between two effects.')
        return self.found

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def phrase(self) -> str:
        return re.split(r"[,;:]| for each | or | and ", self.rest)[0].strip(" .")

    def expect(self, phrases: Sequence[str], what: str) -> templates.Reading:
        """Read one of the phrases, and nothing but what may follow it."""
        before, typed = self.rest, self.phrase()
        reading = templates.read(self, phrases, self.words)
        if reading and self.peek(rf"$|:|{BETWEEN}|or|for (each|every)|per"):
            return reading
        self.rest = before
        number = re.search(rf"\b(?:{NUMBERS})", typed)
        count = number_in(number[0]) if number else 1
        known = {fold(it): it for each in phrases for it in wordings(each, self.words, count)}
        nearest = difflib.get_close_matches(typed, known, n=1, cutoff=0)
        mend = f'The nearest is "{known[nearest[0]]}".' if nearest else "This game has none."
        cause = f'"{typed}" is not {what} that this game knows.' if typed else f"{what} is missing."
        raise self.fault(f"{cause} {mend} The legend lists them all.")

    def opening(self) -> None:
        moments = self.vocabulary.moments
        reading = templates.read(self, moments, self.words)
        if not reading and self.rest.startswith(f"{self.phrase()}:"):
            reading = self.expect(moments, "a moment")
        if reading:
            self.moment = reading.index
            self.take("[:,]")

    def step(self) -> None:
        is_for_others = bool(self.take(f"{OTHERS}:?"))
        opening_word = self.rest.partition(" ")[0]
        effect = self.effect(is_for_others)
        if not self.take("or"):
            self.keep(effect)
            return
        if self.moment not in self.vocabulary.choices or is_for_others:
            raise self.fault('this game offers no choice there. Remove the "or".')
        if self.found.choices >> self.moment & 1:
            raise self.fault('a card may offer one choice at a time. Remove an "or".')
        if self.peek(NUMBERS):  # "gain 2 money or 1 data"
            self.rest = f"{'+' if opening_word.startswith('+') else opening_word} {self.rest}"
        other = self.effect(bool(self.take(f"{OTHERS}:?")))
        if self.peek("or"):
            raise self.fault('a choice is between two effects. Remove an "or".')
        effect.option, other.option = FIRST, SECOND
        self.found.choices |= 1 << self.moment
        self.keep(effect)
        self.keep(other)

    def effect(self, is_for_others: bool) -> Effect:
        verb = self.expect(self.vocabulary.verbs, "an effect")
        effect = Effect(moment=self.moment, is_for_others=is_for_others, quantity=ONCE, per=1)
        effect.verb, effect.number = verb.index, self.in_range(verb.number)
        effect.slots[: len(verb.values)] = verb.values
        if self.take("for (each|every)|per"):
            if not templates.read(Reader(self.rest), self.vocabulary.quantities, self.words):
                effect.per = self.in_range(number_in(self.take(NUMBERS) or None))
            quantity = self.expect(self.vocabulary.quantities, "a thing to count")
            effect.quantity = quantity.index
            effect.quantity_slots[: len(quantity.values)] = quantity.values
        return effect

    def in_range(self, number: int) -> int:
        if not 1 <= number <= MOST_NUMBER:
            raise self.fault(f"{number} is out of range. Use 1 to {MOST_NUMBER}.")
        return number

    def keep(self, effect: Effect) -> None:
        if self.vocabulary.refuses and (problem := self.vocabulary.refuses(effect)):
            raise self.fault(problem)
        if self.found.count == MOST_EFFECTS:
            raise self.fault(f"it has too many effects. Use at most {MOST_EFFECTS}.")
        self.found.each[self.found.count] = effect
        self.found.count += 1
        self.found.moments |= 1 << effect.moment
