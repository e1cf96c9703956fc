"""Strategies that play any game."""

from collections.abc import Sequence

from sim.engine import Stream, below, kernel
from strategies.any_game.search import SEARCH


@kernel
def random(legal: Sequence[int], rng: Stream) -> int:
    """Picks any legal action, each as likely."""
    return legal[below(rng, len(legal))]


STRATEGIES = {"random": random, "search": SEARCH}
