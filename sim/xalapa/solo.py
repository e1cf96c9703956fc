"""A game for one is won by coming close to the best total that was possible."""

from sim.engine import kernel
from sim.xalapa.dealing import pose
from sim.xalapa.exact import best_placement
from sim.xalapa.puzzle import penalty
from sim.xalapa.rules import Rules, Variant
from sim.xalapa.state import Solo, State

HOPELESS = -1_000_000


@kernel
def least_penalty(solo: Solo) -> int:
    return penalty(solo.puzzle, best_placement(solo.search, solo.puzzle))


@kernel
def add_best_day(state: State, rules: Rules) -> None:
    solo = state.solo
    pose(solo.puzzle, state, rules, 0)
    if rules.variant == Variant.ATLACOYA:
        add_best_bid(solo, rules)
    else:
        solo.best[0] += least_penalty(solo)


@kernel
def add_best_bid(solo: Solo, rules: Rules) -> None:
    """A tile spent today is lost to later days, so keep the best total for each number spent."""
    for bid in range(1, rules.challenge_count + 1):
        solo.puzzle.count = bid
        solo.tiles_needed[bid] = least_penalty(solo)
    for tiles in range(rules.mistake_tiles, -1, -1):
        best = HOPELESS
        for bid in range(1, rules.challenge_count + 1):
            if rules.may_bid[bid]:
                best = max(best, solo.best[tiles] - rules.minus[bid])
                if solo.tiles_needed[bid] <= tiles:
                    best = max(best, solo.best[tiles - solo.tiles_needed[bid]] + rules.plus[bid])
        solo.best[tiles] = best


@kernel
def best_total(state: State, rules: Rules) -> int:
    if rules.variant == Variant.ATLACOYA:
        return rules.start_points + state.solo.best[rules.mistake_tiles]
    return state.solo.best[0]
