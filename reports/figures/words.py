"""Alt text: what a plot shows, for those who cannot see it."""

from collections.abc import Mapping
from typing import Any

from reports.measure.intervals import Estimate
from reports.measure.ratings import Rating

Ranged = Estimate | Rating  # a value with its `low` and `high`

MOST_READ_OUT = 12


def alt_text(kind: str, series: Mapping[str, Mapping[Any, Ranged | float]]) -> str:
    """Every value if there are few, and otherwise the lowest and the highest."""
    known = [
        (number, f"{name}, {label}" if name else str(label), it)
        for name, values in series.items()
        for label, it in values.items()
        if (number := value_of(it)) is not None
    ]
    if not known:
        return f"{kind}. Nothing could be measured."
    if len(known) <= MOST_READ_OUT:
        return f"{kind}. " + "; ".join(f"{label}: {said(it)}" for _, label, it in known) + "."
    (_, low, least), *_, (_, high, most) = sorted(known, key=lambda it: it[0])
    return (
        f"{kind}, with {len(known):,} values. "
        f"The lowest is {low}: {said(least)}. The highest is {high}: {said(most)}."
    )


def value_of(it: Ranged | float) -> float | None:
    return it.value if isinstance(it, Ranged) else it


def said(it: Ranged | float) -> str:
    return str(it) if isinstance(it, Ranged) else f"{it:,.4g}"
