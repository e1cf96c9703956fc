"""Playing the gate's games.

A run folder is resumed if the hash of the source is the same, but a bot may also depend on a
library or a data file. So a fingerprint is always played afresh, and names the folder.
"""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from evenhand._commands.playing import PathLike, play
from reports.gate.fingerprint import fingerprints
from reports.measure.folder import RunFolder
from reports.measure.limits import metric_names
from sim.given import as_path
from sim.runner.coordinator import Machines
from sim.store.writer import default_folder
from sim.study import Cell, Plan
from sim.study.cell import digest_of

NAMING_DEALS = 100


def plan_for(plan: Plan, cells: list[Cell], deals: list[int]) -> Plan:
    """No metric reads a detail table, so none is kept."""
    games = [cell.schedule.games_in(count) for cell, count in zip(cells, deals, strict=True)]
    return replace(plan, cells=[replace(it, detail_deals=0) for it in cells], games=games)


@contextmanager
def played_afresh(plan: Plan, machines: Machines) -> Iterator[RunFolder]:
    """In a temporary folder, which stays only if a failure's message points to it."""
    folder = Path(tempfile.mkdtemp(prefix="evenhand-"))
    try:
        run = play(plan, folder, machines)
    except KeyboardInterrupt:
        shutil.rmtree(folder, ignore_errors=True)
        raise KeyboardInterrupt from None
    try:
        yield run
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class GrowingRun:
    """A run whose cells are played further as they are needed."""

    def __init__(self, plan: Plan, out: PathLike | None, machines: Machines) -> None:
        self.plan = plan_for(plan, plan.cells, [0] * len(plan.cells))
        self.folder = None if out is None else as_path(out)
        self.machines, self.deals = machines, [0] * len(plan.cells)

    @property
    def games(self) -> int:
        return sum(self.plan.games)

    def reach(self, deals: Mapping[int, int]) -> list[tuple[RunFolder, int]]:
        """Play these cells up to so many deals. Gives each of the plan's cells in the run."""
        self.deals = [max(deals.get(at, 0), count) for at, count in enumerate(self.deals)]
        self.plan = plan_for(self.plan, self.plan.cells, self.deals)
        self.folder = self.folder or self._named_folder()
        run = play(self.plan, self.folder, self.machines)
        numbers = {cell.identity: number for number, cell in enumerate(run.cells)}
        return [(run, numbers[cell.identity]) for cell in self.plan.cells]

    def _named_folder(self) -> Path:
        deals = min(NAMING_DEALS, max(self.deals))
        with played_afresh(self.plan.with_deals(deals), self.machines) as run:
            seen = [
                fingerprints(run, at, metric_names(run.facts, cell), [deals])
                for at, cell in enumerate(run.cells)
            ]
        usual = default_folder(self.plan)
        identities = sorted(cell.identity for cell in self.plan.cells)
        return usual.with_name(usual.name[:-8] + digest_of([identities, seen])[:10])
