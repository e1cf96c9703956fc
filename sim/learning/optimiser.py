"""How far to move some vectors, given their gradients.

It is Adam (Kingma and Ba, 2015), taken along the main axes of recent gradients, as one-sided SOAP
does (Vyas and others, 2024). Vectors that are always pushed together, such as those of the round
and of the scores, would each make the whole move and so overshoot. Such *trends* are damped, which
lets all else move further.
"""

import functools
from typing import Any

import numba
import numpy as np

from sim.engine import kernel
from sim.engine.compiler import compile_entry
from sim.learning import WIDTH
from sim.learning.matrices import TINY, straightened, times
from sim.learning.regime import Regime

MEAN_KEPT, SQUARE_KEPT, SPREAD_KEPT, PULL_KEPT = 0.9, 0.99, 0.95, 0.85
STEPS_BETWEEN_LOOKS = 8
SMALLEST_ROOT = 3e-7
LEAST_TREND = 4.0  # as so many vectors that move as one
DAMPING = 0.65  # a power of a trend's size
NUDGE = 1e-4  # keeps an axis or a trend from vanishing


class Optimiser:
    """For the vectors of one kind, whose numbers are `vectors`."""

    def __init__(self, pace: float) -> None:
        self.vectors, self._pace = np.zeros(0, np.int64), pace
        self._by_vector = np.zeros((4, 0, WIDTH), np.float32)
        self._axes, self._spread = np.eye(WIDTH, dtype="f4"), np.zeros((WIDTH, WIDTH), "f4")
        self._damping = np.zeros(WIDTH, np.float32)  # the share of each trend that is taken off

    @property
    def arrays(self) -> list[np.ndarray]:
        """All that it remembers."""
        return [self._by_vector, self._axes, self._spread, self._damping]

    def take_on(self, vectors: np.ndarray) -> None:
        """These in place of those that it had. Both are in order."""
        old, self._by_vector = self._by_vector, np.zeros((4, len(vectors), WIDTH), np.float32)
        self._by_vector[:, np.isin(vectors, self.vectors)] = old[:, np.isin(self.vectors, vectors)]
        self.vectors = vectors

    def moves(self, pushes: np.ndarray, regime: Regime) -> np.ndarray:
        means, squares, trends, _ = self._by_vector
        if looks := regime.steps % STEPS_BETWEEN_LOOKS == 0:
            self._follow_axes(pushes)
        turned = times(pushes, self._axes)
        headings, halves = np.empty((2, *turned.shape), np.float32)
        _compiled_adam()(*map(np.ravel, (turned, means, squares, headings, halves)), regime.lead)
        if looks:
            self._follow_trends(turned * halves / np.sqrt(np.mean(halves**-2, axis=0)))
        # Half of Adam's scaling comes before the damping and half after. In any other order a move
        # can go against its push, and then a long training runs away.
        headings -= times(trends, times(trends.T, headings) * self._damping[:, None])
        return times(headings * halves, self._axes.T * (self._pace * regime.step_size))

    def _follow_axes(self, pushes: np.ndarray) -> None:
        """A step of orthogonal iteration, towards the eigenvectors of the pushes' spread."""
        self._spread[:] = SPREAD_KEPT * self._spread + times(pushes.T, pushes)
        pulled = times(self._spread / (self._spread.trace() + TINY), self._axes)
        self._axes[:], _ = straightened(pulled + NUDGE * self._axes)

    def _follow_trends(self, pushes: np.ndarray) -> None:
        """The same among the vectors, whose spread is too large to keep."""
        _, _, trends, pulls = self._by_vector
        pull = times(pushes, times(pushes.T, trends)) / WIDTH + NUDGE * pushes
        pulls += (1 - PULL_KEPT) * (pull - pulls)
        trends[:], sizes = straightened(pulls)
        self._damping[:] = 1 - (LEAST_TREND / np.maximum(sizes, LEAST_TREND)) ** DAMPING


@kernel
def _half_scale(square: Any) -> Any:
    return np.float32(1) / np.sqrt(np.sqrt(square) + np.float32(SMALLEST_ROOT))


def _adam(pushes: Any, means: Any, squares: Any, headings: Any, halves: Any, lead: float) -> None:
    """A `lead` of 0 follows the pushes' mean, 1 the latest push, and 2 runs ahead of it."""
    real = np.float32
    for at in range(len(pushes)):
        push = pushes[at]
        means[at] += real(1 - MEAN_KEPT) * (push - means[at]) + real(TINY)
        squares[at] += real(1 - SQUARE_KEPT) * (push * push - squares[at]) + real(TINY)
        halves[at] = _half_scale(squares[at])
        headings[at] = (means[at] + real(lead) * (push - means[at])) * halves[at]


@functools.cache
def _compiled_adam() -> Any:
    return compile_entry(_adam, numba.void(*[numba.float32[::1]] * 5, numba.float64))
