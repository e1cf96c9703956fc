"""What no change may do: alter a game's length, or make one component plainly beat another."""

from dataclasses import dataclass
from functools import cached_property

from evenhand._commands.playing import Changes
from evenhand._commands.rebalance.audits import Audits
from reports.any_game.components.likeness import dominated_pairs
from reports.any_game.components.stock import stock
from reports.measure.estimates import measure
from reports.measure.metrics import LENGTH
from reports.words.phrases import percent
from sim.declared.stored import declared_in
from sim.errors import InputError
from sim.runner.failure import GameError
from sim.study import Cell

MOST_STRETCH = 0.1
SPARE = 0.01  # of that, so that other deals and other players stay within it too
SHARE_OF_GAMES = 0.25  # a mean length needs few


def stretch_words(stretch: float) -> str:
    return f"{percent(round(abs(stretch), 2))} {'longer' if stretch > 0 else 'shorter'}"


@dataclass
class Character:
    audits: Audits

    def objection(self, changes: Changes) -> str:
        """Why these changes may not be made together, if so. It follows "That would"."""
        try:
            new = self._pairs(self.audits.design(changes).cell) - self.pairs
            if new:
                return "make {} plainly better than {}".format(*min(new))
            lengths = zip(self._lengths(changes), self._usual_lengths, strict=True)
        except (InputError, GameError) as error:
            return f"make the game unplayable ({str(error).splitlines()[0].rstrip('.')})"
        stretch = max((new / old - 1 for new, old in lengths), key=abs)
        if abs(stretch) <= MOST_STRETCH - SPARE:
            return ""
        return f"make the game {stretch_words(stretch)} than it was"

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        """Of components, the better and the worse, as the designer has them."""
        return self._pairs(self.audits.first.design.cell)

    @cached_property
    def _usual_lengths(self) -> list[float]:
        return self._lengths({})

    def _pairs(self, cell: Cell) -> set[tuple[str, str]]:
        declared = declared_in(self.audits.first.design.facts)
        return dominated_pairs(list(stock(declared, cell).values()))

    def _lengths(self, changes: Changes) -> list[float]:
        """At the designer's table and at the strongest, always on the same deals."""
        design = self.audits.design({**changes, "detail_deals": 0}, "length", share=SHARE_OF_GAMES)
        tables = dict.fromkeys([design.main, design.strong.skill])
        run = self.audits.play(design.plain([it for it in tables if it in design.cells]))
        return [measure(run, cell, LENGTH)[None].value or 1 for cell in range(len(run.cells))]
