import os
import subprocess
import sys

import pytest
import typer

import evenhand
from evenhand._cli.commands import app
from tests.conftest import COMMAND

HEAVY = {"numpy", "numba", "polars", "pandas", "scipy", "matplotlib", "joblib", "optuna"}


def imported_by(code):
    script = (
        f"import atexit, sys\natexit.register(lambda: print(*sys.modules, file=sys.stderr))\n{code}"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def command(*arguments):
    return f"sys.argv[1:] = {list(arguments)}\nfrom evenhand.__main__ import main\nmain()"


@pytest.mark.parametrize("code", ["import evenhand", command("--help"), command("--version")])
def test_nothing_heavy_is_imported(code):
    assert imported_by(code) & HEAVY == set()


def test_a_small_run_starts_no_workers(here):
    evenhand.run("pig", games=1)
    modules = imported_by(command("run", "pig", "--games", "1000"))
    assert modules & {"joblib", "pandas", "matplotlib", "scipy.stats"} == set()


@pytest.mark.parametrize("name", typer.main.get_group(app).commands)
def test_every_commands_help_has_an_example(name, cli):
    assert f"Example: evenhand {name}" in cli(name, "--help").stdout


def test_every_public_name_exists_and_is_documented():
    offered = {name: getattr(evenhand, name) for name in evenhand.__all__}
    assert [name for name, it in offered.items() if callable(it) and not it.__doc__] == []


def test_shell_completion():
    asked = {"_EVENHAND_COMPLETE": "complete_bash", "COMP_WORDS": "evenhand tou", "COMP_CWORD": "1"}
    done = subprocess.run([COMMAND], env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout.split() == ["tournament"]


def test_a_cache_that_cannot_be_written_only_costs_time(here):
    (here / "file").touch()
    unwritable = os.environ | {"EVENHAND_CACHE_DIR": str(here / "file/cache")}
    done = subprocess.run(
        [COMMAND, "run", "pig", "--games", "10"], env=unwritable, capture_output=True
    )
    assert done.returncode == 0
