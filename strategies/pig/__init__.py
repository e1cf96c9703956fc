"""Strategies for Pig."""

from sim.engine import Record, kernel, option
from sim.pig import HOLD, ROLL, Rules, View


class Hold(Record):
    at: int = option(20, "The turn total at which it holds.", low=1, high=100, tuned=(5, 45))


@kernel
def hold(view: View, rules: Rules, params: Hold) -> int:
    """Rolls until the turn is worth `at`, or enough to win."""
    would_win = view.banked[view.seat] + view.turn_total >= rules.goal
    return HOLD if would_win or view.turn_total >= params.at else ROLL


STRATEGIES = {"hold": hold}
