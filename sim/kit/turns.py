"""The order of play: in turn, with elimination, or all at once."""

from typing import TYPE_CHECKING, Annotated

from sim.engine import Int16, kernel
from sim.engine.marks import BY_SEAT, SEAT, UNREAD
from sim.game import MOST_PLAYERS, BaseRules, BaseState
from sim.kit.zones import KINDS, Zone


class CardState(BaseState):
    """The base of a card game's state. Everyone sees each field that no mark hides.

    Attributes:
        out: Whether each seat has been eliminated.
        choices: Each seat's action, once `choose` has returned True.
    """

    seat: Annotated[int, SEAT]
    out: Annotated[list[bool], MOST_PLAYERS, BY_SEAT]
    has_chosen: Annotated[list[bool], MOST_PLAYERS, BY_SEAT, UNREAD]
    choices: Annotated[list[int], MOST_PLAYERS, BY_SEAT, UNREAD]
    box: Annotated[list[Int16], KINDS]  # the copies of each card that `start` brought out

    if TYPE_CHECKING:  # a view has the state's shape and this too, so the one type serves for both
        unseen: Zone


@kernel
def seats_in(state: CardState, rules: BaseRules) -> int:
    """How many seats have not been eliminated."""
    left = 0
    for seat in range(rules.players):
        left += not state.out[seat]
    return left


@kernel
def seat_after(state: CardState, rules: BaseRules, seat: int) -> int:
    """The next seat round the table that has not been eliminated."""
    for step in range(1, rules.players + 1):
        if not state.out[(seat + step) % rules.players]:
            return (seat + step) % rules.players
    raise ValueError("every seat is out, so none can play next: end the game first")


@kernel
def next_turn(state: CardState, rules: BaseRules) -> None:
    """Give the turn to the next seat that is in. A round begins when it passes the last seat."""
    following = seat_after(state, rules, state.seat)
    state.round += following <= state.seat
    state.seat = following


@kernel
def choose(state: CardState, rules: BaseRules, action: int) -> bool:
    """Keep the seat's action secret, and go on to the next seat. True once all have chosen.

    Then `state.choices` has each seat's action, and the turn is back with the first to choose.
    Change nothing else until then.
    """
    state.choices[state.seat], state.has_chosen[state.seat] = action, True
    state.seat = seat_after(state, rules, state.seat)
    if not state.has_chosen[state.seat]:
        return False
    for seat in range(rules.players):
        state.has_chosen[seat] = False
    return True
