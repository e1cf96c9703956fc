"""The kit's deck-builder beside pyminion: the same rules, and the same buy rules for both bots."""

import numpy as np

from tests.benchmarks.measure import judge, rates, show
from tests.kit.dominion import our_games, pyminion_games

OUR_GAMES, THEIR_GAMES = 40_000, 400
REPEATS = 9


def main():
    our_games(2), pyminion_games(2)
    seen = []

    def theirs():
        seen.append(pyminion_games(THEIR_GAMES, seed=len(seen)))
        return THEIR_GAMES

    our_rate, their_rate = rates(lambda: len(our_games(OUR_GAMES)), theirs, repeats=REPEATS)
    show("the deckbuilder example", our_rate, "games a second")
    show("pyminion", their_rate, "games a second")
    judge("the example against pyminion", our_rate / their_rate, at_least=100)
    for name, rows in (("ours", our_games(OUR_GAMES)), ("pyminion's", np.concatenate(seen))):
        share, margin = rows[:, 0].mean(), 1.96 * rows[:, 0].std() / len(rows) ** 0.5
        print(f"  the Smithy player's win share, {name}: {share:.1%} ± {margin:.1%}")
