"""Xalapa's exact solver against OR-Tools CP-SAT, and games a second, each on one core.

Both prove the least penalty of the same dealt puzzles. Building CP-SAT's model is not timed.
"""

import time

import numba
import numpy as np

from sim.engine.compiler import compile_entry, record_type
from sim.engine.records import dtype_of, pack
from sim.xalapa.exact import Search, best_placement
from sim.xalapa.puzzle import Puzzle, penalty
from strategies.xalapa import exact, human
from tests.benchmarks.measure import judge, rates, show
from tests.tables import fixtures
from tests.xalapa import cp_sat
from tests.xalapa.making import dealt_puzzles, table_of

REPEATS = 200  # of each puzzle by the exact solver, which is too quick to time once
MIXED_REPEATS = 20


def _solve_all(search, puzzles, placements, repeats):
    for _ in range(repeats):
        for index in range(len(puzzles)):
            placements[index] = best_placement(search, puzzles[index])


def _seconds(work, *arguments):
    started = time.process_time()
    answer = work(*arguments)
    return time.process_time() - started, answer


def _race(level, count, at_least):
    arrays = record_type(Puzzle)[::1], numba.int64[::1]
    solve_all = compile_entry(_solve_all, numba.void(record_type(Search), *arrays, numba.int64))
    puzzles = dealt_puzzles(count, level=level)
    packed, search = pack(puzzles, Puzzle), np.zeros(1, dtype_of(Search))[0]
    placements = np.zeros(count, np.int64)
    # The total is timed over all the puzzles in turn, so the processor cannot learn any of them.
    ours = _seconds(solve_all, search, packed, placements, MIXED_REPEATS)[0] / MIXED_REPEATS
    theirs, least = zip(
        *(_seconds(cp_sat.solve, cp_sat.model_of(it)) for it in puzzles), strict=True
    )
    assert list(least) == list(map(penalty, puzzles, placements.tolist()))
    slowest = max(
        _seconds(solve_all, search, packed[at : at + 1], placements, REPEATS)[0] / REPEATS
        for at in range(count)
    )
    show(f"level {level}, exact, mean of {count} puzzles", 1e6 * ours / count, "µs")
    show(f"level {level}, exact, slowest puzzle", 1e6 * slowest, "µs")
    show(f"level {level}, CP-SAT, mean", 1e6 * sum(theirs) / count, "µs")
    show(f"level {level}, CP-SAT, slowest puzzle", 1e6 * max(theirs), "µs")
    judge(f"level {level}, times as fast as CP-SAT", sum(theirs) / ours, at_least=at_least)


def _show_rate(strategy, games=3000):
    match = table_of(*[strategy] * 4)
    (rate,) = rates(lambda: len(match.play(fixtures(games, detailed=False), 1).results))
    show(f"four players of {strategy.__name__} at level 0", rate, "games a second")


def main():
    _race(level=0, count=1000, at_least=500)
    _race(level=5, count=100, at_least=50)
    _show_rate(human)
    _show_rate(exact)
