"""The whole command, against the bare engine and against independent processes."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from sim.catalog import game_names
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.commands import COMMAND, cost_of, run
from tests.benchmarks.measure import judge, judge_pairs, scaled, show

GAME, GAMES = "nobel_run", scaled(1_000_000)
FLOOR = """
import numba, polars

@numba.njit(cache=True)
def kernel(number):
    return number + 1

kernel(1)
"""


def bare_seconds(games):
    plan = plan_of(load_study(GAME))
    (cell,) = plan.cells
    match = new_match(cell, plan.code)
    started = time.perf_counter()
    for first in range(0, games, 10_000):
        match.play(cell.schedule.fixtures(first, first + 10_000, 0), cell.seed)
    return time.perf_counter() - started


def starting():
    with tempfile.TemporaryDirectory() as folder:
        for game in game_names():
            cold = os.environ | {"EVENHAND_CACHE_DIR": f"{folder}/{game}"}
            show(f"{game}, first run, compiling", cost_of(run(game, 10, 1), env=cold).seconds, "s")
        (floor := Path(folder) / "floor.py").write_text(FLOOR)
        for game in game_names():
            pair = [COMMAND, "run", game, "--games", 1000], [sys.executable, floor]
            times = [[cost_of(command).seconds for command in pair] for _ in range(6)][1:]
            ratio = statistics.median(ours / least for ours, least in times)
            judge(f"{game}, 1,000 games / a script with numba and polars", ratio, at_most=1.5)


def main():
    starting()
    before, whole, after = (
        bare_seconds(GAMES // 2),
        cost_of(run(GAME, GAMES, 1)),
        bare_seconds(GAMES // 2),
    )
    show("bare engine", GAMES / (before + after), "games a second")
    judge(
        "a million games at --jobs 1 / bare engine", (before + after) / whole.seconds, at_least=0.8
    )

    shared = cost_of(run(GAME, 2 * GAMES, 2))
    apart = cost_of(run(GAME, GAMES, 1), run(GAME, GAMES, 1, "--seed", 2))
    judge("two workers / two independent processes", apart.seconds / shared.seconds, at_least=0.92)

    sweeping()


def sweeping():
    """A cell's first 20,000 deals have detail tables: all of the sweep's, and 8% of the run's."""
    grid = ["--vary", f"seed=1..{GAMES // 5000}", "--games", 5000, "--jobs", 2]
    for name, more in (("", []), (", no detail tables", ["--set", "detail_deals=0"])):
        pair = run(GAME, GAMES, 2, *more), [COMMAND, "sweep", GAME, *grid, *more]
        times = [[cost_of(command).seconds for command in pair] for _ in range(3)]
        ratios = [long / swept for long, swept in times]
        judge_pairs(f"cells of 5,000 games / one run{name}", ratios, at_least=0.85)
