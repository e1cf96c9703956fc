"""A quick audit and a rebalance of Nobel Run, beside the first release's audit."""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.commands import ROOT, cost_of, unpack_release
from tests.benchmarks.measure import judge, show

EDIT = ("--set", "cards.Postdoc.effort=4")


def seconds(source, *flags, command="audit"):
    """Of the processor, after a tiny run that may compile."""
    env = os.environ | {"PYTHONPATH": str(source)}
    words = [sys.executable, "-m", "evenhand", command, "nobel_run", "--jobs", 1, *flags]
    cost_of([*words, "--games", 100], env=env)
    return cost_of([*words, "--effort", "quick"], env=env).cpu_seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(Path(folder)):
            return
        released = seconds(folder)
    show("the first release's quick audit", released, "seconds")
    judge("ours, with the bundled weights / that", seconds(ROOT) / released, at_most=2)
    judge("ours, on an edited sheet / that", seconds(ROOT, *EDIT) / released, at_most=3)
    rebalancing = seconds(ROOT, "--out", "out", command="rebalance")
    judge("our rebalance / that", rebalancing / released, at_most=15)
