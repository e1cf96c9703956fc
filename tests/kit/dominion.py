"""Big Money against Big Money with Smithy, as pyminion plays it."""

import logging
import random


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
        return rows
    finally:
        logging.disable(logging.NOTSET)
