"""Metrics in a reader's words."""

from collections.abc import Mapping
from typing import Any

from reports.measure.intervals import Estimate
from sim.declared.stored import declared_in

SEAT, STRATEGY = "win_share.seat.", "win_share.strategy."
WIN_RATE = "win_rate."  # then "side" or an assignment's name, and then which
Found = Mapping[str, Estimate]  # a cell's metrics, by name


def group(found: Found, prefix: str) -> dict[str, Estimate]:
    """The win shares by seat or by strategy, keyed by who holds them."""
    return {holder(name): it for name, it in found.items() if name.startswith(prefix)}


def holder(metric: str) -> str:
    if metric.startswith(WIN_RATE):
        return metric.removeprefix(WIN_RATE).replace(".", " ", 1)
    is_seat = metric.startswith(SEAT)
    return f"seat {metric.removeprefix(SEAT)}" if is_seat else metric.removeprefix(STRATEGY)


def meanings(facts: dict[str, Any]) -> dict[str, str]:
    """Of every metric but the win shares."""
    sides = declared_in(facts).sides
    shared = "win shared by sides" if sides and not sides.each_round else "shared win"
    return {
        "length.mean": f"{facts['round_name']}s in a game",
        "score.mean": "a player's final score",
        "tie_share": f"finished games with a {shared}",
        "capped_share": "games stopped at the limit",
    } | {metric["name"]: metric["doc"] for metric in facts["metrics"]}


def subject(metric: str) -> str:
    """A metric, to open a sentence with. A user's own name is never changed, even in case."""
    if metric.startswith((SEAT, STRATEGY)):
        return f"The win share of {holder(metric)}"
    if metric.startswith(WIN_RATE):
        return f"The win rate of {holder(metric)}"
    return {
        "length.mean": "The length of a game",
        "score.mean": "The mean score",
        "tie_share": "The share of tied games",
        "capped_share": "The share of capped games",
    }.get(metric, metric)


def axis(metric: str, facts: Mapping[str, Any]) -> str:
    if metric.startswith((SEAT, STRATEGY)):
        return "Win share"
    if metric.startswith(WIN_RATE):
        return "Win rate"
    return {
        "length.mean": f"Mean {facts['round_name']}s in a game",
        "score.mean": "Mean final score",
        "tie_share": "Share of finished games",
        "capped_share": "Share of games",
    }.get(metric, metric)


def bare(estimate: Estimate) -> str:
    """Without its interval, for where that is shown close by."""
    value = estimate.value
    return "undefined" if value is None else estimate.number(value) + estimate.unit
