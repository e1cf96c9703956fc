"""The whole command, against the bare engine and against independent processes."""

import time

from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.commands import cost_of, run
from tests.benchmarks.measure import judge, scaled, show

GAME, GAMES = "nobel_run", scaled(1_000_000)


def bare_seconds(games):
    plan = plan_of(load_study(GAME))
    (cell,) = plan.cells
    match = new_match(cell, plan.code)
    started = time.process_time()
    for first in range(0, games, 10_000):
        match.play(cell.schedule.fixtures(first, min(first + 10_000, games), 0), cell.seed)
    return time.process_time() - started


def main():
    before, whole = bare_seconds(GAMES // 2), cost_of(run(GAME, GAMES, 1))
    after = bare_seconds(GAMES // 2)
    show("bare engine", GAMES / (before + after), "games a second")
    judge("the command at --jobs 1 / that", (before + after) / whole.seconds, at_least=0.8)

    shared = cost_of(run(GAME, 2 * GAMES, 2))
    apart = cost_of(run(GAME, GAMES, 1), run(GAME, GAMES, 1, "--seed", 2))
    judge("two workers / two independent processes", apart.seconds / shared.seconds, at_least=0.92)
