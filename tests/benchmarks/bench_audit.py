"""A quick audit of Nobel Run, beside the first release's, in processor time."""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.commands import ROOT, cost_of, unpack_release
from tests.benchmarks.measure import judge, show

EDIT = ("--set", "cards.Postdoc.effort=3")


def seconds(source, *flags):
    """After a tiny audit, which may compile."""
    env = os.environ | {"PYTHONPATH": str(source)}
    audit = [sys.executable, "-m", "evenhand", "audit", "nobel_run", "--jobs", 1, *flags]
    cost_of([*audit, "--games", 100], env=env)
    return cost_of([*audit, "--effort", "quick"], env=env).cpu_seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(Path(folder)):
            return
        released = seconds(folder)
    show("the first release's quick audit", released, "seconds")
    judge("ours, with the bundled weights / that", seconds(ROOT) / released, at_most=2)
    judge("ours, on an edited sheet / that", seconds(ROOT, *EDIT) / released, at_most=3)
