"""A short run of each game, against the least that a script with our libraries takes."""

import sys
import tempfile
from pathlib import Path

from sim.catalog import game_names
from tests.benchmarks.commands import COMMAND, cost_of
from tests.benchmarks.measure import judge_pairs, scaled

FLOOR = """
import numba, polars

@numba.njit(cache=True)
def kernel(number):
    return number + 1

kernel(1)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        (floor := Path(folder) / "floor.py").write_text(FLOOR)
        for game in game_names():
            pair = [COMMAND, "run", game, "--games", 1000], [sys.executable, floor]
            times = [[cost_of(it).seconds for it in pair] for _ in range(1 + scaled(5))]
            ratios = [ours / least for ours, least in times[1:]]  # the first pair may compile
            judge_pairs(f"{game}, 1,000 games / a script that only starts", ratios, at_most=1.5)
