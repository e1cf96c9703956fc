"""What every command that plays begins and ends with."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.metrics import metrics, sums_to_keep
from sim.errors import InputError
from sim.given import PathLike as PathLike
from sim.given import as_path, as_setting
from sim.learning.teaching import taught
from sim.runner import coordinator
from sim.runner.coordinator import Machines
from sim.runner.forecast import Forecast, forecast
from sim.runner.reuse import folder_to_continue
from sim.store.writer import default_folder
from sim.study import Plan, Study, StudyLike, load_study
from sim.study.cell import digest_of
from sim.study.plan import MOST_GAMES
from sim.study.resolve import whole_number
from sim.user_code import begin_command

Changes = Mapping[str, Any]

DEFAULT_MAX_GAMES = 10_000_000
PILOT_DEALS = 500
SAFETY = 1.1  # a look that falls just short would need another
MOST_GROWTH = 30  # between looks: a wide early interval says little about the size needed


def open_study(study: StudyLike, set: Changes | None = None, **flags: Any) -> Study:
    """The study with --set applied, and such flags as games= and seed= unless they are None."""
    begin_command()
    opened = load_study(study).changed(set or {}, "--set")
    given = {name: as_setting(value) for name, value in flags.items() if value is not None}
    if "games" in given and "precision" in given:
        raise InputError("give --games or --precision, not both. --max-games caps a precision.")
    dropped = "precision" if "games" in given else ""
    settings = {name: value for name, value in opened.settings.items() if name != dropped} | given
    origins = opened.origins | {(name,): "--" + name.replace("_", "-") for name in given}
    return replace(opened, settings=settings, origins=origins)


def folder_for(plan: Plan, out: PathLike | None, machines: Machines) -> Path:
    """Without `out`, it is named for the plan, and holds no game that now plays otherwise."""
    if out is not None:
        return as_path(out)
    return folder_to_continue(default_folder(plan), [(".", plan.code)], machines, may_move=True)


def play(plan: Plan, out: PathLike | None, machines: Machines) -> RunFolder:
    """Play what the folder lacks of the plan."""
    folder = folder_for(plan, out, machines)
    coordinator.play(taught(plan, machines), folder, machines, sums_to_keep)
    return RunFolder(folder)


def fresh_seed(seed: int, *purpose: str | int) -> int:
    """Deals that have nothing in common with the seed's own. Any reader of JSON keeps it exact."""
    return int(digest_of([seed, *purpose])[:12], 16)


def precision_of(study: Study) -> tuple[float, int] | None:
    """The study's precision and its cap on games, if it asks for one."""
    precision = study.settings.get("precision")
    if precision is None:
        return None
    if type(precision) is not float or not 0 < precision < 0.5:
        raise InputError(
            f"{study.origin('precision')}: the precision is half the width of a win share's "
            f"interval, such as 0.002. It must be above 0 and below 0.5, not {precision}."
        )
    return precision, whole_number(study, "max_games", DEFAULT_MAX_GAMES, 1, MOST_GAMES)


def forecast_study(study: Study, plan: Plan, machines: Machines) -> Forecast:
    """For a precision, it takes the worst case: a share of a half, and one game's worth a deal."""
    if asked := precision_of(study):
        deals = math.ceil(SAFETY / asked[0] ** 2)
        plan = replace(plan, games=[min(games, asked[1]) for games in plan.with_deals(deals).games])
    return forecast([plan], machines)


def play_study(study: Study, plan: Plan, out: PathLike | None, machines: Machines) -> RunFolder:
    """Play the plan's games, or else to the study's precision."""
    if (asked := precision_of(study)) is None:
        return play(plan, out, machines)
    precision, most_games = asked
    plan = replace(plan, notes=plan.notes | {"precision": precision, "max_games": most_games})
    folder = folder_for(plan, out, machines)
    caps = [max(cell.schedule.deals_in(most_games), 1) for cell in plan.cells]
    if plan.kind == "compare":
        caps = [min(caps)] * len(caps)
    deals = [min(PILOT_DEALS, cap) for cap in caps]
    while True:
        games = [cell.schedule.games_in(n) for cell, n in zip(plan.cells, deals, strict=True)]
        plan = replace(plan, games=games)
        run = play(plan, folder, machines)
        numbers = {cell.identity: number for number, cell in enumerate(run.cells)}
        needed = [
            deals_needed(_win_shares(run, numbers[cell.identity], looked_at), looked_at, precision)
            for cell, looked_at in zip(plan.cells, deals, strict=True)
        ]
        short = sum(more > looked_at for more, looked_at in zip(needed, deals, strict=True))
        if plan.kind == "compare":
            needed = [max(needed)] * len(needed)
        if (following := list(map(min, needed, caps))) == deals:
            notes = plan.notes | {"imprecise_cells": short}
            return play(replace(plan, notes=notes), folder, machines) if short else run
        deals = following


def _win_shares(run: RunFolder, cell: int, deals: int) -> list[Estimate]:
    return [it for name, it in metrics(run, cell, deals).items() if name.startswith("win_share.")]


def deals_needed(shares: list[Estimate], deals: int, precision: float) -> int:
    """The size of the next look, or `deals` itself if that is enough.

    It follows from the spread of the first `deals` deals alone, never from whether a result looks
    good, and so the intervals keep their coverage and a resumed run stops at the same place.
    """
    margin = max(share.margin for share in shares)
    if margin <= precision:
        return deals
    return math.ceil(deals * min(SAFETY * (margin / precision) ** 2, MOST_GROWTH))
