"""Strategies that play any game."""

from collections.abc import Sequence

from sim.engine import Stream, below, kernel
from strategies.any_game.learned import LEARNED
from strategies.any_game.search import SEARCH
from strategies.any_game.tree_search import TREE_SEARCH


@kernel
def random(legal: Sequence[int], rng: Stream) -> int:
    """Picks any legal action, each as likely."""
    return legal[below(rng, len(legal))]


STRATEGIES = {"random": random, "search": SEARCH, "tree_search": TREE_SEARCH, "learned": LEARNED}
