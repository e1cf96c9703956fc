"""Sums over deals: all that an estimate needs, and they add up part by part."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reports.measure.intervals import FEW_DEALS, Estimate


@dataclass(frozen=True)
class Sums:
    """Of one or more terms, each the ratio of a total to a count, measured on the same deals."""

    sums: np.ndarray  # total and count of the first term, then of the second...
    products: np.ndarray  # of each of those with each
    least: np.ndarray  # each term's lowest ratio in one deal
    most: np.ndarray

    @classmethod
    def of(cls, columns: np.ndarray) -> "Sums":
        """`columns` has a row for each total and count, in that order, and a column per deal."""
        totals, counts = columns[0::2], columns[1::2]
        ratios = np.divide(totals, counts, out=np.zeros(totals.shape), where=counts > 0)
        return cls(
            columns.sum(axis=1),
            np.einsum("id,jd->ij", columns, columns),
            ratios.min(axis=1, initial=np.inf, where=counts > 0),
            ratios.max(axis=1, initial=-np.inf, where=counts > 0),
        )

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.sums + other.sums,
            self.products + other.products,
            np.minimum(self.least, other.least),
            np.maximum(self.most, other.most),
        )

    def estimate(
        self,
        weights: Sequence[float] = (1,),
        *,
        games: int,
        deals: int,
        is_share: bool = True,
        floor: float | None = None,
    ) -> Estimate:
        """The weighted sum of the terms: (1,) is one term; (-1, 1) the second less the first."""
        weight, totals, counts = np.asarray(weights, float), self.sums[0::2], self.sums[1::2]
        is_difference = bool((weight < 0).any())
        if not (counts > 0).all():
            return Estimate(None, games, deals, is_share, is_difference)
        ratios = totals / counts
        value = float(weight @ ratios)
        slopes = np.stack([weight / counts, -weight * ratios / counts], axis=1).ravel()
        covariances = np.outer(slopes, slopes) * self.products
        own = sum(covariances[at : at + 2, at : at + 2].sum() for at in range(0, len(slopes), 2))
        effective = float((counts**2 / self.products.diagonal()[1::2]).min())
        if is_share:
            extremes = float(weight[weight < 0].sum()), float(weight[weight > 0].sum())
        else:
            spread = max(float((self.most - self.least).max()), 1.0)
            if effective < FEW_DEALS:
                spread = max(spread, 2 * float(abs(ratios).max()))
            extremes = value - spread, value + spread
        return Estimate(
            value,
            games,
            deals,
            is_share,
            is_difference,
            error=math.sqrt(max(covariances.sum(), 0.0)),
            effective_deals=effective,
            extremes=extremes,
            floor=None if is_difference else floor,
            unpaired_error=math.sqrt(max(own, 0.0)),
        )
