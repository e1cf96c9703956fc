"""`tree_search` against OpenSpiel's C++ MCTS, each playing itself at tic-tac-toe.

Both have one random playout in each simulation, and stop early once they have proven a move best.
So only the simulations that were really made are counted.
"""

from pathlib import Path

import pyspiel

from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.measure import judge, rates, show

GAME = Path(__file__).parent.parent / "strong_play" / "tic_tac_toe.py"
PLAYOUTS, OUR_GAMES, THEIR_GAMES = 1_000, 60, 20
LAST_MOVE = 9  # is forced, so neither searches for it


def simulations_in(match, fixture):
    """A memory holds only its last search, so the game is played up to each move in turn."""
    searches, count = match._memories[0]["tree"]["outcomes"]["count"], 0
    for move in range(1, LAST_MOVE):
        match.most_moves = move
        if match.play(fixture, 1).results["moves"][0] == move:
            count += searches[(move - 1) % 2]
    match.most_moves = match.game.most_moves
    return count


def ours():
    strategy = {"name": "tree_search", "playouts": PLAYOUTS}
    plan = plan_of(load_study({"game": str(GAME), "strategies": [strategy]}))
    match, fixtures = new_match(plan.cells[0], plan.code), plan.cells[0].schedule.fixtures
    simulations = sum(simulations_in(match, fixtures(at, at + 1, 0)) for at in range(OUR_GAMES))

    def play():
        match.play(fixtures(0, OUR_GAMES, 0), 1)
        return simulations

    return play


def open_spiel():
    game, simulations = pyspiel.load_game("tic_tac_toe"), 0
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, PLAYOUTS, 1_000, True, 1, False)
    for _ in range(THEIR_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal() and state.move_number() < LAST_MOVE - 1:
            root = bot.mcts_search(state)
            simulations += root.explore_count
            state.apply_action(root.best_child().action)
    return simulations


def main():
    play = ours()
    own, peer = rates(play, open_spiel, repeats=15)
    show("tree_search", own, "simulations a second")
    show("OpenSpiel's MCTS", peer, "simulations a second")
    judge("tree_search / OpenSpiel", own / peer, at_least=3)
    games = own * OUR_GAMES / play(), peer * THEIR_GAMES / open_spiel()
    show("the same in games a second", games[0] / games[1], "times")
