"""What no change may do: alter a game's length, or make one component plainly beat another."""

from dataclasses import dataclass
from functools import cached_property

from evenhand._commands.playing import Changes
from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.draft import Draft
from reports.audit.results import Results
from reports.measure.estimates import measure
from reports.measure.folder import RunFolder
from reports.measure.metrics import LENGTH
from reports.questions import OWN_TABLE, SKILL
from reports.words.phrases import percent
from sim.errors import InputError
from sim.runner.failure import GameError

MOST_STRETCH = 0.1
SPARE = 0.01  # of that, so that other deals and other players stay within it too
SHARE_OF_GAMES = 0.25  # a mean length needs few

Lengths = dict[str, float]  # by table


def lengths_in(run: RunFolder) -> Lengths:
    return {
        cell.keys.get(SKILL, OWN_TABLE): measure(run, number, LENGTH)[None].value or 1
        for number, cell in enumerate(run.cells)
    }


@dataclass
class Character:
    """The length that counts is that with the designer's line-up, and with strong play."""

    audits: Audits

    def objection(self, changes: Changes) -> str:
        """Why these changes may not be made together, if so. It follows "That would"."""
        try:
            if new := self._new_pairs(changes):
                return "make {} plainly better than {}".format(*min(new))
            stretch = self._stretch(changes)
        except (InputError, GameError) as error:
            return f"make the game unplayable ({str(error).splitlines()[0].rstrip('.')})"
        if abs(stretch) <= MOST_STRETCH - SPARE:
            return ""
        way = "longer" if stretch > 0 else "shorter"
        return f"make the game {percent(round(abs(stretch), 2))} {way} than it was"

    def is_kept(self, before: Results, after: Results) -> bool:
        """By players who have adapted, and who may play longer than the trials foretold."""
        lengths = lengths_in(before.plain), lengths_in(after.plain)
        return abs(self._most_stretched(*lengths)) <= MOST_STRETCH

    def take_back(self, draft: Draft) -> None:
        """The step that stretches the game most, and then others until there is no objection."""

        def harm(rest: Draft) -> tuple[bool, float]:
            return bool(self._new_pairs(rest.changes)), abs(self._stretch(rest.changes))

        while draft.steps:
            step = min(draft.steps, key=lambda it: harm(draft.without(it)))
            why = "Once players had adapted, the change for it altered the game's length too much."
            draft.excuse(step.findings, why)
            draft.steps.remove(step)
            if not self.objection(draft.changes):
                return

    @property
    def pairs(self) -> set[tuple[str, str]]:
        """Of components, the better and the worse, as the designer has them."""
        return self.audits.first.design.dominated

    def _new_pairs(self, changes: Changes) -> set[tuple[str, str]]:
        return self.audits.design(changes).dominated - self.pairs

    def _stretch(self, changes: Changes) -> float:
        return self._most_stretched(self._usual_lengths, self._lengths(changes))

    def _most_stretched(self, old: Lengths, new: Lengths) -> float:
        stretches = (new[it] / old[it] - 1 for it in self._tables if it in new)
        return max(stretches, key=abs, default=0)

    @cached_property
    def _tables(self) -> list[str]:
        first = self.audits.first.design
        tables = dict.fromkeys([first.own_table, first.main, first.strongest])
        return [it for it in tables if it is not None]

    @cached_property
    def _usual_lengths(self) -> Lengths:
        """No audit follows the first until a change is tried, so these are by its players."""
        return self._lengths({})

    def _lengths(self, changes: Changes) -> Lengths:
        """Always on the same deals."""
        design = self.audits.design({**changes, "detail_deals": 0}, "length", share=SHARE_OF_GAMES)
        tables = [it for it in self._tables if it in design.cells]
        return lengths_in(self.audits.trials.play(design.plain(tables)))
