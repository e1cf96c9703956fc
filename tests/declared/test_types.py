import subprocess
import sys

import pytest

from tests.declared.making import guilds
from tests.docs import ROOT

SLIPS = {
    "def score(state: State, rules: Rules, seat: int)": "def score(state: State, seat: int)",
    "def observe(state: State, rules: Rules, seat: int, view: View)": (
        "def observe(state: State, rules: Rules, view: View, seat: int)"
    ),
    "def start(state: State, rules: Rules": "def start(rules: Rules, state: State",
}


@pytest.mark.slow
def test_mypy_accepts_a_game_and_catches_each_wrong_hook(here):
    def errors(edits):
        command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent"]
        done = subprocess.run(
            [*command, guilds(here, edits)], capture_output=True, text=True, cwd=ROOT
        )
        return [line for line in done.stdout.splitlines() if ": error:" in line]

    assert errors({"GAME =": "GAME: eh.Game ="}) == errors({}) == []
    for right, wrong in SLIPS.items():
        assert any('"Game"' in line for line in errors({right: wrong})), wrong
