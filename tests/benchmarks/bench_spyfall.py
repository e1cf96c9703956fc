"""Spyfall's exchanges a second with six Bayesian players, beside Nobel Run's turns a second."""

from sim.sheets import bundled_sheets
from sim.spyfall import GAME
from strategies.spyfall import STRATEGIES
from tests.benchmarks.bench_nobel_run import play_turns
from tests.benchmarks.measure import judge, rates, show
from tests.tables import fixtures, match_of


def exchanges_of(strategy, games=10_000):
    """A function that plays the games, and returns how many exchanges they had."""
    match = match_of(GAME, [STRATEGIES[strategy]] * 6, sheets=bundled_sheets(GAME.sheets))
    deals = fixtures(games)
    deals["line_up"] = 0  # one label in every seat, as in a study
    return lambda: int(match.play(deals, 1).rows[0]["exchanges"].sum())


def main():
    play_turns()  # so that compiling is not timed
    bayesian, mute, turns = rates(exchanges_of("bayesian"), exchanges_of("mute"), play_turns)
    show("six Bayesian players", bayesian, "exchanges a second")
    show("six mute players, which is the engine's own cost", mute, "exchanges a second")
    show("Nobel Run", turns, "turns a second")
    judge("exchanges for each turn of Nobel Run", bayesian / turns, at_least=0.5)
