"""One step of Adam (Kingma and Ba, 2015) on the named vectors, and the table that follows."""

from typing import Any

import numpy as np

from sim.engine import clear, kernel
from sim.learning.lanes import add_scaled, exchange
from sim.learning.lessons import COUNTER
from sim.learning.network import ONE, Network

MEAN_KEPT, SQUARE_KEPT = np.float32(0.9), np.float32(0.995)
SMALLEST_SPREAD = np.float32(1e-6)
TINY = np.float32(1e-20)  # keeps idle averages above the floats that processors are slow with
LARGEST = np.float32(15)
LAYERS = 4  # of the optimiser's memory
VALUES, PUSHES, MEANS, SQUARES = range(LAYERS)


@kernel
def gather(
    tallies: Any, first_term: Any, vectors: Any, shares: Any, pushes: Any, scale: float
) -> None:
    """From the threads' gradients for the rows, the gradient for each vector."""
    total = tallies[0]
    for row in range(len(first_term) - 1):
        for thread in range(1, len(tallies)):
            exchange(total.gradient[row], total.nothing, tallies[thread].gradient[row])
            clear(tallies[thread].gradient[row])
        for term in range(first_term[row], first_term[row + 1]):
            add_scaled(pushes[vectors[term]], total.gradient[row], shares[term] * scale)
        clear(total.gradient[row])


@kernel
def centre(memory: Any, inputs: Any, amounts: Any) -> None:
    """Learn as if each input had its mean taken off. Otherwise every input that is usually there
    moves the hidden units together, and most of them die."""
    pushes, bias = memory[PUSHES], inputs[0]
    for index in range(1, len(inputs)):
        amounts[index] = pushes[inputs[index], COUNTER] / pushes[bias, COUNTER]
        add_scaled(pushes[inputs[index]], pushes[bias], -amounts[index])
        pushes[inputs[index], COUNTER] = 0
    pushes[bias, COUNTER] = 0


@kernel
def shift_bias(values: Any, inputs: Any, amounts: Any, sums: Any, sign: int) -> None:
    for index in range(1, len(inputs)):
        add_scaled(sums, values[inputs[index]], amounts[index])
    add_scaled(values[inputs[0]], sums, sign)
    clear(sums)


@kernel(inline=False)
def adam(values: Any, pushes: Any, means: Any, squares: Any, step: Any) -> None:
    one = np.float32(1)
    for at in range(len(values)):
        push = pushes[at]
        means[at] = mean = MEAN_KEPT * means[at] + (one - MEAN_KEPT) * push + TINY
        squares[at] = square = SQUARE_KEPT * squares[at] + (one - SQUARE_KEPT) * push * push + TINY
        moved = values[at] + step * mean / (np.sqrt(square) + SMALLEST_SPREAD)
        values[at], pushes[at] = min(max(moved, -LARGEST), LARGEST), 0


@kernel
def fill_rows(
    network: Network, first_term: Any, vectors: Any, shares: Any, values: Any, sums: Any
) -> None:
    for row in range(len(first_term) - 1):
        for term in range(first_term[row], first_term[row + 1]):
            add_scaled(sums, values[vectors[term]], shares[term])
        clear(network.rows[row])
        add_scaled(network.rows[row], sums, ONE)
        clear(sums)


def take_step(
    network: Network,
    tallies: Any,
    first_term: Any,
    vectors: Any,
    shares: Any,
    inputs: Any,
    memory: Any,
    scale: float,
    step: float,
) -> None:
    """`scale` turns the tallies into a mean gradient. With a `step` of 0 it only fills the rows."""
    if step:
        gather(tallies, first_term, vectors, shares, memory[PUSHES], scale)
        flat, amounts = memory.reshape(len(memory), -1), np.zeros(len(inputs), np.float32)
        centre(memory, inputs, amounts)
        shift_bias(memory[VALUES], inputs, amounts, tallies[0].push, 1)
        adam(flat[VALUES], flat[PUSHES], flat[MEANS], flat[SQUARES], np.float32(step))
        shift_bias(memory[VALUES], inputs, amounts, tallies[0].push, -1)
    fill_rows(network, first_term, vectors, shares, memory[VALUES], tallies[0].push)
