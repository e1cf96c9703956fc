import numpy as np
import pytest

from sim.learning.matrices import straightened, times
from sim.learning.optimiser import Optimiser
from sim.learning.regime import STEP_SIZE, Budget, Regime


def normal(rng, *shape):
    return rng.normal(size=shape).astype(np.float32)


def test_products_and_straight_columns_are_numpys():
    rng = np.random.default_rng(1)
    tall, square = normal(rng, 300, 64), normal(rng, 64, 64)
    assert times(tall, square) == pytest.approx(tall @ square, abs=1e-4)
    assert times(tall.T, tall) == pytest.approx(tall.T @ tall, abs=1e-3)
    (straight, lengths), (q, r) = straightened(tall), np.linalg.qr(tall)
    assert straight == pytest.approx(q * np.sign(r.diagonal()), abs=1e-4)
    assert lengths == pytest.approx(np.abs(r.diagonal()), rel=1e-4)


@pytest.mark.parametrize("count", [40, 300], ids=["fewer than its trends", "more"])
def test_vectors_that_are_pushed_as_one_move_less_than_the_rest(count):
    rng, optimiser = np.random.default_rng(2), Optimiser(pace=1)
    regime = Regime(Budget(1), adapts=False, seat_decisions=1000)
    optimiser.take_on(np.arange(count))
    for regime.steps in range(400):
        pushes = normal(rng, count, 64)
        pushes[:30] = pushes[0]
        moves = optimiser.moves(pushes, regime) / STEP_SIZE
    alone = np.sqrt(0.1 / 1.9)  # what Adam's mean keeps of noise
    assert moves[30:].std() == pytest.approx(alone, rel=0.1)
    assert moves[:30].std() < alone / 3
