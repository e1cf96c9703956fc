"""Timing whole commands, and watching the memory of all their processes."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

COMMAND = str(Path(sys.executable).with_name("evenhand"))
ROOT = Path(__file__).parents[2]
RELEASE = "aac7545"
IS_BUSY = bool(os.environ.get("BUSY"))  # other work is running, so only processor time means much


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # of every process
    megabytes: float  # the peak of resident memory, summed over every process


def cost_of(*commands, env=None) -> Cost:
    """Run the commands at once, in a fresh folder."""
    with tempfile.TemporaryDirectory() as folder:
        before, started, peak = psutil.Process().cpu_times(), time.perf_counter(), 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        running = [psutil.Popen([*map(str, it)], cwd=folder, env=env, **quiet) for it in commands]
        looked = started
        while any(process.poll() is None for process in running):
            time.sleep(0.005)
            if time.perf_counter() - looked > 0.2:
                looked, peak = time.perf_counter(), max(peak, sum(map(_resident, running)))
        seconds, after = time.perf_counter() - started, psutil.Process().cpu_times()
    assert all(process.returncode == 0 for process in running), commands
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Cost(cpu if IS_BUSY else seconds, cpu, peak / 1e6)


def _resident(process) -> int:
    try:
        return sum(it.memory_info().rss for it in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def unpack_release(folder: Path) -> bool:
    """The first release's source, if this checkout has it."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"  not measured, for this checkout lacks the commit {RELEASE}")
    else:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return not archive.returncode


def run(game, games, jobs, *more):
    return [COMMAND, "run", game, "--games", games, "--jobs", jobs, *more]
