"""What a study's [check] table asks of each metric."""

from dataclasses import dataclass, replace
from typing import Any

from reports.measure.limits import (
    Limit,
    match_limits,
    matches,
    metric_names,
    number_problem,
    read_limits,
)
from reports.measure.metrics import quantities
from sim.errors import InputError, suggest
from sim.store.facts import facts_of
from sim.study import Plan, Study
from sim.study.keys import as_toml
from sim.study.plan import MOST_GAMES
from sim.study.resolve import whole_number

DEFAULT_TOLERANCE = 0.01
ALWAYS_WATCHED = ("win_share.seat", "win_share.strategy", "capped_share", "length.mean")
OWN_KEYS = ("tolerance", "max_games", "undecided")
WHEN_UNDECIDED = ("fail", "warn")


@dataclass(frozen=True)
class Watch:
    limits: list[dict[str, Limit]]  # for each cell, by metric; one with a tolerance is watched
    max_games: int | None  # in a cell
    only_warns: bool  # when undecided


def watch_of(study: Study, plan: Plan) -> Watch:
    section, facts = study.settings.get("check", {}), facts_of(plan.game)
    typed = [origin for path, origin in study.origins.items() if path[:2] == ("check", "metrics")]
    where = " or ".join([f"{study.source}, [check]", *typed])
    patterns = read_limits(section, where, OWN_KEYS)
    by_cell = [metric_names(facts, cell) for cell in plan.cells]
    kinds, measured = {k: v for names in by_cell for k, v in names.items()}, quantities(facts)
    given = match_limits(patterns, {k: measured[v].is_share for k, v in kinds.items()}, where)

    usual = {*ALWAYS_WATCHED, *(it.name for it in plan.game.metrics if it.watched)}
    named = [pattern for pattern, limit in patterns.items() if limit == Limit()]
    tolerance, limits = _tolerance(study, section), {}
    for name, kind in kinds.items():
        limit = given.get(name, Limit())
        if kind in usual or any(matches(pattern, name) for pattern in named):
            limit = replace(limit, tolerance=limit.tolerance or tolerance)
        if limit != Limit():
            limits[name] = limit
    return Watch(
        [{name: limits[name] for name in names if name in limits} for names in by_cell],
        _max_games(study, section),
        _only_warns(study, section),
    )


def _where(study: Study, key: str) -> str:
    return study.origins.get(("check", key), f"{study.source}, [check]")


def _tolerance(study: Study, section: dict[str, Any]) -> float:
    tolerance = section.get("tolerance", DEFAULT_TOLERANCE)
    problem = number_problem("tolerance", tolerance)
    if not problem and tolerance >= 1:
        problem = f'"tolerance" must be below 1, not {tolerance}. One point, or 1%, is 0.01.'
    if problem:
        raise InputError(f"{_where(study, 'tolerance')}: {problem}")
    return tolerance


def _max_games(study: Study, section: dict[str, Any]) -> int | None:
    if ("games",) in study.origins:  # from the command line; the file's own `games` is for `run`
        return whole_number(study, "games", 0, 1, MOST_GAMES)
    if "max_games" not in section:
        return None
    table = Study(study.name, _where(study, "max_games"), study.folder, section)
    return whole_number(table, "max_games", 0, 1, MOST_GAMES)


def _only_warns(study: Study, section: dict[str, Any]) -> bool:
    choice = section.get("undecided", WHEN_UNDECIDED[0])
    if choice not in WHEN_UNDECIDED:
        raise InputError(
            f'{_where(study, "undecided")}: "undecided" cannot be {as_toml(choice)}. '
            f"{suggest(choice, WHEN_UNDECIDED)}"
        )
    return choice == "warn"
