import itertools
from collections import Counter

import pytest

from sim.study.seating import Schedule


def cycle(entries, players, rotate=True):
    schedule = Schedule(tuple(entries), players, rotate)
    games = schedule.fixtures(0, schedule.cycle_games, 0)
    return [(int(game["deal"]), tuple(game["line_up"][:players].tolist())) for game in games]


@pytest.mark.parametrize(
    ("labels", "players"), [*itertools.product([1, 2, 3, 4, 6], [1, 2, 3, 4, 6]), (3, 8), (9, 8)]
)
def test_each_strategy_sits_equally_often_in_each_seat(labels, players):
    games = cycle(range(labels), players)
    held = Counter(pair for _, order in games for pair in enumerate(order))
    assert len(held) == labels * players
    assert len(set(held.values())) == 1
    assert len(set(games)) == len(games), "a deal is replayed with the same line-up"


@pytest.mark.parametrize("entries", [(0, 1, 2, 3), (0, 0, 1, 1), (0, 1, 1, 1)])
def test_a_cycle_plays_every_order_once(entries):
    orders = [order for _, order in cycle(entries, 4)]
    assert sorted(orders) == sorted(set(itertools.permutations(entries)))


def test_a_deal_is_the_rotations_of_one_order():
    for _, games in itertools.groupby(cycle(range(2), 4), key=lambda game: game[0]):
        orders = [order for _, order in games]
        assert set(orders) == {orders[0][turn:] + orders[0][:turn] for turn in range(4)}


def test_fixed_seats_repeat_the_list():
    assert cycle([0, 1], 5, rotate=False) == [(0, (0, 1, 0, 1, 0))]


def test_counts_of_games_and_deals_agree_with_the_games():
    schedule = Schedule((0, 1), 4, True)  # deals of four games and of two
    deals = schedule.fixtures(0, 40, 0)["deal"].tolist()
    for deal in range(10):
        assert schedule.games_in(deal) == deals.index(deal)
    assert [schedule.deals_in(games) for games in range(40)] == deals
