"""What it costs to see that stored games still play the same, and that new ones repeat."""

import tempfile
import time
from pathlib import Path

from evenhand._commands.playing import open_study, play
from sim.runner import coordinator
from sim.runner.coordinator import Machines
from sim.study import plan_of
from tests.benchmarks.bench_command import GAMES
from tests.benchmarks.measure import judge

STUDIES = {
    "pig": ("pig", 1),
    "nobel_run": ("nobel_run", 1),
    "nobel_run, in cells of 5,000": ("nobel_run", GAMES // 5000),
}


def seconds_of(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def plan_for(game, cells):
    """As a new command makes it."""
    study = open_study(game, games=GAMES // cells)
    return plan_of(study.varied({"seed": list(range(cells))}))


def main():
    repeat, repeating = coordinator.warn_unless_repeated, []
    coordinator.warn_unless_repeated = lambda *given: repeating.append(seconds_of(repeat, *given))
    try:
        for name, study in STUDIES.items():
            coordinator.compile_plan(plan_for(*study))
            with tempfile.TemporaryDirectory() as folder:
                repeating.clear()
                first, again = (
                    seconds_of(play, plan_for(*study), Path(folder), Machines(jobs=1))
                    for _ in range(2)
                )
            share = (repeating[0] + again) / (first - repeating[0])
            judge(f"{name}: both checks, in percent of the play", 100 * share, at_most=5)
    finally:
        coordinator.warn_unless_repeated = repeat
