"""Record the playthroughs again, after a change that was meant."""

from sim.catalog import game_names
from tests.playthroughs import FOLDER, play_through

for game in game_names():
    (FOLDER / f"{game}.txt").write_text(play_through(game), encoding="utf-8")
