"""What the right to take each component gains a player, at any price, from how the tosses fell.

A gain is the share of its offers that are taken, which is counted, times what each one taken adds.
The second is fitted, as a line in the price.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reports.any_game.components.prices.takings import NOTHING, Takings

FEWEST_TOSSES = 20  # for each component, on average
LARGEST = 1.0  # in wins: a loose prior on any effect
SPREADS = (0.03, 0.06, 0.12, 0.25, 0.5)  # of the slopes about their mean, as the gains spread
TERMS = 2  # what one adds at its own price, and how that changes with each step


@dataclass(frozen=True)
class Demand:
    """At each move of its price that was tried, the share of a component's offers taken."""

    moves: np.ndarray
    shares: np.ndarray
    offers: float
    step: int
    scores: bool  # as soon as it is taken

    def share_at(self, moves: np.ndarray) -> np.ndarray:
        return np.interp(moves, self.moves, self.shares)

    def terms(self, moves: np.ndarray) -> np.ndarray:
        """For each move, the weights of the component's two effects in its gain."""
        shares = self.share_at(moves)
        return np.stack([shares, shares * moves / self.step], axis=-1)


@dataclass(frozen=True)
class Gains:
    """In shares of a win for each offer. A gain is a weighted sum of the `effects`."""

    demands: Sequence[Demand]
    effects: np.ndarray
    covariance: np.ndarray
    may_decline: bool  # if not, only the differences between gains are known

    def weights(self, component: int, moves: np.ndarray) -> np.ndarray:
        """A row for each move of its price."""
        rows = np.zeros((len(moves), len(self.demands), TERMS))
        rows[:, component] = self.demands[component].terms(moves)
        return rows.reshape(len(moves), -1)

    def of(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row of weights, the sum and its standard error."""
        variances = np.sum(weights @ self.covariance * weights, axis=1)
        return weights @ self.effects, np.sqrt(np.maximum(variances, 0))


def gains_of(takings: Takings, steps: Sequence[int]) -> Gains | None:
    """None if there were too few games to say anything, or if all of them ended alike."""
    if takings.count.sum() < FEWEST_TOSSES * len(steps) or takings.squares.sum() < 1:
        return None
    demands = [_demand(takings, at, step) for at, step in enumerate(steps)]
    information, pull, noise = _normal_equations(takings, demands)
    scale = noise.trace() / (information.trace() or 1) or 1
    each, at_own = np.eye(len(steps)), np.zeros(1)

    def fitted(slopes: np.ndarray) -> tuple[float, Gains]:
        """Given a prior's covariance for the slopes: twice its log-likelihood, and the fit."""
        prior = np.kron(each, np.diag([LARGEST**2, 0])) + np.kron(slopes, np.diag([0, 1]))
        narrowing = np.eye(len(prior)) + prior @ information / scale
        inverse = np.linalg.solve(narrowing, prior) / scale
        # Each toss brings its own noise: a late one in a game that is settled brings little.
        covariance = inverse * scale + inverse @ (noise - scale * information) @ inverse
        gains = Gains(demands, inverse @ pull, covariance, NOTHING in takings.offered)
        return pull @ gains.effects / scale - np.linalg.slogdet(narrowing)[1], gains

    # Empirical Bayes, for the slopes alone: they share a part, and one that goes with the gain.
    rough = fitted(0 * each)[1]
    sizes = rough.of(np.vstack([rough.weights(at, at_own) for at in range(len(steps))]))[0]
    shared = LARGEST**2 + np.outer(sizes, sizes)
    fits = (fitted(shared + each * (it * sizes.std()) ** 2) for it in SPREADS)
    return max(fits, key=lambda it: it[0])[1]


def _demand(takings: Takings, at: int, step: int) -> Demand:
    if not (own := takings.offered == at).any():
        return Demand(np.zeros(1), np.zeros(1), 0, step, False)
    moves, levels = np.unique(takings.offered_move[own], return_inverse=True)
    offers, taken = (np.bincount(levels, it[own]) for it in (takings.count, takings.taken))
    scores = 2 * takings.scored[own].sum() > taken.sum()
    return Demand(moves, _falling(taken, offers), float(offers.sum()), step, bool(scores))


def _falling(taken: np.ndarray, offers: np.ndarray) -> np.ndarray:
    """The nearest shares that never rise with the price. Where they do, other prices are why."""
    count = len(offers)

    def share(first: int, last: int) -> float:
        return taken[first : last + 1].sum() / offers[first : last + 1].sum()

    return np.array(
        [
            min(max(share(first, last) for last in range(at, count)) for first in range(at + 1))
            for at in range(count)
        ]
    )


def _normal_equations(
    takings: Takings, demands: Sequence[Demand]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A toss's surprise is half of the gain that was offered, less half of that withheld."""
    sides = (
        (takings.offered, takings.offered_move, 0.5),
        (takings.withheld, takings.withheld_move, -0.5),
    )
    terms = np.zeros((len(takings.count), len(sides) * TERMS))
    places = np.zeros(terms.shape, int)
    for side, (components, moves, part) in enumerate(sides):
        columns = slice(side * TERMS, (side + 1) * TERMS)
        for at, demand in enumerate(demands):
            own = (components == at) & (takings.offered != takings.withheld)
            terms[own, columns] = part * demand.terms(moves[own])
            places[own, columns] = at * TERMS + np.arange(TERMS)
    size = TERMS * len(demands)
    pairs = (places[:, :, None] * size + places[:, None, :]).ravel()

    def products(weights: np.ndarray) -> np.ndarray:
        each = np.einsum("r,ri,rj->rij", weights, terms, terms).ravel()
        return np.bincount(pairs, each, size * size).reshape(size, size)

    pull = np.bincount(places.ravel(), (terms * takings.surprise[:, None]).ravel(), size)
    return products(takings.count), pull, products(takings.squares)
