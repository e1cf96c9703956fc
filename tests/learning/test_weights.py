from pathlib import Path

import numpy as np
import pytest

import evenhand
from sim.learning.reader import ALWAYS
from sim.learning.regime import Budget
from sim.learning.teaching import self_play
from sim.learning.training import Training
from sim.learning.weights import weights_in
from sim.study import load_study, plan_of

HERE = Path(__file__).parent


def test_stored_weights_give_the_table_that_was_trained_however_large_the_bias():
    plan = plan_of(load_study(HERE / "stall.py"))
    training = Training(self_play(plan.cells[0], plan.code), plan.code, Budget(200), None, 1)
    while training.regime.done < 1:
        training.stretch()
    pupil, layout = training.pupil, training.pupil.layout
    pupil.values[layout.names[ALWAYS]] += np.linspace(-70, 70, 64)
    pupil.averages = pupil.values
    exact = np.zeros((layout.row_count, 64))
    for row, vector, share in layout.terms.tolist():
        exact[row] += 1024 * share * pupil.values[vector]
    layout.fill(training.weights().vectors)
    errors = layout.network["rows"][: layout.row_count] - np.rint(exact).astype(int).astype("i2")
    assert np.abs(errors).max() < 8


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_nobel_run_has_weights_for_its_own_sheet_and_none_for_an_edited_one(players):
    study = {"game": "nobel_run", "players": players, "strategies": ["learned"]}
    (cell,) = plan_of(load_study(study)).cells
    assert weights_in(cell.weights["learned"]).variant.players == players and not cell.learners
    (edited,) = plan_of(load_study(study).changed({"cards.Postdoc.effort": 4})).cells
    assert edited.learners == ["learned"] and not edited.weights


def test_the_bundled_weights_beat_the_best_hand_written_bot(here):
    study = {"game": "nobel_run", "players": 2, "strategies": ["learned", "all_rounder"]}
    seats = evenhand.run(study, games=2000, jobs=1).table("seats")
    assert seats.filter(strategy="learned")["win"].mean() > 0.76
