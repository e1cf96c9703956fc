"""The sand timer. No clock is read: each seat's speed turns its steps of thought into seconds."""

from sim.engine import kernel
from sim.xalapa.rules import Rules
from sim.xalapa.state import Seat, State

ROUNDING = 1e-6  # so that steps turned into seconds and back lose nothing


@kernel
def steps_in(seconds: float, player: Seat) -> int:
    return int(seconds * player.speed + ROUNDING)


@kernel
def run_timer(state: State, rules: Rules) -> None:
    """The first call turns the timer. Each seat stops when it calls, or when the sand runs out."""
    first_call = float(rules.day_seconds)
    for seat in range(rules.players):
        first_call = min(first_call, state.seats[seat].today.call / state.seats[seat].speed)
    end = min(first_call + rules.timer_seconds, float(rules.day_seconds))
    for seat in range(rules.players):
        player = state.seats[seat]
        player.today.steps = min(player.today.call, steps_in(end, player))
        player.today.turned_timer = player.today.call <= steps_in(first_call, player)
