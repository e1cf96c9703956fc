"""All that there is to know about a game, and the part of it that one seat is shown."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, Int32, Record, Stream, copy, kernel
from sim.game import MOST_PLAYERS, BaseState
from sim.spyfall.options import TOPIC_SLOTS, Rules
from sim.spyfall.sheets import MOST_LOCATIONS, MOST_TOPICS, ROLE_COLUMNS

NOBODY = UNKNOWN = -1
WAIT, STOP_TO_ACCUSE, STOP_TO_GUESS = 0, 1, 2
NO, YES = 0, 1


class Phase(IntEnum):
    """What is being decided, and so what an action means."""

    ASK = 0  # the seat to ask
    QUESTION = 1  # a topic that has come to mind, or VAGUE
    ANSWER = 2  # the same
    PAUSE = 3  # WAIT, STOP_TO_ACCUSE or STOP_TO_GUESS
    ACCUSE = 4  # the seat to accuse
    AGREE = 5  # YES or NO, to the accusation
    GUESS = 6  # a location
    DISCUSS = 7  # the seat to name as a suspect
    VOTE = 8  # the seat to name as the spy


class Ending(IntEnum):
    """How a round ended. The spy wins the first three, and the agents the rest."""

    TIMEOUT_MISSED = 0
    GUESS_RIGHT = 1
    ACCUSED_INNOCENT = 2
    TIMEOUT_CAUGHT = 3
    GUESS_WRONG = 4
    ACCUSED_SPY = 5


class Remark(Record):
    """A question or an answer, as one seat took it."""

    topic: Int16  # UNHEARD if the seat missed it, or has been shown it already
    speaker: Int8
    repeated: bool  # its topic had been used in this round


class Summary(Record):
    """A round that has ended, and so has been revealed."""

    location: Int8
    dealer: Int8
    spy: Int8
    accuser: Int8  # whose accusation stopped the clock for good, or NOBODY
    ending: Int8
    accusations: Int8  # made while the clock ran
    seconds: Int16
    exchanges: Int16
    points: Annotated[list[Int8], MOST_PLAYERS]


class Public(Record):
    """What everyone at the table knows. A list of seats holds NOBODY where nothing has happened."""

    phase: int
    dealer: Int8
    asker: Int8
    answerer: Int8  # until the asker has chosen, whoever may not be asked straight back
    accuser: Int8  # of the accusation being voted on
    accused: Int8
    guess_barred: bool
    seconds_left: Int16
    topics_used: Int32  # how many different ones, in this round
    suspects: Annotated[list[Int8], MOST_PLAYERS]  # whom each last accused, agreed on or named
    accusations: Annotated[list[Int8], MOST_PLAYERS]  # whom each has accused in this round
    objectors: Annotated[list[Int8], MOST_PLAYERS]  # who voted down each one's accusation
    votes: Annotated[list[Int8], MOST_PLAYERS]  # in the last vote, so far
    scores: Annotated[list[Int16], MOST_PLAYERS]
    played: Annotated[list[bool], MOST_LOCATIONS]  # the locations of earlier rounds
    last_round: Summary


class View(Public):
    """What everyone at the table knows, and one seat's own card.

    Attributes:
        location: UNKNOWN to the spy.
        role: UNKNOWN to the spy, who has none.
        heard: A question and an answer, new since the seat last acted.
    """

    seat: int
    round: int
    is_spy: bool
    location: int
    role: int
    heard: Annotated[list[Remark], 2]


class Player(Record):
    role: int
    heard: Annotated[list[Remark], 2]


class State(BaseState, Public):
    deal: int
    has_given_location: bool  # by the study
    given_location: int
    location: int
    spy: int
    players: Annotated[list[Player], MOST_PLAYERS]
    exchanges: int
    accusations_made: int  # while the clock ran
    turns_taken: int  # in this pause, discussion or vote
    pause_order: Annotated[list[Int8], MOST_PLAYERS]
    role_cards: Annotated[list[Int8], len(ROLE_COLUMNS)]
    ideas: Annotated[list[Int16], MOST_TOPICS]  # every topic; the first few have come to mind
    used: Annotated[list[bool], TOPIC_SLOTS]
    thoughts: Stream
    ears: Stream
    clock: Stream
    turns: Stream


@kernel
def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    if view.round != state.round:  # the seat's view is kept, and most of it lasts a round
        observe_deal(state, seat, view)
    view.phase, view.seconds_left = state.phase, state.seconds_left
    view.topics_used = state.topics_used
    view.asker, view.answerer = state.asker, state.answerer
    view.accuser, view.accused, view.guess_barred = state.accuser, state.accused, state.guess_barred
    copy(view.heard, state.players[seat].heard)
    copy(view.suspects, state.suspects)
    copy(view.accusations, state.accusations)
    copy(view.objectors, state.objectors)
    copy(view.votes, state.votes)


@kernel
def observe_deal(state: State, seat: int, view: View) -> None:
    view.seat, view.round, view.dealer = seat, state.round, state.dealer
    view.is_spy, view.role = seat == state.spy, state.players[seat].role
    view.location = UNKNOWN if view.is_spy else state.location
    copy(view.scores, state.scores)
    copy(view.played, state.played)
    copy(view.last_round, state.last_round)
