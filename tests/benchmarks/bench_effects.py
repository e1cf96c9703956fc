"""A Nobel Run sheet without effects, beside the first release, which had none."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.commands import ROOT, unpack_release
from tests.benchmarks.measure import judge_pairs

PAIRS = 100  # short ones, so that both sides meet the machine in the same state
PLAYER = """
import sys, time
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of

plan = plan_of(load_study("nobel_run"))
match, fixtures = new_match(plan.cells[0], plan.code), plan.cells[0].schedule.fixtures(0, 300, 0)
for _ in sys.stdin:
    started = time.process_time()
    match.play(fixtures, 1)
    print(time.process_time() - started, flush=True)
"""


@contextmanager
def player(source):
    """Gives a function that has this source play the games, and returns their processor time."""
    env = os.environ | {"PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", PLAYER], env=env, **pipes) as process:

        def seconds():
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        seconds()  # which may compile
        yield seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        if unpack_release(Path(folder)):
            with player(ROOT) as ours, player(folder) as released:
                ratios = [ours() / released() for _ in range(PAIRS)]
            judge_pairs("a game's time / the first release's", ratios, at_most=1.03)
