"""Linear algebra on tall matrices that are one vector wide.

NumPy's would add in an order that hangs on its threads, and the weights must not.
"""

import functools
from typing import Any

import numba
import numpy as np

from sim.engine.compiler import compile_entry
from sim.learning import WIDTH
from sim.learning.lanes import add_scaled, aligned, transform

VECTORS = numba.float32[:, ::1]
TINY = 1e-20  # keeps what is idle above the floats that processors are slow with


def times(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    product, rows = np.empty((len(left), WIDTH), np.float32), aligned(right.shape, np.float32)
    rows[:] = right
    _compiled_multiply()(product, left, rows)
    return product


def straightened(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns at right angles and of length 1, and how long each was once it was at right
    angles to those before it (Gram and Schmidt)."""
    straight, lengths = columns.copy(), np.zeros(WIDTH, np.float32)
    _compiled_straighten()(straight, lengths)
    return straight, lengths


def _multiply(product: Any, left: Any, right: Any) -> None:
    for row in range(len(left)):
        transform(product[row], left[row], right)


def _straighten(columns: Any, lengths: Any) -> None:
    overlaps = np.zeros(WIDTH, np.float32)
    for column in range(WIDTH):
        transform(overlaps, columns[:, column], columns)
        lengths[column] = np.sqrt(overlaps[column] + TINY)
        overlaps[: column + 1] = 0
        per_length = 1 / lengths[column]
        for row in range(len(columns)):
            share = columns[row, column] * per_length
            add_scaled(columns[row], overlaps, -share * per_length)
            columns[row, column] = share


@functools.cache
def _compiled_multiply() -> Any:
    return compile_entry(_multiply, numba.void(VECTORS, numba.float32[:, :], VECTORS))


@functools.cache
def _compiled_straighten() -> Any:
    return compile_entry(_straighten, numba.void(VECTORS, numba.float32[::1]))
