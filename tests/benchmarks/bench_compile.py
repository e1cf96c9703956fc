"""The first run of Nobel Run beside the first release's, and what a rehearsal adds to a run."""

import os
import sys
import tempfile
import time
from pathlib import Path

from sim.rehearsal import rehearse
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.commands import cost_of, unpack_release
from tests.benchmarks.measure import judge, judge_pairs, rates, scaled
from tests.docs import ROOT, tutorial_game

COMPILE = """
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of

plan = plan_of(load_study("nobel_run"))
new_match(plan.cells[0], plan.code)
"""


def cold_seconds(source):
    """The processor time of compiling: a start with an empty cache, less one with a full one."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"EVENHAND_CACHE_DIR": cache, "PYTHONPATH": str(source)}
        cold, warm = (cost_of([sys.executable, "-c", COMPILE], env=env) for _ in range(2))
    return cold.cpu_seconds - warm.cpu_seconds


def compiling(folder):
    if not unpack_release(folder):
        return
    ratios = [cold_seconds(ROOT) / cold_seconds(folder) for _ in range(scaled(3))]
    judge_pairs("cold compile / the first release's", ratios, at_most=0.6)


def rehearsing(folder):
    source = tutorial_game()
    for function in ("def apply(", "def hold("):
        source = source.replace(function, f"@eh.kernel\n{function}")
    (game := folder / "game.py").write_text(source)
    plan = plan_of(load_study(str(game)))
    cell = plan.cells[0]
    match, fixtures = new_match(cell, plan.code), cell.schedule.fixtures(0, 200_000, 0)
    rehearse(match, cell)
    (rate,) = rates(lambda: len(match.play(fixtures, 1).results))
    started = time.process_time()
    rehearse(match, cell)
    share = (time.process_time() - started) / (1_000_000 / rate)
    judge("rehearsing a user's compiled Pig / a million games of it", share, at_most=0.05)


def main():
    with tempfile.TemporaryDirectory() as folder:
        rehearsing(Path(folder))
        compiling(Path(folder))
