"""`tree_search` against OpenSpiel's C++ MCTS, each playing itself at tic-tac-toe."""

from pathlib import Path

import pyspiel

from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.measure import judge, rates, show

GAME = Path(__file__).parent.parent / "strong_play" / "tic_tac_toe.py"
PLAYOUTS = 1_000
LAST_MOVE = 9  # is forced, so neither searches for it


def ours(games=100):
    strategy = {"name": "tree_search", "playouts": PLAYOUTS}
    plan = plan_of(load_study({"game": str(GAME), "strategies": [strategy]}))
    cell = plan.cells[0]
    match, fixtures = new_match(cell, plan.code), cell.schedule.fixtures(0, games, 0)
    match.play(fixtures[:1], 1)
    return lambda: PLAYOUTS * match.play(fixtures, 1).results["moves"].clip(max=LAST_MOVE - 1).sum()


def open_spiel(games=30):
    """One random playout for each simulation, as ours has. Its solver would stop it early."""
    game, simulations = pyspiel.load_game("tic_tac_toe"), 0
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, PLAYOUTS, 1_000, False, 1, False)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal() and state.move_number() < LAST_MOVE - 1:
            state.apply_action(bot.step(state))
            simulations += PLAYOUTS
    return simulations


def main():
    own, peer = rates(ours(), open_spiel)
    show("tree_search", own, "simulations a second")
    show("OpenSpiel's MCTS", peer, "simulations a second")
    judge("tree_search / OpenSpiel", own / peer, at_least=3)
