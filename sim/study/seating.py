"""Who sits where in each game.

A deal plays the distinct rotations of one order round the table. Successive deals go through the
other orders and line-ups, in a cycle that depends only on the labels and the number of players.
"""

import functools
import itertools
import math
from collections.abc import Iterator

import numpy as np

from sim.engine.loop import Fixture
from sim.engine.records import dtype_of
from sim.engine.streams import Stream, shuffle

LONGEST_FULL_CYCLE = 100_000  # games; past it, orders are sampled
SAMPLED_ORDERS = 1_000

Order = tuple[int, ...]


def _rotations(order: Order) -> list[Order]:
    return list(dict.fromkeys(order[-turn:] + order[:-turn] for turn in range(len(order))))


def _every_order(entries: Order, players: int) -> Iterator[Order]:
    each, spare = divmod(players, len(entries))
    for extra in itertools.combinations(entries, spare):
        yield from sorted(
            {
                min(_rotations(order))
                for order in set(itertools.permutations(entries * each + extra))
            }
        )


def _sampled_orders(entries: Order, players: int, stream: Stream) -> Iterator[Order]:
    """Random orders, each followed by its shifts along the list, so that all play equally often."""
    count = len(entries)
    for _ in range(SAMPLED_ORDERS):
        pool = list(range(count))
        shuffle(stream, pool, count)
        seated = [pool[seat % count] for seat in range(players)]
        shuffle(stream, seated, players)
        for shift in range(count):
            yield tuple(entries[(index + shift) % count] for index in seated)


def _deals(entries: Order, players: int, rotate: bool) -> list[list[Order]]:
    if not rotate:
        return [[tuple(entries[seat % len(entries)] for seat in range(players))]]
    stream = Stream()
    line_ups = math.comb(len(entries), players % len(entries))
    if line_ups * math.factorial(players) > LONGEST_FULL_CYCLE:
        return [_rotations(order) for order in _sampled_orders(entries, players, stream)]
    orders = list(_every_order(entries, players))
    places = list(range(len(orders)))
    shuffle(stream, places, len(places))  # so that part of a cycle favours nobody
    return [_rotations(orders[place]) for place in places]


class Schedule:
    """`entries` has, for each strategy that the study lists, the number of its label."""

    def __init__(self, entries: Order, players: int, rotate: bool) -> None:
        deals = _deals(entries, players, rotate)
        sizes = [len(games) for games in deals]
        self._line_ups = np.array([order for games in deals for order in games], np.int8)
        self._deal_of = np.repeat(np.arange(len(deals)), sizes)
        self._first_game = np.cumsum([0, *sizes])
        self.cycle_deals, self.cycle_games = len(deals), sum(sizes)

    def games_in(self, deals: int) -> int:
        """How many games the first `deals` deals have."""
        cycles, rest = divmod(deals, self.cycle_deals)
        return cycles * self.cycle_games + int(self._first_game[rest])

    def deals_in(self, games: int) -> int:
        """How many whole deals the first `games` games make."""
        cycles, rest = divmod(games, self.cycle_games)
        return cycles * self.cycle_deals + int(self._deal_of[rest])

    def fixtures(self, first: int, end: int, detail_deals: int) -> np.ndarray:
        cycles, rest = np.divmod(np.arange(first, end), self.cycle_games)
        fixtures = np.zeros(end - first, dtype_of(Fixture))
        fixtures["deal"] = cycles * self.cycle_deals + self._deal_of[rest]
        fixtures["detailed"] = fixtures["deal"] < detail_deals
        fixtures["line_up"][:, : self._line_ups.shape[1]] = self._line_ups[rest]
        return fixtures


schedule = functools.lru_cache(maxsize=64)(Schedule)
