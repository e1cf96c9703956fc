"""run, sweep, tournament and compare."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from evenhand._commands.playing import Changes, PathLike, open_study, play_study
from reports.measure.comparison import FIRST, SECOND, VARIANT
from reports.run_report.run import Run
from sim.catalog import strategy_names
from sim.errors import InputError
from sim.runner.coordinator import Machines
from sim.study import Cell, Plan, Study, StudyLike, plan_of
from sim.study.line_up import tables_of
from sim.study.plan import code_of
from sim.user_code import file_in

Planned = tuple[Study, Plan]


def run(
    study: StudyLike,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Play a study, its sweep included, and return the results.

    `study` is a file, a game's name, a bundled study's name, or a dict of what a file would hold.
    `set` changes settings by dotted key. Playing into the same folder resumes or tops up.
    """
    planned = plan_run(open_study(study, set, games=games, precision=precision, seed=seed))
    return Run(play_study(*planned, out, Machines(jobs, scheduler)).path)


def sweep(
    study: StudyLike,
    vary: Mapping[str, Any] | None = None,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """As `run`, over every combination of the values that `vary` lists for each dotted key."""
    planned = plan_sweep(open_study(study, set, games=games, precision=precision, seed=seed), vary)
    return Run(play_study(*planned, out, Machines(jobs, scheduler)).path)


def tournament(
    study: StudyLike,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Rank a study's strategies. See the result's `ratings()` and `head_to_head()`."""
    planned = plan_tournament(open_study(study, set, games=games, precision=precision, seed=seed))
    return Run(play_study(*planned, out, Machines(jobs, scheduler)).path)


def compare(
    study: StudyLike,
    other: StudyLike | None = None,
    *,
    change: Changes | None = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Play two variants on the same deals. See the result's `differences()`.

    The second is `other`, or else the study itself, with `change` applied. `set` changes both.
    """
    first = open_study(study, set, games=games, precision=precision, seed=seed)
    planned = plan_compare(first, None if other is None else open_study(other, set), change)
    return Run(play_study(*planned, out, Machines(jobs, scheduler)).path)


def plan_run(study: Study) -> Planned:
    return study, plan_of(study)


def plan_sweep(study: Study, vary: Mapping[str, Any] | None) -> Planned:
    if not vary and not study.settings.get("sweep"):
        raise InputError(f"{study.source} has no [sweep]. Say what to vary: --vary players=2,3,4")
    return plan_run(study.varied(vary or {}))


def plan_tournament(study: Study) -> Planned:
    """With no line-up in the study, and none of rivals in the game, all its strategies enter."""
    game = study.game
    if (
        "strategies" not in study.settings
        and len({t["label"] for t in tables_of(game.line_up)}) < 2
    ):
        study = study.changed({"strategies": strategy_names(game, only_simple=True)})
    plan = plan_of(study.changed({"seating": "rotate"}), "tournament")
    if any(cell.players < 2 or len(cell.labels) < 2 for cell in plan.cells):
        raise InputError(
            f"{study.source}: a tournament needs at least two players and two strategies. "
            f"`evenhand list {game.name}` shows the strategies; list them under `strategies`."
        )
    return study, plan


def plan_compare(first: Study, other: Study | None, change: Changes | None) -> Planned:
    if other is None and not change:
        raise InputError("say what to compare with: a second study, or --change KEY=VALUE.")
    second = (other or first).changed(change or {}, "--change")
    if second.game.name != first.game.name:
        raise InputError(f"{first.source} and {second.source} are studies of different games.")
    plans = plan_of(first, "compare"), plan_of(second)
    if [cell.keys for cell in plans[0].cells] != [cell.keys for cell in plans[1].cells]:
        raise InputError("the two variants must sweep the same values. Fix a swept key with --set.")
    if change and "seed" in change:
        raise InputError("--change seed: both variants play the same deals. Use --seed for both.")
    cells, games = [], []
    for one, two in zip(plans[0].cells, plans[1].cells, strict=True):
        two = _seen_from(first.folder, second.folder, replace(two, seed=one.seed))
        deals = max(one.schedule.deals_in(plans[0].games[0]), 1)
        cells += [replace(one, keys={VARIANT: FIRST} | one.keys)]
        cells += [replace(two, keys={VARIANT: SECOND} | two.keys)]
        games += [one.schedule.games_in(deals), two.schedule.games_in(deals)]
    return first, replace(plans[0], cells=cells, games=games, code=code_of(cells, first.folder))


def _seen_from(folder: Path, own_folder: Path, cell: Cell) -> Cell:
    """The cell with its Python files named from another study's folder."""

    def moved(name: str) -> str:
        file = file_in(name)
        if not file or folder == own_folder:
            return name
        return Path(os.path.relpath(own_folder / file, folder)).as_posix() + name[len(file) :]

    strategies = [replace(entry, name=moved(entry.name)) for entry in cell.strategies]
    return replace(cell, game=moved(cell.game), strategies=strategies)
