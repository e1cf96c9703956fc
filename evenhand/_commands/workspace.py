"""How every command that searches tries its candidates, goes on after a stop, and confirms.

A candidate is a cell, and `side_by_side` makes one plan of several. A workspace plays each plan
into a folder that is named for its games. So a search keeps no state: run again, it asks for the
same plans, and finds those that it finished. Whatever it picks is then confirmed on the deals of
a `fresh_seed`, on which nothing was picked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand._commands.playing import play
from reports.measure.folder import RunFolder
from sim.runner.machines import Machines
from sim.study import Cell, Plan, Study
from sim.study.plan import code_of

FEWEST_DEALS = 2  # for an interval


@dataclass(frozen=True)
class Workspace:
    folder: Path
    machines: Machines

    def play(self, plan: Plan, prefix: str = "") -> RunFolder:
        return play(plan, self.folder / f"{prefix}{plan.identity[:8]}", self.machines)


def side_by_side(
    study: Study, cells: Sequence[Cell], games: Sequence[int], name: str | None = None
) -> Plan:
    """Variants of a study as one plan, each with about so many games, in whole deals."""
    whole = [
        cell.schedule.games_in(max(cell.schedule.deals_in(count), FEWEST_DEALS))
        for cell, count in zip(cells, games, strict=True)
    ]
    return Plan(name or study.name, study.game, code_of(cells, study.folder), list(cells), whole)


def numbered(cells: Sequence[Cell]) -> list[Cell]:
    """So that a run keeps them apart, even if two are alike."""
    return [replace(cell, keys={"table": number}) for number, cell in enumerate(cells)]
