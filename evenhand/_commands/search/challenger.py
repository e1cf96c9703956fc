"""A challenger that teaches itself to beat a line-up, for `exploit`."""

from dataclasses import replace
from pathlib import Path

from sim.learning.regime import usual_budget
from sim.learning.teaching import kept_file, kept_weights, taught
from sim.learning.variant import Variant
from sim.learning.weights import nearest_bundled
from sim.runner.machines import Machines
from sim.study import Cell, Plan
from sim.study.learners import as_sole_learner
from sim.study.plan import DEFAULT_GAMES, DEFAULT_GAMES_IN_PLAIN_PYTHON


def trained_challenger(
    plan: Plan, table: Cell, label: str, folder: Path, machines: Machines
) -> Path:
    """The file of weights for the label, against the rest of the table, which does not change.

    A search of fewer games than usual trains for as much less.
    """
    game, others = plan.game, [it for it in table.learners if it != label]
    if others:
        (own,) = taught(replace(plan, cells=[table]), machines).cells
        table = replace(table, weights=table.weights | dict.fromkeys(others, own.taught))
    table = replace(as_sole_learner(table, label), detail_deals=0)
    start = nearest_bundled(game, Variant.of(game, table))
    usual = DEFAULT_GAMES if game.is_compiled else DEFAULT_GAMES_IN_PLAIN_PYTHON
    budget = usual_budget(game.is_compiled, bool(start)).share(min(plan.games[0] / usual, 1))
    notice = "A challenger is learning to beat this line-up."
    kept_weights(table, plan.code, budget, start, machines, folder, notice)
    return kept_file(table, budget, start, folder)
