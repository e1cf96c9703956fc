"""One step of learning on the named vectors, and the table that follows from them.

It is Adam (Kingma and Ba, 2015), taken along the main axes of recent gradients, as one-sided SOAP
does (Vyas and others, 2024). The inputs' vectors have one set of axes, and the rest another.
"""

from typing import Annotated, Any

import numpy as np

from sim.engine import Record, clear, kernel
from sim.learning import WIDTH
from sim.learning.lanes import add, add_scaled, transform
from sim.learning.lessons import COUNTER, Reals
from sim.learning.network import ONE, Network

MEAN_KEPT, SQUARE_KEPT, SPREAD_KEPT = 0.9, 0.99, 0.95
DECAY = 0.06  # of the inputs' vectors, which would otherwise grow until the hidden layer overflowed
STEPS_BETWEEN_TURNS = 8
SMALLEST_ROOT = 3e-7
TINY = 1e-20  # keeps idle averages above the floats that processors are slow with
LAYERS = 5  # of the optimiser's memory
VALUES, PUSHES, MEANS, SQUARES, AVERAGES = range(LAYERS)
OUTPUTS, INPUTS = range(2)

Matrix = Annotated[list[Reals], WIDTH]


class Axes(Record):
    rows: Matrix
    columns: Matrix  # the same, transposed
    spread: Matrix  # the gradients' recent second moments
    turned: Reals


@kernel
def gather(tallies: Any, terms: Any, pushes: Any, scale: float) -> None:
    """From the threads' gradients for the rows, the gradient for each vector."""
    total, rows = tallies[0], terms[-1].row + 1
    for thread in range(1, len(tallies)):
        for row in range(rows):
            add(total.gradient[row], tallies[thread].gradient[row])
        clear(tallies[thread].gradient[:rows])
    for term in terms:
        add_scaled(pushes[term.vector], total.gradient[term.row], term.share * scale)
    clear(total.gradient[:rows])


@kernel
def centre(pushes: Any, kinds: Any, bias: int, amounts: Any) -> None:
    """Learn as if each input had its mean taken off. Otherwise all the inputs that are usually
    there move the hidden units together, and most of those die."""
    for vector in range(len(pushes)):
        if kinds[vector] == INPUTS and vector != bias:
            amounts[vector] = pushes[vector, COUNTER] / pushes[bias, COUNTER]
            add_scaled(pushes[vector], pushes[bias], -amounts[vector])
            pushes[vector, COUNTER] = 0
    pushes[bias, COUNTER] = 0


@kernel(inline=False)
def turn(axes: Axes) -> None:
    """A step of orthogonal iteration, towards the eigenvectors of the spread."""
    trace = TINY
    for lane in range(WIDTH):
        trace += axes.spread[lane][lane]
    for axis in range(WIDTH):
        transform(axes.turned, axes.rows[axis], axes.spread)
        for lane in range(WIDTH):  # with a little of itself, so that it never vanishes
            axes.rows[axis][lane] = axes.turned[lane] / trace + 1e-4 * axes.rows[axis][lane]
        for earlier in range(axis):
            overlap = product(axes.rows[axis], axes.rows[earlier])
            add_scaled(axes.rows[axis], axes.rows[earlier], -overlap)
        length = np.sqrt(product(axes.rows[axis], axes.rows[axis]))
        for lane in range(WIDTH):
            axes.rows[axis][lane] /= length
            axes.columns[lane][axis] = axes.rows[axis][lane]
    for lane in range(WIDTH):
        add_scaled(axes.spread[lane], axes.spread[lane], SPREAD_KEPT - 1)


@kernel
def product(left: Any, right: Any) -> float:
    total = 0.0
    for lane in range(WIDTH):
        total += left[lane] * right[lane]
    return total


@kernel(inline=False)
def adam(pushes: Any, means: Any, squares: Any, size: float, lead: float) -> None:
    """Each push becomes the move that it calls for. A `lead` of 0 follows the pushes' mean, 1 the
    latest push, and 2 runs ahead of it."""
    real = np.float32
    for at in range(len(pushes)):
        push = pushes[at]
        means[at] += real(1 - MEAN_KEPT) * (push - means[at]) + real(TINY)
        squares[at] += real(1 - SQUARE_KEPT) * (push * push - squares[at]) + real(TINY)
        heading = means[at] + real(lead) * (push - means[at])
        pushes[at] = real(size) * heading / (np.sqrt(squares[at]) + real(SMALLEST_ROOT))


def fill(network: Network, terms: Any, values: Any) -> None:
    """Work the table out from the vectors."""
    sums = np.zeros(WIDTH, np.float32)
    for index in range(len(terms)):
        term = terms[index]
        add_scaled(sums, values[term.vector], term.share)
        if index + 1 == len(terms) or terms[index + 1].row != term.row:
            clear(network.rows[term.row])
            add_scaled(network.rows[term.row], sums, ONE)
            clear(sums)


def learn(
    tallies: Any,
    terms: Any,
    kinds: Any,
    bias: int,
    memory: Any,
    axes: Any,
    scale: float,
    size: float,
    lead: float,
    steps: int,
) -> None:
    """`scale` turns the tallies into a mean gradient. `kinds` says which axes each vector has."""
    values, pushes, amounts = memory[VALUES], memory[PUSHES], np.zeros(len(kinds), np.float32)
    gather(tallies, terms, pushes, scale)
    centre(pushes, kinds, bias, amounts)
    if steps % STEPS_BETWEEN_TURNS == 0:
        for vector in range(len(kinds)):
            for lane in range(WIDTH):
                add_scaled(axes[kinds[vector]].spread[lane], pushes[vector], pushes[vector, lane])
        for own in axes:
            turn(own)
    for vector in range(len(kinds)):
        transform(pushes[vector], pushes[vector], axes[kinds[vector]].columns)
    flat = memory.reshape(LAYERS, -1)
    adam(flat[PUSHES], flat[MEANS], flat[SQUARES], size, lead)
    for vector in range(len(kinds)):
        transform(pushes[vector], pushes[vector], axes[kinds[vector]].rows)
        if kinds[vector] == INPUTS and vector != bias:
            add_scaled(pushes[vector], values[vector], -DECAY * size)
        add(values[vector], pushes[vector])
        add_scaled(values[bias], pushes[vector], -amounts[vector])
    clear(pushes)
