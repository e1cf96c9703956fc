"""A game's words for effects, and the legend that lists them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from sim.kit.effects import Effect
from sim.kit.templates import Words, wordings

HINTS = {"effect": 'For effects that are played, write phrases under "plays_as": see the legend.'}


@dataclass(frozen=True)
class Vocabulary:
    """Templates of phrases, each list in the order by which an `Effect` numbers them."""

    moments: Sequence[str]
    verbs: Sequence[str]
    quantities: Sequence[str]
    words: Words
    choices: Collection[int]
    refuses: Callable[[Effect], str] | None

    def legend(self) -> str:
        """The vocabulary in sentences, with examples."""
        words = {slot: [slot.upper()] for slot in ("card", *self.words)}
        verbs, quantities = (
            [next(wordings(phrase, words, 2)) for phrase in phrases]
            for phrases in (self.verbs, self.quantities)
        )
        opening = [moment.partition("|")[0].strip() for moment in self.moments]
        lines = [
            f'What the card does, as in "{opening[0]}: {", ".join(verbs[:2])}".',
            f"Moments, with a semicolon between them: {_quoted(opening)}." * (len(opening) > 1),
            f"Effects, with commas between them: {_quoted(verbs)}.",
            'An effect may begin with "each other player".',
            f'It may end with "for each" or "for each 3", and then: {_quoted(quantities)}.'
            * bool(quantities),
            'Put "or" between two effects to give a choice.' * bool(self.choices),
            *(
                f"{slot.upper()} is one of {', '.join(filter(None, names))}."
                for slot, names in self.words.items()
            ),
            "CARD is a card's name." * any("CARD" in phrase for phrase in verbs + quantities),
        ]
        return " ".join(filter(None, lines))


def _quoted(phrases: Iterable[str]) -> str:
    return ", ".join(f'"{phrase}"' for phrase in phrases)
