"""Big Money against Big Money with Smithy, as pyminion plays it and as we do."""

import functools
import logging
import random

import numpy as np

from tests.kit.examples import example_match
from tests.tables import fixtures


def pyminion_games(count, seed=1):
    """For each game: the Smithy player's share of the win, the rounds, and the two scores.

    Seats alternate, with the Smithy player second in the first game.
    """
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    random.seed(seed)
    money, drawer = BigMoney(), BigMoneySmithy()
    games = [
        Game(seats, [base_set], kingdom_cards=[smithy], random_order=False, log_stdout=False)
        for seats in ([money, drawer], [drawer, money])
    ]
    logging.disable(logging.INFO)
    try:
        rows = []
        for number in range(count):
            winners = games[number % 2].play().winners
            share = (drawer in winners) / len(winners)
            rounds = max(money.turns, drawer.turns)
            rows.append((share, rounds, drawer.get_victory_points(), money.get_victory_points()))
        return np.array(rows)
    finally:
        logging.disable(logging.NOTSET)


def our_games(count):
    """The same rows, from the deckbuilder example."""
    dealt = fixtures(count, detailed=False)
    dealt["line_up"][1::2, :2] = 1, 0
    results = _match().play(dealt, 1).results
    games, drawer = np.arange(count), 1 - np.arange(count) % 2
    share = results["won"][games, drawer] / results["winners"]
    scores = results["score"][games, drawer], results["score"][games, 1 - drawer]
    return np.column_stack([share, results["rounds"], *scores])


@functools.cache
def _match():
    return example_match("deckbuilder", "big_money", "big_money_smithy")
