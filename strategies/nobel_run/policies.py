"""The buy policies: one way of taking a turn, with different parameters."""

from collections.abc import Sequence

from sim.engine import kernel
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import View
from strategies.nobel_run.policy import follow
from strategies.nobel_run.style import Style


class Rush(Style):
    horizon = 0
    upkeep = 0.3
    thinning = 0.0
    credit = 0.5
    aggression = 0.0


class Engine(Style):
    building = 5.0
    publish_from = 9
    thinning = 0.5
    aggression = 0.0


class Thinner(Style):
    thinning = 3.0
    smallest_deck = 5
    aggression = 0.0


class Attacker(Style):
    thinning = 1.5
    smallest_deck = 6
    aggression = 1.3
    block_from = 7


class AllRounder(Style):
    """From a search for what wins most on the bundled sheet, eased so that games seldom stall."""

    horizon = 6
    upkeep = 1.4
    hoarding = 1.3
    thinning = 2.5
    smallest_deck = 5
    credit = 0.35
    aggression = 0.2
    block_from = 7
    money = 0.8
    effort = 1.7
    data = 3.0


@kernel
def rush(view: View, legal: Sequence[int], rules: Rules, params: Rush) -> int:
    """Takes papers and publishes from the start, and builds only when it can do neither."""
    return follow(view, legal, rules, params)


@kernel
def engine(view: View, legal: Sequence[int], rules: Rules, params: Engine) -> int:
    """Builds a strong deck until round `horizon`, and only then turns to prestige."""
    return follow(view, legal, rules, params)


@kernel
def thinner(view: View, legal: Sequence[int], rules: Rules, params: Thinner) -> int:
    """Publishes its weakest cards, so as to draw its best ones more often."""
    return follow(view, legal, rules, params)


@kernel
def attacker(view: View, legal: Sequence[int], rules: Rules, params: Attacker) -> int:
    """Buys attacks, blocks and smears, and uses them on the leader."""
    return follow(view, legal, rules, params)


@kernel
def all_rounder(view: View, legal: Sequence[int], rules: Rules, params: AllRounder) -> int:
    """Weighs building, thinning, papers and attacks by how near the end is."""
    return follow(view, legal, rules, params)
