"""What a study's [check] table asks of each metric."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from reports.measure.intervals import Estimate
from reports.measure.limits import (
    Limit,
    match_limits,
    matches,
    metric_names,
    number_problem,
    read_limits,
)
from reports.measure.metrics import declared_quantities, quantities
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
    dealt: dict[str, str]  # each metric of a side or an assignment, with the pattern of its kind
    passed_over: list[str]  # those patterns that the baseline is too old to hold


def watch_of(study: Study, plan: Plan, recorded: Collection[str] | None = None) -> Watch:
    """`recorded` names a baseline's metrics.

    One from before the game declared its sides or an assignment does not watch them. Only a
    pattern that can mean nothing else then applies to them.
    """
    section, facts = study.settings.get("check", {}), facts_of(plan.game)
    typed = [it for path, it in study.origins.items() if ".".join(path).startswith("check.metrics")]
    where = " or ".join([f"{study.source}, [check]", *typed])
    patterns, tolerance = read_limits(section, where, OWN_KEYS), _tolerance(study, section)
    by_cell = [metric_names(facts, cell) for cell in plan.cells]
    kinds, measured = {k: v for names in by_cell for k, v in names.items()}, quantities(facts)
    is_share = {name: measured[kind].is_share for name, kind in kinds.items()}
    declared = declared_quantities(facts)
    dealt = {name: f"{kind}.*" for name, kind in kinds.items() if kind in declared}
    usual = {*ALWAYS_WATCHED, *(it.name for it in plan.game.metrics if it.watched)}
    by_default = {*dealt, *(name for name, kind in kinds.items() if kind in usual)}
    limits = _limits(patterns, is_share, by_default, tolerance, where)

    unknown = {name for name, kind in dealt.items() if not _holds(recorded, kind)}
    own = {k: v for k, v in patterns.items() if not _holds(kinds.keys() - unknown, k)}
    limits = {name: limit for name, limit in limits.items() if name not in unknown}
    limits |= _limits(own, is_share, (), tolerance, where)
    return Watch(
        [{name: limits[name] for name in names if name in limits} for names in by_cell],
        _max_games(study, section),
        _only_warns(study, section),
        dealt,
        sorted({dealt[name] for name in unknown}),
    )


def never_dealt(figures: Mapping[str, Estimate], watch: Watch) -> list[str]:
    """Sides and rows that no game of a cell had. They have no win share to watch."""
    return [name for name, it in figures.items() if name in watch.dealt and it.value is None]


def _holds(names: Collection[str] | None, pattern: str) -> bool:
    return names is None or any(matches(pattern, name) for name in names)


def _limits(
    patterns: dict[str, Limit],
    is_share: dict[str, bool],
    by_default: Collection[str],
    tolerance: float,
    where: str,
) -> dict[str, Limit]:
    """By metric. One that is watched by default, or named by an empty table, has a tolerance."""
    limits = match_limits(patterns, is_share, where)
    named = [pattern for pattern, limit in patterns.items() if limit == Limit()]
    for name in is_share:
        if name in by_default or any(matches(pattern, name) for pattern in named):
            limit = limits.get(name, Limit())
            limits[name] = replace(limit, tolerance=limit.tolerance or tolerance)
    return limits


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
