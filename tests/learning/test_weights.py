from pathlib import Path

import numpy as np

from sim.learning.optimiser import AVERAGES, VALUES
from sim.learning.reader import ALWAYS
from sim.learning.regime import Budget
from sim.learning.teaching import self_play
from sim.learning.training import Training
from sim.study import load_study, plan_of

HERE = Path(__file__).parent


def test_stored_weights_give_the_table_that_was_trained_however_large_the_bias():
    plan = plan_of(load_study(HERE / "stall.py"))
    training = Training(self_play(plan.cells[0], plan.code), plan.code, Budget(200), None, 1)
    while training.regime.done < 1:
        training.stretch()
    pupil, layout = training.pupil, training.pupil.layout
    pupil.memory[VALUES, layout.names[ALWAYS]] += np.linspace(-70, 70, 64)
    pupil.memory[AVERAGES] = pupil.memory[VALUES]
    exact = np.zeros((layout.row_count, 64))
    for row, vector, share in layout.terms.tolist():
        exact[row] += 1024 * share * pupil.memory[VALUES, vector]
    layout.fill(training.weights().vectors)
    errors = layout.network["rows"][: layout.row_count] - np.rint(exact).astype(int).astype("i2")
    assert np.abs(errors).max() < 8
