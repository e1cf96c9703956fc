"""Putting estimates in order. That one is higher does not say that it is so beyond chance."""

from collections.abc import Mapping
from typing import TypeVar

from reports.measure.intervals import Estimate

Key = TypeVar("Key")


def ranked(estimates: Mapping[Key, Estimate]) -> list[Key]:
    """Those that could be measured, highest first."""
    values = {key: it.value for key, it in estimates.items() if it.value is not None}
    return sorted(values, key=lambda key: -values[key])


def highest(estimates: Mapping[Key, Estimate]) -> Key:
    """Or else the first, if none could be measured."""
    return next(iter(ranked(estimates) or estimates))
