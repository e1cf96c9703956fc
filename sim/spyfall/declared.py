"""What Spyfall says about its parts. Its sides and its location last a round."""

from sim.declared import SEAT, Action, Assignment, Lever, Part, Sides
from sim.engine import kernel
from sim.spyfall.options import Rules
from sim.spyfall.rounds import spy_wins
from sim.spyfall.state import NO, STOP_TO_ACCUSE, STOP_TO_GUESS, WAIT, YES, Phase, State

SPY, AGENTS = 0, 1


@kernel
def side_in_last_round(state: State, rules: Rules, seat: int) -> int:
    return SPY if seat == state.last_round.spy else AGENTS


@kernel
def won_last_round(state: State, rules: Rules, seat: int) -> bool:
    return (seat == state.last_round.spy) == spy_wins(state.last_round.ending)


@kernel
def last_location(state: State, rules: Rules, seat: int) -> int:
    return state.last_round.location


@kernel
def give_location(state: State, rules: Rules, seat: int, location: int) -> None:
    state.has_given_location, state.given_location = True, location


SIDES = Sides(("spy", "agents"), side_in_last_round, wins_round=won_last_round)
LOCATION = Assignment(
    "location", "locations", give=give_location, of=last_location, to="table", each_round=True
)

_PLAYER, _TOPIC = Part("player", SEAT, step=1), Part("topic", "topics", step=1)
_LOCATION = Part("location", "locations", step=1)
ACTIONS = (
    Action("ask", 0, "turns to {player}", [_PLAYER], phases=[Phase.ASK]),
    Action("question", 0, "asks about {topic}", [_TOPIC], phases=[Phase.QUESTION]),
    Action("answer", 0, "answers about {topic}", [_TOPIC], phases=[Phase.ANSWER]),
    Action("wait", WAIT, "waits", phases=[Phase.PAUSE]),
    Action("stop_to_accuse", STOP_TO_ACCUSE, "stops the clock to accuse", phases=[Phase.PAUSE]),
    Action("stop_to_guess", STOP_TO_GUESS, "stops the clock to guess", phases=[Phase.PAUSE]),
    Action("accuse", 0, "accuses {player}", [_PLAYER], phases=[Phase.ACCUSE]),
    Action("object", NO, "votes no", phases=[Phase.AGREE]),
    Action("agree", YES, "votes yes", phases=[Phase.AGREE]),
    Action("guess", 0, "guesses {location}", [_LOCATION], phases=[Phase.GUESS]),
    Action("suspect", 0, "suspects {player}", [_PLAYER], phases=[Phase.DISCUSS]),
    Action("vote", 0, "votes for {player}", [_PLAYER], phases=[Phase.VOTE]),
)

LEVERS = (Lever("minutes", 4, 12), Lever("rounds", defines_game=True))
