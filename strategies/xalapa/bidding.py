"""Atlacoya: how much to bid, and when a mistake tile is worth spending."""

from collections.abc import Sequence
from enum import IntEnum

from sim.engine import Record, Stream, below, kernel, option
from sim.engine.bits import count_bits, lowest_bit
from sim.xalapa.puzzle import MOST_CHALLENGES
from sim.xalapa.rules import Rules
from sim.xalapa.state import TAKE_MINUS, View

BLIND_RUN = 3  # the run that a bidder counts on when it cannot see the challenges
BOLD_EXTRA = 2
TIE = 1e-9  # between bids of equal worth, the lower is made however the sums are rounded


class Bidder(IntEnum):
    CAUTIOUS = 0
    BOLD = 1
    EXPECTED_VALUE = 2
    RANDOM = 3


def bidder_option(default: str) -> int:
    return option(default, "Atlacoya: how it bids.", choices=Bidder, tuned=True)


class Bids(Record):
    bidder: int = bidder_option("expected_value")
    always_bid: int = option(
        0,
        "Atlacoya: a bid to make every day instead, if not 0.",
        low=0,
        high=MOST_CHALLENGES,
        tuned=True,
    )
    hope: float = option(
        0.6,
        "Atlacoya: the chance it gives itself of meeting a challenge not met during the look.",
        low=0,
        high=1,
        mark="model",
        tuned=True,
    )
    tile_worth: float = option(
        4.0,
        "Atlacoya: the points that a mistake tile must save on day 1. It falls to 0 by the last.",
        low=0,
        high=1000,
        tuned=(0, 12),
    )


@kernel
def tile_price(view: View, rules: Rules, params: Bids) -> float:
    return params.tile_worth * (rules.days - view.day) / max(rules.days - 1, 1)


@kernel
def day_value(view: View, rules: Rules, params: Bids, bid: int, failed: int) -> float:
    """What a bid is worth with so many failures, if the tiles are then used well."""
    lost = -float(rules.minus[bid])
    if failed > view.tiles[view.seat]:
        return lost
    return max(lost, rules.plus[bid] - failed * tile_price(view, rules, params))


@kernel
def expected_value(view: View, rules: Rules, params: Bids, bid: int, unmet: int) -> float:
    """Each of the `unmet` challenges is met in the end with the chance `hope`."""
    value, ways = 0.0, 1.0
    for failed in range(unmet + 1):
        chance = ways * (1 - params.hope) ** failed * params.hope ** (unmet - failed)
        value += chance * day_value(view, rules, params, bid, failed)
        ways *= (unmet - failed) / (failed + 1)
    return value


@kernel
def bid_up_to(legal: Sequence[int], most: int) -> int:
    """The highest bid that is no more than `most`, or else the lowest."""
    chosen = legal[0]
    for bid in legal:
        if bid <= most:
            chosen = bid
    return chosen


@kernel(inline=False)
def choose_bid(
    view: View, legal: Sequence[int], rules: Rules, params: Bids, rng: Stream, failed: int
) -> int:
    """`failed` has the challenges that it had not met by the end of its look."""
    if view.puzzle.count == 0:
        failed = -1 << BLIND_RUN
    run = lowest_bit(failed)
    if params.always_bid:
        return bid_up_to(legal, params.always_bid)
    if params.bidder == Bidder.RANDOM:
        return legal[below(rng, len(legal))]
    if params.bidder != Bidder.EXPECTED_VALUE:
        return bid_up_to(legal, run + (BOLD_EXTRA if params.bidder == Bidder.BOLD else 0))
    chosen, best = legal[0], 0.0
    for bid in legal:
        value = expected_value(view, rules, params, bid, count_bits(failed & ((1 << bid) - 1)))
        if bid == legal[0] or value > best + TIE:
            chosen, best = bid, value
    return chosen


@kernel
def use_tiles(view: View, legal: Sequence[int], rules: Rules, params: Bids) -> int:
    """Cover every failure and take the plus points, unless the tiles are worth more than that."""
    bid, failed = view.bids[view.seat], count_bits(view.failed)
    pays = failed == 0 or day_value(view, rules, params, bid, failed) > -rules.minus[bid]
    return legal[0] if pays else TAKE_MINUS
