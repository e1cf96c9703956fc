"""Fitting a curve through points, some of which may be far from it.

A few strays can bend a curve their own way, so that the others seem to be the strays. So many
curves are fitted, from different starts and with different priors, and each gets a weight by how
well it accounts for all the points.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

SPREADS = (0.02, 0.05, 0.1, 0.17, 0.26, 0.38, 0.55)  # of the points about the curve, in sizes
STRAY_SHARE = 0.15
STRAY, STRAY_SPREADS = 0.6, 3  # a stray is off by so many sizes, and so many spreads besides
STARTS, PASSES = 12, 12
LEAST_WEIGHT = 1e-3  # beside the best curve's


@dataclass(frozen=True)
class Points:
    terms: np.ndarray  # [point, term]
    values: np.ndarray
    luck: np.ndarray  # the variance of each value
    sizes: np.ndarray  # in proportion to which they are spread
    counts: np.ndarray  # for how much of a point each counts, up to 1


@dataclass(frozen=True)
class Curves:
    """The first axis is the curve."""

    weights: np.ndarray  # which sum to 1
    priors: np.ndarray  # [curve, term]: how far each factor may be from 0
    precisions: np.ndarray  # [curve, point]
    spreads: np.ndarray

    def through(self, terms: np.ndarray, counted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From the counted points alone: each one's part in each factor, and what the priors
        would add to the factors, for each of their standard deviations."""
        scaled = terms * self.priors[:, None]
        heard = (scaled * (self.precisions * counted)[..., None]).transpose(0, 2, 1)
        left = self.priors[..., None] * np.linalg.inv(heard @ scaled + np.eye(terms.shape[1]))
        return left @ heard, left


def curves_through(points: Points, priors: list[np.ndarray]) -> Curves:
    """By expectation and maximisation: each point is either near the curve, or a stray."""
    halves = np.random.default_rng(0).random((STARTS, len(points.values))) < 0.5
    halves[0] = True
    prior, spread, near = map(np.array, zip(*product(priors, SPREADS, halves * 1.0), strict=True))
    scaled = points.terms * prior[:, None]
    if_near = (spread[:, None] * points.sizes) ** 2 + points.luck
    if_stray = if_near * STRAY_SPREADS**2 + (STRAY * points.sizes) ** 2
    for _ in range(PASSES):
        precisions = points.counts * (near / if_near + (1 - near) / if_stray)
        heard = (scaled * precisions[..., None]).transpose(0, 2, 1)
        narrowing = heard @ scaled + np.eye(scaled.shape[2])
        factors = np.linalg.solve(narrowing, (heard @ points.values)[..., None])
        misses = points.values - (scaled @ factors)[..., 0]
        as_near = _log_density(misses, if_near) + np.log(1 - STRAY_SHARE)
        as_either = np.logaddexp(as_near, _log_density(misses, if_stray) + np.log(STRAY_SHARE))
        near = np.exp(as_near - as_either)
    cost = np.sum(factors**2, axis=(1, 2)) + np.linalg.slogdet(narrowing)[1]
    evidence = as_either @ points.counts - cost / 2
    weights = np.exp(evidence - evidence.max())
    kept = weights > LEAST_WEIGHT
    return Curves(weights[kept] / weights[kept].sum(), prior[kept], precisions[kept], spread[kept])


def _log_density(misses: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return -(misses**2 / variances + np.log(variances)) / 2
