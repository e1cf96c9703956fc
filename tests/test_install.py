"""A wheel, installed read-only, and used from a folder whose files share our packages' names."""

import json
import os
import subprocess
import sys

import pytest

from sim.catalog import game_names
from tests.docs import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site"]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    paths = list((folder / "site").rglob("*"))
    for path in paths:
        path.chmod(0o555)
    yield folder / "site"
    assert set((folder / "site").rglob("*")) == set(paths), "something was written to the install"
    for path in paths:
        path.chmod(0o755)


def test_the_wheels_own_packages_are_the_ones_in_use(site, here):
    script = "import sim, configs; print(sim.__file__, configs.FOLDER)"
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.count(str(site)) == 2


@pytest.mark.parametrize("game", game_names())
def test_an_audit_from_the_wheel(game, site, here):
    for name in ("strategies.py", "sim.py", "reports/__init__.py", "configs/__init__.py"):
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).write_text("raise SystemExit('a file of the user was imported')")
    audit = [site / "bin/evenhand", "audit", game, "--games", "24", "--out", "audit", "--json"]
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(audit, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(finding["text"] for finding in json.loads(done.stdout)["findings"])
    assert "<svg" in (here / "audit/report.html").read_text(encoding="utf-8")
