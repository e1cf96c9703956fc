"""Sums that whoever played a part kept in its receipt, so that a summary need read no rows.

Each is kept as two floats, with twice the digits. So a total does not depend, even in its last
digit, on how the games were cut into parts.
"""

import math
from typing import Any

import numpy as np

from reports.measure.sums import Sums

Kept = list[list[Any]]  # of one quantity in one part: a group and its numbers, for each group
_SUMS = 5  # of totals, of counts, and of their three products


def kept_of(by_deal: dict[Any, np.ndarray]) -> Kept:
    """From each group's total and count in each deal."""
    return [[group, *_numbers(*pair)] for group, pair in by_deal.items()]


def _numbers(totals: np.ndarray, counts: np.ndarray) -> list[float]:
    is_seen = counts > 0
    ratios = totals[is_seen] / counts[is_seen]
    terms = np.array([totals, counts, totals * totals, totals * counts, counts * counts])
    # Adding a large power of two rounds each term so coarsely that their sum is exact.
    large = np.ldexp(4.0, np.frexp(abs(terms).sum(axis=1, keepdims=True))[1])
    coarse = terms + large - large
    extremes = ratios.min(initial=np.inf), ratios.max(initial=-np.inf)
    return np.concatenate([coarse.sum(axis=1), (terms - coarse).sum(axis=1), extremes]).tolist()


def added(parts: list[Kept]) -> dict[Any, Sums]:
    by_group: dict[Any, list[list[float]]] = {}
    for part in parts:
        for group, *numbers in part:
            by_group.setdefault(group, []).append(numbers)
    return {group: _total(rows) for group, rows in by_group.items()}


def _total(rows: list[list[float]]) -> Sums:
    *halves, least, most = zip(*rows, strict=True)
    total, count, squares, product, squared_counts = (
        math.fsum(halves[at] + halves[at + _SUMS]) for at in range(_SUMS)
    )
    products = np.array([[squares, product], [product, squared_counts]])
    return Sums(np.array([total, count]), products, np.array([min(least)]), np.array([max(most)]))
