"""Strategies for Xalapa. Each plays the basic game and Atlacoya."""

from collections.abc import Sequence

from sim.engine import Stream, kernel
from sim.xalapa.exact import Search, best_placement, longest_run
from sim.xalapa.rules import Rules
from sim.xalapa.state import Phase, View, call_after
from strategies.xalapa.bidding import Bids, bidder_option, choose_bid, use_tiles
from strategies.xalapa.mind import Call, Mind, Thinking, call_step, must_think
from strategies.xalapa.searches import add_best_stones, climb, scatter, work_through

Actions = Sequence[int]


class Exact(Bids):
    bidder = bidder_option("cautious")
    hope = 0.0


class Aimless(Thinking):
    bidder = bidder_option("random")


class Human(Thinking):
    slip = 0.03


class Cautious(Human):
    bidder = bidder_option("cautious")
    tile_worth = 8.0


class Bold(Human):
    bidder = bidder_option("bold")
    tile_worth = 0.0


@kernel
def act(view: View, legal: Actions, rules: Rules, rng: Stream, params: Thinking, mind: Mind) -> int:
    """The answer of a solver that has done its thinking."""
    if view.phase == Phase.BID:
        return choose_bid(view, legal, rules, params, rng, mind.held_failures)
    if view.phase == Phase.THINK:
        return call_after(0 if params.call == Call.AT_ONCE else call_step(mind))
    if view.phase == Phase.PLACE:
        return mind.held
    return use_tiles(view, legal, rules, params)


@kernel
def exact(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Exact, memory: Search
) -> int:
    """Takes the least possible penalty, and in Atlacoya bids the longest possible run.

    It is a yardstick: it stands outside the clock, and never calls.
    """
    if view.phase == Phase.BID:
        return choose_bid(view, legal, rules, params, rng, -1 << longest_run(memory, view.puzzle))
    if view.phase == Phase.CHECK:
        return use_tiles(view, legal, rules, params)
    return best_placement(memory, view.puzzle)


@kernel
def random(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Aimless, memory: Mind
) -> int:
    """Scatters stones at random again and again, and holds the best scattering."""
    if must_think(memory, view, params, rng):
        scatter(memory)
    return act(view, legal, rules, rng, params, memory)


@kernel
def greedy(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Thinking, memory: Mind
) -> int:
    """Lays the pattern anywhere, then adds the most helpful stone for as long as any helps."""
    if must_think(memory, view, params, rng):
        add_best_stones(memory)
    return act(view, legal, rules, rng, params, memory)


@kernel
def local_search(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Thinking, memory: Mind
) -> int:
    """Makes one small change after another, and mostly keeps those that do no harm."""
    if must_think(memory, view, params, rng):
        climb(memory)
    return act(view, legal, rules, rng, params, memory)


@kernel
def human(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Human, memory: Mind
) -> int:
    """Starts from the pattern, takes the challenges one at a time, and sometimes slips."""
    if must_think(memory, view, params, rng):
        work_through(memory)
    return act(view, legal, rules, rng, params, memory)


@kernel
def cautious(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Cautious, memory: Mind
) -> int:
    """Solves like `human`. Bids only the run that it found in its look, and hoards its tiles."""
    return human(view, legal, rules, rng, params, memory)


@kernel
def bold(view: View, legal: Actions, rules: Rules, rng: Stream, params: Bold, memory: Mind) -> int:
    """Solves like `human`. Bids two more than the run that it found, and spends tiles freely."""
    return human(view, legal, rules, rng, params, memory)


@kernel
def expected_value(
    view: View, legal: Actions, rules: Rules, rng: Stream, params: Human, memory: Mind
) -> int:
    """Solves like `human`. Makes the bid worth most on average, and spends tiles when it pays."""
    return human(view, legal, rules, rng, params, memory)


STRATEGIES = {
    strategy.__name__: strategy
    for strategy in (exact, human, local_search, greedy, random, cautious, bold, expected_value)
}
