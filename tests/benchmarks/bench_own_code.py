"""Pig through the generic loop against OpenSpiel, and users' own code against ours."""

import random
import tempfile
from pathlib import Path

import pyspiel

from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.measure import judge, rates, show
from tests.docs import tutorial_game

USERS_HOLD = """
import evenhand

@evenhand.kernel
def hold(view, rules, at=20):
    would_win = view.banked[view.seat] + view.turn_total >= rules.goal
    return 1 if would_win or view.turn_total >= at else 0
"""


def ours(game, strategy, games):
    plan = plan_of(load_study({"game": game, "strategies": [strategy]}))
    match, fixtures = (
        new_match(plan.cells[0], plan.code),
        plan.cells[0].schedule.fixtures(0, games, 0),
    )
    return lambda: len(match.play(fixtures, 1).results)


def open_spiel(games=5_000):
    game = pyspiel.load_game("pig", {"winscore": 100, "horizon": 100_000})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return games


def by_hand(games=10_000):
    """Two players who hold at 20, in a loop written for nothing else."""
    for _ in range(games):
        banked, seat = [0, 0], 1
        while banked[seat] < 100:
            seat, total = 1 - seat, 0
            while total < 20 and banked[seat] + total < 100:
                roll = random.randint(1, 6)
                if roll == 1:
                    total = 0
                    break
                total += roll
            banked[seat] += total
    return games


def main():
    generic, peer = rates(ours("pig", "random", 200_000), open_spiel)
    show("random Pig", generic, "games a second")
    judge("random Pig / OpenSpiel", generic / peer, at_least=5)
    with tempfile.TemporaryDirectory() as folder:
        (bot := Path(folder) / "bot.py").write_text(USERS_HOLD)
        (game := Path(folder) / "game.py").write_text(tutorial_game())
        users, built_in = rates(ours("pig", f"{bot}:hold", 300_000), ours("pig", "hold", 300_000))
        judge("a compiled user's strategy / a built-in", users / built_in, at_least=0.8)
        plain, hand = rates(ours(str(game), "hold", 2_000), by_hand, repeats=9)
        show("Pig in plain Python", plain, "games a second")
        judge("Pig in plain Python / a loop written by hand", plain / hand, at_least=0.1)
