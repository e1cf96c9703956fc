import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from evenhand.__main__ import GC_THRESHOLD

# As the command does for itself. The older generations are collected sooner than there, for this
# process lives long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(GC_THRESHOLD, 2, 2)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

COMMAND = str(Path(sys.executable).with_name("evenhand"))


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Work in an empty folder, as a user would."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here, capsys, monkeypatch):
    """Run the command in this process, which is quick. Gives .returncode, .stdout and .stderr."""
    from evenhand._cli.main import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["evenhand", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        return subprocess.CompletedProcess(arguments, stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def no_training(monkeypatch):
    """Audits play the game's own bots as they are written, which is quick."""
    from tests.audit.examining import AsWritten

    chooser = "evenhand._commands.audit.auditor.strong_play_for"
    monkeypatch.setattr(chooser, lambda study, *_: AsWritten(study))
