"""Which of two simulated tables a log is more like, on all its measures at once.

Each game gets one score, by the linear discriminant of the two tables on the ranks of whatever
was logged of it. Half of the simulated games choose the weights, and the other half say what
scores each table gives.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from reports.playtests.chance import luck_of

Values = Mapping[int, np.ndarray]  # by the number of players: games down, and measures across
RIDGE = 1e-3  # beside a rank's variance of 1/12; the seats' shares add up to 1
FEWEST_SIMULATED = 20


@dataclass(frozen=True)
class Preference:
    """For the first table, over the second."""

    chance: float  # that the second would give a log so like the first; 1 if it is the nearer
    reverse_chance: float
    separation: float  # between the tables, in standard deviations of one game's score


def preference(real: Values, first: Values, second: Values) -> Preference:
    scored = [
        _scores(games[(known == kind).all(axis=1)][:, kind], first[n][:, kind], second[n][:, kind])
        for n, games in real.items()
        if min(len(first[n]), len(second[n])) >= FEWEST_SIMULATED
        for known in [~np.isnan(games)]
        for kind in np.unique(known, axis=0)
        if kind.any()
    ]
    as_first = luck_of((own, one) for own, one, _ in scored)
    as_second = luck_of((own, other) for own, _, other in scored)
    if as_first is None or as_second is None:
        return Preference(1, 1, 0)
    gap = as_first.expected - as_second.expected
    variance = sum(len(own) * (a.var() + b.var()) / 2 for own, a, b in scored) / as_first.games
    is_first_nearer = as_first.observed > (as_first.expected + as_second.expected) / 2
    return Preference(
        as_second.chance_above if is_first_nearer and gap > 0 else 1,
        as_first.chance_below if not is_first_nearer and gap > 0 else 1,
        max(gap, 0) / max(variance, RIDGE**2) ** 0.5,
    )


def _scores(real: np.ndarray, first: np.ndarray, second: np.ndarray) -> list[np.ndarray]:
    """Of the real games, and of each table's second half."""
    (one, one_held), (other, other_held) = np.array_split(first, 2), np.array_split(second, 2)
    scale = np.sort(np.concatenate([one, other]), axis=0)
    one, other = _ranks(one, scale), _ranks(other, scale)
    spread = (np.cov(one, rowvar=False) + np.cov(other, rowvar=False)) / 2
    weights = np.linalg.solve(spread + RIDGE * np.eye(real.shape[1]), one.mean(0) - other.mean(0))
    middle = (one.mean(0) + other.mean(0)) / 2
    return [(_ranks(it, scale) - middle) @ weights for it in (real, one_held, other_held)]


def _ranks(values: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """From 0 to 1, so that one freak game counts for little."""
    columns = [
        np.searchsorted(ordered, column, "left") + np.searchsorted(ordered, column, "right")
        for column, ordered in zip(values.T, scale.T, strict=True)
    ]
    return np.array(columns).T / (2 * len(scale))
