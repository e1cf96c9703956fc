"""What Xalapa says about its parts. A placement is any set of squares, and is not declared."""

from sim.declared import Action, Assignment, Lever, Part
from sim.engine import kernel
from sim.xalapa.puzzle import MOST_CHALLENGES
from sim.xalapa.rules import Rules
from sim.xalapa.state import COVER, NEVER, TAKE_MINUS, TAKE_PLUS, Phase, State, call_after


@kernel
def give_board(state: State, rules: Rules, seat: int, board: int) -> None:
    state.seats[seat].board = board


@kernel
def board_of(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].board


BOARD = Assignment("board", "boards", give=give_board, of=board_of)

_BID = Part("challenges", range(1, MOST_CHALLENGES + 1), step=1)
_STEPS = Part("steps", range(NEVER + 1), step=-1)
ACTIONS = (
    Action("bid", 0, "bids {challenges}", [_BID], phases=[Phase.BID]),
    Action("call", call_after(0), "calls after {steps} steps", [_STEPS], phases=[Phase.THINK]),
    Action("cover", COVER, "covers a failed challenge", phases=[Phase.CHECK]),
    Action("take_plus", TAKE_PLUS, "takes the plus points", phases=[Phase.CHECK]),
    Action("take_minus", TAKE_MINUS, "takes the minus points", phases=[Phase.CHECK]),
)

LEVERS = (
    Lever("timer_seconds", 10, 90),
    Lever("stone_penalty", 0, 3),
    *(Lever(rule, defines_game=True) for rule in ("days", "stones")),
)
