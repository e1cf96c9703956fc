"""Recording a baseline: play until each cell has enough deals for its tolerances."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evenhand._commands.gate.files import refuse_to_replace, write
from evenhand._commands.gate.games import GrowingRun, plan_for, played_afresh
from evenhand._commands.playing import DEFAULT_MAX_GAMES
from reports.gate import sizing, text
from reports.gate.baseline import Baseline, Recorded
from reports.gate.cost import WatchingCost, cost_of
from reports.gate.decision import MAX, MIN, WITHIN, Condition
from reports.gate.evidence import as_played
from reports.gate.fingerprint import FIRST_RUNG, fingerprints
from reports.gate.verdict import Row
from reports.gate.watch import Watch, never_dealt, watch_of
from reports.measure.metrics import as_row, metrics
from reports.words.columns import aligned, wrapped
from sim.errors import InputError
from sim.files import refuse_unwritable
from sim.runner.coordinator import Machines
from sim.runner.forecast import Forecast, forecast
from sim.study import Plan, Study, plan_of
from sim.study.plan import MOST_GAMES
from sim.study.resolve import whole_number


@dataclass(frozen=True)
class Recording:
    path: Path
    folder: Path
    baseline: Baseline
    watch: Watch
    needed: list[int]  # deals, for each cell

    @property
    def games(self) -> int:
        return sum(it.cell.schedule.games_in(it.deals) for it in self.baseline.cells)

    @property
    def has_enough(self) -> bool:
        return all(it.deals >= n for it, n in zip(self.baseline.cells, self.needed, strict=True))

    @property
    def cost(self) -> WatchingCost | None:
        cells = self.baseline.cells
        return cost_of([it.cell for it in cells], [it.figures for it in cells], self.watch)

    @property
    def warnings(self) -> list[str]:
        pairs = zip(self.baseline.cells, self.needed, strict=True)
        games = max(it.cell.schedule.games_in(deals) for it, deals in pairs)
        about = f"about {sizing.round_up(sizing.SAFETY * games):,} games a cell"
        found = list(self._of_metrics())
        if (self.watch.max_games or games) < games:
            found.insert(0, f"max_games under [check] is too few: a check may need {about}.")
        if not self.has_enough:
            found.insert(
                0,
                f"This baseline has too few games for its tolerances, which need {about}. "
                "Checks may be undecided. Record more games, or widen the tolerances.",
            )
        return found

    def _of_metrics(self) -> Iterator[str]:
        for recorded, limits in zip(self.baseline.cells, self.watch.limits, strict=True):
            absent = never_dealt(recorded.figures, self.watch)
            for name, it in recorded.figures.items():
                if name in absent:
                    continue
                bounds = [
                    Condition(0, name, kind, bound, evidence=as_played(it))
                    for kind, bound in ((MIN, limits[name].min), (MAX, limits[name].max))
                    if bound is not None
                ]
                if it.value is None:
                    place = _named(name, recorded)
                    yield f"{place} is undefined, as when no game finishes. No check can pass."
                    continue
                for bound in bounds:
                    if bound.judged(sizing.Levels(it.level, it.level)).state != WITHIN:
                        broken = text.sentence(Row(bound, recorded.cell.title))
                        yield f"{broken} A check is unlikely to pass."

    def as_json(self) -> dict[str, Any]:
        return {
            "baseline": str(self.path),
            "folder": str(self.folder),
            "games": self.games,
            "enough": self.has_enough,
            "warnings": self.warnings,
            **_cost_as_json(self.cost),
            "estimates": [
                as_row(number, name, estimate)
                for number, it in enumerate(self.baseline.cells)
                for name, estimate in it.figures.items()
            ],
        }

    def __str__(self) -> str:
        cells = self.baseline.cells
        rows = [
            (_named(name, it), "never dealt, so not watched" if name in absent else str(figure))
            for it in cells
            for absent in [never_dealt(it.figures, self.watch)]
            for name, figure in it.figures.items()
        ]
        enough = ", enough for its tolerances" if self.has_enough else ""
        lines = [f"Recorded {self.path} from {self.games:,} games{enough}."]
        lines += text.in_force([it.cell for it in cells])
        lines += [*aligned(rows[: text.MOST_ROWS]), *text.more(len(rows) - text.MOST_ROWS)]
        lines += [
            "Brackets hold 95% intervals.",
            *_cost_as_lines(self.cost),
            f"Results: {self.folder}",
        ]
        return "\n".join([*lines, *(f"Warning: {it}" for it in self.warnings[: text.MOST_LISTED])])


def _cost_as_json(cost: WatchingCost | None) -> dict[str, Any]:
    return {"sides_and_assignments": cost and vars(cost)}


def _cost_as_lines(cost: WatchingCost | None) -> list[str]:
    return wrapped(str(cost)) if cost else []


def _named(metric: str, recorded: Recorded) -> str:
    return metric + (f" [{recorded.cell.title}]" if recorded.cell.title else "")


class _Sizes:
    """How many deals each cell gets. A study's own `games` is for `run`, and plays no part."""

    def __init__(self, study: Study, plan: Plan) -> None:
        self.is_fixed = ("games",) in study.origins
        self.watch = watch_of(replace(study, origins=_without_games(study)), plan)
        most = whole_number(study, "max_games", DEFAULT_MAX_GAMES, 1, MOST_GAMES)
        most = plan.games[0] if self.is_fixed else most
        self.caps = [cell.schedule.deals_in(most) for cell in plan.cells]
        if not all(self.caps):
            least = max(cell.schedule.games_in(1) for cell in plan.cells)
            where = study.origin("games" if self.is_fixed else "max_games")
            raise InputError(f"{where}: too few games. One whole deal takes {least}.")
        self.pilot = [min(sizing.FIRST_LOOK, cap) for cap in self.caps]


