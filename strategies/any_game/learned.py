"""Learned play. Its network is in `sim.learning`, which is loaded only when it is asked for."""

from collections.abc import Callable

from sim.game import Game
from sim.strategy import ForAnyGame, Strategy


def build_learned(game: Game, find: Callable[[str], Strategy]) -> Callable[..., int]:
    from sim.learning.strategy import build

    return build(game)


LEARNED = ForAnyGame(build_learned, needs="legal", searches=False)
