"""Which of two simulated tables a log is more like, on all its measures at once.

Each game gets one score, by the linear discriminant of the two tables on the ranks of whatever
was logged of it. Half of the simulated games choose the weights, and the other half say what
scores each table gives.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from reports.playtests.chance import luck_of

Values = Mapping[int, np.ndarray]  # by the number of players: games down, and measures across
RIDGE = 1e-3  # beside a rank's variance of 1/12; the seats' shares add up to 1
FEWEST_SIMULATED = 20
SURELY_APART = 3  # standard errors of the simulation, or two tables count as one
LEAST_ODDS = 3  # or a log that is far from two like tables would choose between them


@dataclass(frozen=True)
class Preference:
    """For the first table, over the second."""

    chance: (
        float  # that the second would give a log so like the first; 1 unless the first is likelier
    )
    reverse_chance: float
    separation: float  # between the tables, in standard deviations of one game's score


class Discriminant:
    """Between two tables, at one number of players, on some of the measures."""

    def __init__(self, first: np.ndarray, second: np.ndarray) -> None:
        (one, one_held), (other, other_held) = np.array_split(first, 2), np.array_split(second, 2)
        self._scale = np.sort(np.concatenate([one, other]), axis=0)
        one, other = _ranks(one, self._scale), _ranks(other, self._scale)
        spread = (np.cov(one, rowvar=False) + np.cov(other, rowvar=False)) / 2
        spread = spread + RIDGE * np.eye(first.shape[1])
        self._weights = np.linalg.solve(spread, one.mean(0) - other.mean(0))
        self._middle = (one.mean(0) + other.mean(0)) / 2
        self.held = self.scores(one_held), self.scores(other_held)

    def scores(self, games: np.ndarray) -> np.ndarray:
        return (_ranks(games, self._scale) - self._middle) @ self._weights


Fitted = dict[tuple[int, bytes], Discriminant]  # by the players, and which measures are known


def preference(real: Values, first: Values, second: Values, fitted: Fitted) -> Preference:
    """`fitted` gains what is worked out for these two tables, which any other log can reuse."""
    scored = []
    for n, logged in real.items():
        known = ~np.isnan(logged)
        is_enough = min(len(first[n]), len(second[n])) >= FEWEST_SIMULATED
        for kind in (it for it in np.unique(known, axis=0) if it.any() and is_enough):
            if (key := (n, kind.tobytes())) not in fitted:
                fitted[key] = Discriminant(first[n][:, kind], second[n][:, kind])
            own = logged[(known == kind).all(axis=1)][:, kind]
            scored.append((fitted[key].scores(own), *fitted[key].held))
    as_first = luck_of((own, one) for own, one, _ in scored)
    as_second = luck_of((own, other) for own, _, other in scored)
    if as_first is None or as_second is None:
        return Preference(1, 1, 0)
    games, gap = as_first.games, as_first.expected - as_second.expected
    variance = sum(len(own) * (a.var() + b.var()) / 2 for own, a, b in scored) / games
    variance = max(variance, RIDGE**2)
    held = min(len(it) for _, *tables in scored for it in tables)
    if gap < SURELY_APART * math.sqrt(2 * variance / held):
        return Preference(1, 1, 0)
    middle = (as_first.expected + as_second.expected) / 2
    log_odds = games * gap * (as_first.observed - middle) / variance
    return Preference(
        as_second.chance_above if log_odds > math.log(LEAST_ODDS) else 1,
        as_first.chance_below if -log_odds > math.log(LEAST_ODDS) else 1,
        gap / math.sqrt(variance),
    )


def _ranks(values: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """From 0 to 1, so that one freak game counts for little."""
    columns = [
        np.searchsorted(ordered, column, "left") + np.searchsorted(ordered, column, "right")
        for column, ordered in zip(values.T, scale.T, strict=True)
    ]
    return np.array(columns).T / (2 * len(scale))