def _without_games(study: Study) -> dict[Any, str]:
    return {path: origin for path, origin in study.origins.items() if path != ("games",)}


def record(study: Study, path: Path, machines: Machines) -> Recording:
    plan, sizes = _planned(study, path)
    run = GrowingRun(replace(plan, name=f"{plan.name}-baseline"), None, machines)
    deals = sizes.caps if sizes.is_fixed else sizes.pilot
    while True:
        places = run.reach(dict(enumerate(deals)))
        measured = [metrics(*place, count) for place, count in zip(places, deals, strict=True)]
        needed = sizing.deals_needed_in_each(measured, sizes.watch.limits)
        following = list(map(min, map(sizing.next_size, deals, needed), sizes.caps))
        if following == deals:
            break
        deals = following
    cells = []
    for number, (cell, limits) in enumerate(zip(plan.cells, sizes.watch.limits, strict=True)):
        figures = {name: it for name, it in measured[number].items() if name in limits}
        absent = never_dealt(figures, sizes.watch)
        tolerances = {k: v.tolerance for k, v in limits.items() if v.tolerance and k not in absent}
        rungs = sizing.doublings(FIRST_RUNG, deals[number])
        digests = fingerprints(*places[number], figures, rungs)
        cells.append(Recorded(cell, figures, tolerances, digests))
    baseline = Baseline(plan.game.name, cells)
    write(path, baseline.to_json(), whole=True)
    return Recording(path, places[0][0].path, baseline, sizes.watch, needed)


@dataclass(frozen=True)
class RecordingForecast:
    forecast: Forecast
    cost: WatchingCost | None

    def as_json(self) -> dict[str, Any]:
        return self.forecast.as_json() | _cost_as_json(self.cost)

    def __str__(self) -> str:
        return "\n".join([str(self.forecast), *_cost_as_lines(self.cost)])


def forecast_recording(study: Study, path: Path, machines: Machines) -> RecordingForecast:
    plan, sizes = _planned(study, path)
    deals, cost = sizes.caps, None
    if not sizes.is_fixed:
        with played_afresh(plan_for(plan, plan.cells, sizes.pilot), machines) as run:
            measured = [metrics(run, number, count) for number, count in enumerate(sizes.pilot)]
        needed = sizing.deals_needed_in_each(measured, sizes.watch.limits)
        deals = list(map(min, (sizing.round_up(sizing.SAFETY * it) for it in needed), deals))
        cost = cost_of(plan.cells, measured, sizes.watch)
    return RecordingForecast(forecast([plan_for(plan, plan.cells, deals)], machines), cost)


def _planned(study: Study, path: Path) -> tuple[Plan, _Sizes]:
    refuse_unwritable([path])
    refuse_to_replace(path)
    plan = plan_of(study)
    return plan, _Sizes(study, plan)
