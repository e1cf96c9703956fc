"""Real processes, really stopped. Each run then ends with the rows of an unbroken one."""

import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

import evenhand
from tests.conftest import COMMAND
from tests.runs import SLOW_STUDY, assert_same_rows, parts, wait_for, write_slow_study

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
RUN = [COMMAND, "run", SLOW_STUDY, "--out", "run", "--jobs", "2"]


@pytest.fixture
def running(here):
    """The command, once its workers are playing."""
    write_slow_study(here)
    process = subprocess.Popen(RUN, stderr=subprocess.PIPE, text=True, start_new_session=True)
    wait_for(lambda: players(here) - {process.pid} and len(parts("run")) > 2)
    yield process
    process.kill()


def players(here):
    return {int(path.suffix[1:]) for path in here.glob("played.*")}


def finishes_whole(here):
    kept = {part: part.stat().st_mtime_ns for part in parts("run")}
    (here / "slow").unlink()
    evenhand.run(SLOW_STUDY, out="run", jobs=1)
    assert kept and {part: part.stat().st_mtime_ns for part in kept} == kept
    assert_same_rows("run", evenhand.run(SLOW_STUDY, out="unbroken", jobs=1))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_ctrl_c(running, here):
    os.killpg(running.pid, signal.SIGINT)
    _, said = running.communicate(timeout=60)
    assert running.returncode == 130
    assert "Run the same command again" in said
    assert "Traceback" not in said
    assert not evenhand.open_run("run").is_finished
    finishes_whole(here)


def test_kill_9_leaves_no_workers_behind(running, here):
    running.kill()
    wait_for(lambda: all(map(has_ended, players(here))))
    assert not evenhand.open_run("run").is_finished
    finishes_whole(here)


def test_a_killed_worker_costs_nothing(running, here):
    os.kill(min(players(here) - {running.pid}), signal.SIGKILL)
    (here / "slow").rename(here / "was slow")
    _, said = running.communicate(timeout=120)
    assert running.returncode == 0
    assert "A worker was lost" in said
    (here / "slow").touch()
    finishes_whole(here)


FILLING_UP = """
import resource
from evenhand.__main__ import main
from sim.runner.dispatch import Dispatcher
from sim.store.writer import Writer

def then_fill_the_disk(writer, begin=Writer.begin):
    begin(writer)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
    Dispatcher._wants_workers = lambda dispatcher: {under_workers}

Writer.begin = then_fill_the_disk
main()
"""


@pytest.mark.parametrize("under_workers", [False, True])
def test_a_full_disk(here, under_workers):
    """The system refuses any file past a size, which fails a write halfway as a full disk does."""
    write_slow_study(here)
    (here / "slow").unlink()
    evenhand.run(SLOW_STUDY, out="run", games=20, jobs=1)
    limited = FILLING_UP.format(under_workers=under_workers)
    done = subprocess.run([sys.executable, "-c", limited, *RUN[1:]], capture_output=True, text=True)
    assert done.returncode == 4
    assert "Make room" in done.stderr
    assert "Traceback" not in done.stderr
    assert len(list(here.glob("run/seats/cell*"))) == len(parts("run"))
    (here / "slow").touch()
    finishes_whole(here)


ENDLESS = """
import evenhand

def plain(view):
    while view.banked[view.seat] > 90:
        pass
    return int(view.turn_total >= 20)

@evenhand.kernel
def compiled(view):
    while view.banked[view.seat] > 90:
        pass
    return int(view.turn_total >= 20)
"""
IMPATIENT = "import sim.interrupts as it; it.SILENT_SECONDS = 1; from evenhand.__main__ import main"


@pytest.mark.parametrize("bot", ["plain", "compiled"])
def test_an_endless_bot_is_named_and_ctrl_c_ends_it(here, bot):
    (here / "bots.py").write_text(ENDLESS)
    arguments = ["run", "pig", "--set", f"strategies=[hold,bots.py:{bot}]", "--out", "run"]
    command = [sys.executable, "-c", f"{IMPATIENT}; main()", *arguments, "--jobs", "1"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        named = next(line for line in process.stderr if "endless" in line)
        assert re.match(rf'In game \d+, the strategy "{bot}", in seat [12], has spent', named)
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == 130
    assert said.startswith("Interrupted. Finished games are kept in run.")
