"""Buyers' log-odds of winning against their bans, with each effect drawn towards the usual."""

from dataclasses import dataclass

import numpy as np

LARGEST_EFFECT = 5.0  # in log-odds, of taking one: a loose prior, for a component seldom taken
SPARE_ROWS = 20  # beyond those that the fit uses up; with fewer, its errors are unknown
FEWEST_SEATS = 30  # for a buyer, on average; the log-odds of fewer games mislead
MOST_LEVERAGE = 0.95
SPREADS = (0.35, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10)  # of the effects about their pattern, in usual ones


@dataclass(frozen=True)
class Fit:
    effects: np.ndarray
    covariance: np.ndarray


@dataclass(frozen=True)
class Regression:
    """What the games say of the effects: their information matrix, and that times the effects."""

    information: np.ndarray
    pull: np.ndarray

    def alone(self) -> Fit:
        return self._with(np.eye(len(self.pull)) * LARGEST_EFFECT**2)[0]

    def pooled(self, patterns: np.ndarray, sizes: np.ndarray, kinship: np.ndarray) -> Fit:
        """Empirical Bayes. The effects follow some mix of the `patterns`, and stray from it.

        They stray in proportion to `sizes`, and together as far as `kinship` says. The games
        choose the mix, and how far they stray, but that is never taken to be little.
        """
        usual = abs(sizes @ self.pull) / (sizes @ self.information @ sizes + 1e-9)
        usual = max(usual, 1 / np.sqrt(sizes @ self.information @ sizes + 1))
        shared = patterns @ patterns.T * LARGEST_EFFECT**2
        strays = kinship * np.outer(sizes, sizes) * usual**2
        return max((self._with(shared + strays * it**2) for it in SPREADS), key=lambda it: it[1])[0]

    def _with(self, prior: np.ndarray) -> tuple[Fit, float]:
        """Given a prior's covariance: the fit, and twice the log-likelihood of that prior."""
        narrowing = np.eye(len(prior)) + prior @ self.information
        covariance = np.linalg.solve(narrowing, prior)
        effects = covariance @ self.pull
        return Fit(effects, covariance), self.pull @ effects - np.linalg.slogdet(narrowing)[1]


def regression_of(terms: np.ndarray, wins: np.ndarray, seats: np.ndarray) -> Regression | None:
    """Each buyer is held against the others of its market. None if there are too few.

    The errors come from what the fit leaves unexplained, so they allow for components that depend
    on each other. They are widened if a market's buyers err together.
    """
    if seats.mean() < FEWEST_SEATS:
        return None
    rates = (wins + 0.5) / (seats + 1)
    weights = seats * rates * (1 - rates)
    parts = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)

    def centred(values: np.ndarray) -> np.ndarray:
        means = np.einsum("mb,mbk->mk", parts, values)
        return (values - means[:, None]) * np.sqrt(weights)[..., None]

    x, y = centred(terms), centred(np.log(rates / (1 - rates))[..., None])[..., 0]
    flat = x.reshape(-1, x.shape[2])
    information, pull = flat.T @ flat, flat.T @ y.ravel()
    rough = Regression(information, pull).alone()
    pulls, left = x @ rough.covariance, y - x @ rough.effects
    leverage = np.minimum(np.sum(pulls * x, axis=2) + parts, MOST_LEVERAGE)
    spare = np.count_nonzero(seats) - leverage.sum()
    if spare < SPARE_ROWS or not wins.any() or not left.any():
        return None
    scaled = left / np.sqrt(1 - leverage)
    together = np.sum(np.einsum("mbk,mb->mk", x, scaled) ** 2) / (np.trace(information) or 1)
    noise = max(np.sum(left**2) / spare, together)
    return Regression(information / noise, pull / noise)
