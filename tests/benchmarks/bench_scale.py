"""How many workers one coordinator can feed, by processor time and with 16 that sleep."""

import contextlib
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from evenhand._commands.experiments import plan_run
from evenhand._commands.playing import open_study, play
from reports.run_report import summary
from sim.runner.coordinator import Machines
from tests.benchmarks.bench_command import GAME, GAMES
from tests.benchmarks.measure import judge, scaled, show
from tests.clusters import two_workers
from tests.docs import tutorial_game

WORKERS, NAP_SECONDS, IDLE_SECONDS = 16, 0.05, 20
SLEEPER = f"""
import time

def bot(view, memory):
    if not memory:
        memory["has slept"] = time.sleep({NAP_SECONDS})
    return int(view.turn_total >= 10)
"""


def command(machines, study, vary=None, **flags):
    """All that `run` or `sweep` does after its imports, in this process."""
    _, plan = plan_run(open_study(study, **flags).varied(vary or {}))
    summary.as_json(play(plan, tempfile.mkdtemp(dir="."), machines))  # which leaves out no cell


def idle_share(pid):
    """The share of a core that a process takes while it is given nothing to do."""
    before = sum(psutil.Process(pid).cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(psutil.Process(pid).cpu_times()[:2]) - before) / IDLE_SECONDS


def fed(small, large, scheduler=None):
    """The workers' processor time over that of every process of which there is only one.

    It is of the games that the large command has beyond the small, and so leaves out starting.
    """

    def clocks():
        return {it.pid: sum(it.cpu_times()[:2]) for it in psutil.Process().children()}

    def spent(work):
        """By each child that is still there, for an idle worker may leave meanwhile."""
        before, started, began = clocks(), time.process_time(), time.monotonic()
        work()
        own = time.process_time() - started
        others = {pid: seconds - before.get(pid, 0) for pid, seconds in clocks().items()}
        return own + others.pop(scheduler, 0), sum(others.values()), time.monotonic() - began

    small()  # which starts the workers
    single, workers, seconds = -np.subtract(spent(small), spent(large))
    if scheduler:  # its idling does not grow with the workers, and weighs heavily against two
        idle = idle_share(scheduler)
        show("an idle scheduler", 100 * idle, "% of a core")
        show("workers fed on Dask, without that", workers / (single - idle * seconds))
    return workers / single


def long_runs(machines):
    """The small one is just long enough for workers, and leaves most detail tables to the large."""
    return [lambda games=it: command(machines, GAME, games=games) for it in (12_000, 2 * GAMES)]


def sweeps(key, first):
    def sweep(cells):
        values = list(range(first, first + cells))
        return lambda: command(Machines(jobs=2), GAME, {key: values}, games=5000)

    return sweep(12), sweep(12 + scaled(200))


def sleeping():
    """Both seats sleep, so a queue or a lock that makes workers wait shows on any machine."""
    Path("game.py").write_text(tutorial_game())
    Path("bot.py").write_text(SLEEPER)
    study = {"game": "game.py", "strategies": ["bot.py:bot"], "players": 2, "rules": {"goal": 20}}
    slept = []
    for games in (1000, 1000, 5000):  # the first starts the workers
        started = time.perf_counter()
        command(Machines(jobs=WORKERS), study, games=games)
        slept.append((games * 2 * NAP_SECONDS, time.perf_counter() - started))
    return (slept[2][0] - slept[1][0]) / (slept[2][1] - slept[1][1])


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        measure()


def measure():
    judge(
        "workers fed in a long run",
        fed(*long_runs(Machines(jobs=2, more_to_come=True))),
        at_least=200,
    )
    judge("workers fed in a sweep of seeds", fed(*sweeps("seed", 1)), at_least=60)
    judge("workers fed in a sweep of a rule", fed(*sweeps("rules.max_rounds", 100)), at_least=60)
    with two_workers() as cluster:
        on_dask = long_runs(Machines(scheduler=cluster.address))
        judge("workers fed on Dask", fed(*on_dask, cluster.scheduler.pid), at_least=100)
    judge(f"speed of {WORKERS} sleeping workers / one", sleeping(), at_least=0.9 * WORKERS)
