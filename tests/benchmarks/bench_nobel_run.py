"""Nobel Run on one core, beside plain Python, a priority list, and pyminion's Dominion."""

import functools
import itertools
import logging

from sim.nobel_run import GAME
from sim.nobel_run.rules import card_names
from tests.benchmarks.measure import judge, rates, show
from tests.nobel_run.plain_policy import Policy, play_game, ranked_cards
from tests.nobel_run.seating import BUNDLED, match, turns_in
from tests.tables import fixtures

GAMES = 8_000
PLAIN_GAMES = 150
DOMINION_GAMES = 60


@functools.cache
def warm_match(line_up):
    seated = match(line_up)
    seated.play(fixtures(1), 1)
    return seated


def play(line_up):
    return warm_match(line_up).play(fixtures(GAMES, detailed=False), 1)


def play_turns() -> int:
    """Play the default line-up for under a second, and return how many turns that was."""
    return turns_in(play(GAME.line_up))


def plain_games():
    """The same rules and choices, on new deals each time and with its memo of payments warm."""
    seated, cards, seeds = warm_match(GAME.line_up), ranked_cards(BUNDLED.rows), itertools.count()
    policies = [Policy(player.params, card_names(seated.rules), cards) for player in seated.players]

    def play_some():
        return len([play_game(cards, policies, next(seeds)) for _ in range(PLAIN_GAMES)])

    for _ in range(5):
        play_some()
    return play_some


def dominion_turns(players=4):
    """pyminion's own bots, with its logging switched off."""
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    kinds = (BigMoney, BigMoneySmithy) * (players // 2)
    bots = [kind(player_id=f"bot {number}") for number, kind in enumerate(kinds)]
    game = Game(bots, [base_set], kingdom_cards=[smithy], log_stdout=False)
    logging.disable(logging.INFO)
    turns = 0
    for _ in range(DOMINION_GAMES):
        game.play()
        turns += sum(bot.turns for bot in bots)
    logging.disable(logging.NOTSET)
    return turns


def games_of(line_up):
    warm_match(line_up)
    return lambda: len(play(line_up).results)


def main():
    compiled, plain = rates(games_of(GAME.line_up), plain_games(), repeats=5)
    show("the default line-up, compiled", compiled, "games a second")
    show("the same in plain Python", plain, "games a second")
    judge("compiled against plain Python", compiled / plain, at_least=50)

    listed, built_in = rates(games_of(("priority",) * 4), games_of(("all_rounder",) * 4), repeats=5)
    show("four priority lists", listed, "games a second")
    show("four all-rounders", built_in, "games a second")
    judge("a priority list against a built-in", listed / built_in, at_least=0.8)

    dominion_turns()
    ours, theirs = rates(play_turns, dominion_turns, repeats=5)
    show("Nobel Run", ours, "turns a second")
    show("pyminion's Dominion", theirs, "turns a second")
    judge("Nobel Run against pyminion", ours / theirs, at_least=50)
