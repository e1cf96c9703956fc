import os
import shutil
import subprocess

import distributed
import pytest

import evenhand
from tests.clusters import Cluster
from tests.conftest import COMMAND
from tests.docs import ROOT
from tests.runs import RIVALS, SLOW_STUDY, assert_same_rows, parts, wait_for, write_slow_study


@pytest.fixture
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    (started.folder / "strategies.py").write_text("raise SystemExit('a file of the user')")
    yield started
    started.close()


def start_slow_run(here, cluster):
    write_slow_study(here)
    command = [COMMAND, "run", SLOW_STUDY, "--out", "run", "--scheduler", cluster.address]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    cluster.processes.append(process)
    wait_for((here / "run/run.json").exists)
    (here / f"played.{process.pid}").unlink(missing_ok=True)  # left by the rehearsal, before that
    wait_for(lambda: len(parts("run")) > 1)
    return process


def test_the_same_rows_as_here_even_when_a_worker_is_lost(here, cluster):
    doomed = cluster.add_worker()
    evenhand.run(RIVALS, games=5003, out="there", scheduler=cluster.address)
    assert_same_rows("there", evenhand.run(RIVALS, games=5003, out="local", jobs=1))

    cluster.add_worker()
    running = start_slow_run(here, cluster)
    wait_for((here / f"played.{doomed.pid}").exists)
    doomed.kill()
    (here / "slow").unlink()
    assert running.wait(timeout=120) == 0, running.stderr.read()
    assert not (here / f"played.{running.pid}").exists()
    assert_same_rows("run", evenhand.run(SLOW_STUDY, out="unbroken", jobs=1))


def test_losing_the_scheduler_is_an_error_and_not_a_hang(here, cluster):
    cluster.add_worker()
    running = start_slow_run(here, cluster)
    cluster.scheduler.kill()
    _, said = running.communicate(timeout=60)
    assert running.returncode == 4
    assert "has gone away" in said
    assert "Run the same command again" in said
    assert "Traceback" not in said, said


def test_another_version_of_dask_is_named(cli, cluster, monkeypatch):
    def cannot_connect(*given, **named):
        raise TypeError("identity() got an unexpected keyword argument")

    theirs = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2031.1.0")
    monkeypatch.setattr(distributed, "Client", cannot_connect)
    done = cli("run", "pig", "--scheduler", cluster.address)
    assert done.returncode == 4
    assert f"Dask is 2031.1.0 here, and {theirs} on the scheduler" in done.stderr


def test_a_worker_with_other_code_is_refused(cli, here, cluster):
    shutil.copytree(ROOT / "sim", here / "other/sim")
    rules = here / "other/sim/pig/__init__.py"
    rules.write_text(rules.read_text().replace("last_roll == 1", "last_roll == 2"))
    cluster.add_worker(env={**os.environ, "PYTHONPATH": str(here / "other")})
    done = cli("run", "pig", "--scheduler", cluster.address, "--out", "run")
    assert done.returncode == 4
    assert "another version of the code" in done.stderr
    assert not (here / "run").exists()
