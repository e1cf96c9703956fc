"""One recorded game of each game, so that a change to a rule or a strategy shows as a diff."""

import tempfile
from pathlib import Path

import evenhand

FOLDER = Path(__file__).parent


def play_through(game):
    with tempfile.TemporaryDirectory() as folder:
        return evenhand.replay(evenhand.run(game, games=1, out=folder), 0) + "\n"
