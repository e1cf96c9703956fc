"""Playing the gate's games."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from evenhand._commands.playing import PathLike, play
from reports.measure.folder import RunFolder
from sim.given import as_path
from sim.runner.coordinator import Machines
from sim.runner.reuse import folder_to_continue
from sim.store.writer import default_folder, stored_manifest
from sim.study import Cell, Plan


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
    """A run whose cells are played further as they are needed.

    With `is_strict`, it reuses no stored game that it has not played again.
    """

    def __init__(
        self, plan: Plan, out: PathLike | None, machines: Machines, *, is_strict: bool = False
    ) -> None:
        self.plan = plan_for(plan, plan.cells, [0] * len(plan.cells))
        self._out, self._is_strict = None if out is None else as_path(out), is_strict
        self.folder: Path | None = None
        self.machines, self.deals = machines, [0] * len(plan.cells)

    @property
    def games(self) -> int:
        return sum(self.plan.games)

    def reach(self, deals: Mapping[int, int]) -> list[tuple[RunFolder, int]]:
        """Play these cells up to so many deals. Gives each of the plan's cells in the run."""
        self.deals = [max(deals.get(at, 0), count) for at, count in enumerate(self.deals)]
        self.plan = plan_for(self.plan, self.plan.cells, self.deals)
        self.folder = self.folder or self._choose_folder()
        run = play(self.plan, self.folder, self.machines)
        numbers = {cell.identity: number for number, cell in enumerate(run.cells)}
        return [(run, numbers[cell.identity]) for cell in self.plan.cells]

    def _choose_folder(self) -> Path:
        """Games that now play otherwise are what the gate is for, so they are no error."""
        usual = self._out or default_folder(self.plan)
        stored_manifest(usual, self.plan)
        runs = [(".", self.plan.code)]
        return folder_to_continue(
            usual, runs, self.machines, may_move=True, is_strict=self._is_strict
        )
