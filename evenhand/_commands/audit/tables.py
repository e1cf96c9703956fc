"""Choosing how an audit makes its strong players."""

from evenhand._commands.audit.adapted import AdaptedPlay
from evenhand._commands.audit.learned import LearnedPlay
from evenhand._commands.audit.strong import StrongPlay
from sim.catalog import learns
from sim.learning import LEARNED
from sim.study import Study


def strong_play_for(study: Study, games: int, training: float | None = None) -> StrongPlay:
    """`training` is the part of the usual budget to spend. By default it goes with `games`."""
    game = study.game
    if game.strong_play == "learned" and learns(game, LEARNED) and not game.allows:
        return LearnedPlay(study, games, training)
    return AdaptedPlay(study, games)
