"""A read-only install, used from a folder whose files share our packages' names."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sim.catalog import game_names
from sim.learning.weights import weights_in
from tests.docs import ROOT


def wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    install += ["--target", folder / "site", request.param(folder)]
    subprocess.run(install, check=True, capture_output=True)
    paths = list((folder / "site").rglob("*"))
    for path in paths:
        path.chmod(0o555)
    yield folder / "site"
    assert set((folder / "site").rglob("*")) == set(paths), "something was written to the install"
    for path in paths:
        path.chmod(0o755)


def output(site, *command):
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def installed(site, here):
    """Run the installed command, and give its JSON."""
    for name in ("strategies.py", "sim.py", "reports/__init__.py", "configs/__init__.py"):
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).write_text("raise SystemExit('a file of the user was imported')")
    return lambda line: json.loads(output(site, site / "bin/evenhand", *line.split(), "--json"))


def test_its_own_packages_and_weights_are_the_ones_in_use(site, here):
    script = """
import configs, sim.nobel_run
print(sim.__file__, configs.FOLDER, *sim.nobel_run.GAME.weights, sep="\\n")
"""
    paths = list(map(Path, output(site, sys.executable, "-c", script).splitlines()))
    assert all(path.is_relative_to(site) for path in paths)
    weights = {path.name: path.read_bytes() for path in paths[2:]}
    ours = ROOT.glob("configs/nobel_run/*.weights")
    assert weights and weights == {path.name: path.read_bytes() for path in ours}


@pytest.mark.parametrize("game", game_names())
def test_audit(game, installed, here):
    found = installed(f"audit {game} --games 24 --out audit")
    assert all(finding["text"] for finding in found["findings"])
    assert "<svg" in (here / "audit/report.html").read_text(encoding="utf-8")


def test_new(installed, here):
    installed("new draft mine")
    for name in ("game.py", "cards.csv"):
        example = ROOT / "evenhand/_examples/draft" / name
        assert (here / "mine" / name).read_bytes() == example.read_bytes()


def test_train(installed, here):
    trained = installed("train pig --games 50 --out pig.weights --jobs 1")
    assert trained["games"] == weights_in((here / "pig.weights").read_bytes()).games >= 50


def test_rebalance(installed, here):
    study, *_ = installed("rebalance pig --games 24 --out rebalanced")["files"]
    assert tomllib.loads((here / study).read_text(encoding="utf-8"))["game"] == "pig"
    assert "<svg" in (here / "rebalanced/report.html").read_text(encoding="utf-8")
