"""Matching a study's cells and metrics with a baseline's."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reports.gate import sizing
from reports.gate.baseline import Baseline, Recorded
from reports.gate.settings import brought_up_to_date, changed_settings, playable
from reports.gate.watch import Watch, never_dealt
from reports.measure.limits import Limit
from sim.errors import InputError
from sim.study import Cell, Plan
from sim.study.learners import with_weights_of


@dataclass(frozen=True)
class Pair:
    """A cell that both the study and the baseline have."""

    today: Cell
    recorded: Recorded
    limits: dict[str, Limit]  # less the tolerances of metrics that the baseline does not watch
    settings: list[str]  # that changed
    replay: Cell | None  # the baseline's settings and seed with today's code, if that can be played
    notes: list[str]

    @property
    def blind_spots(self) -> list[str]:
        """A player that cannot know a new row would pass it unseen."""
        unknown, old = self.today.unknown_rows, self.recorded.cell
        return [
            f'"{label}" plays by weights that were trained without {", ".join(new)}, so its games '
            "cannot show what that does to balance. Train it again, with `evenhand train` and "
            "--from, or leave its weights out of the study."
            for label, rows in unknown.items()
            if (new := [row for row in rows if not _has_row(old, row)])
        ]

    def rung(self, look: int = 0) -> int:
        return sizing.rung_for(self.recorded.fingerprints, self.recorded.figures, self.limits, look)


def pair_cells(plan: Plan, watch: Watch, baseline: Baseline) -> tuple[dict[int, Pair], list[str]]:
    """The pairs, by the study's number for each cell, and in words what is on one side only."""
    stored = {_key(it.cell): it for it in baseline.cells}
    pairs, one_sided = {}, list[str]()
    for number, (cell, limits) in enumerate(zip(plan.cells, watch.limits, strict=True)):
        if recorded := stored.pop(_key(cell), None):
            absent = never_dealt(recorded.figures, watch)
            limits = {name: limit for name, limit in limits.items() if name not in absent}
            pairs[number] = _pair(plan, cell, recorded, limits)
            one_sided += _one_sided_metrics(cell, recorded, limits)
        else:
            one_sided.append(f"{_cell_name(cell)} is not in the baseline")
    one_sided += [f"{_cell_name(it.cell)} is not in the study" for it in stored.values()]
    return pairs, one_sided


def _pair(plan: Plan, today: Cell, recorded: Recorded, limits: dict[str, Limit]) -> Pair:
    game, code = plan.game, plan.code
    limits = {
        name: it if name in recorded.tolerances else replace(it, tolerance=None)
        for name, it in limits.items()
    }
    old = brought_up_to_date(recorded.cell, today, game, code)
    settings, notes = changed_settings(old, today, game), []
    if old.seed != today.seed:
        notes.append("The seed is not the baseline's, so the fingerprint gives no shortcut.")
    try:
        replay = replace(today, seed=old.seed)
        if settings:
            replay = playable(with_weights_of(old, today, game), game, code)
    except InputError as error:
        replay = None
        notes.append(
            "The baseline's settings cannot be played, so whether the code changed too is "
            f"unknown: {error.problems[0]}"
        )
    return Pair(today, recorded, limits, settings, replay, notes)


def _has_row(cell: Cell, name: str) -> bool:
    sheet, _, row = name.partition(".")
    return sheet in cell.sheets and row in cell.rows(sheet)


def _key(cell: Cell) -> str:
    return json.dumps(json.loads(json.dumps(cell.keys), parse_int=float), sort_keys=True)


def _cell_name(cell: Cell) -> str:
    return f"the cell with {cell.title or 'nothing swept'}"


def _one_sided_metrics(cell: Cell, recorded: Recorded, limits: dict[str, Limit]) -> Iterator[str]:
    watched = [name for name, it in limits.items() if it.tolerance]
    where = f" [{cell.title}]" if cell.title else ""
    for name in watched:
        if name not in recorded.tolerances:
            yield f"{name}{where} is watched now, but is not in the baseline"
    for name in recorded.tolerances:
        if name not in watched:
            yield f"{name}{where} is in the baseline, but is not watched now"
