"""The parts of a strategy. Those that begin `spy` play the spy, and the others play an agent."""

import functools
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from sim.engine import Record, option
from sim.game import Setup
from sim.spyfall.options import FIRST_TOPIC, TOPIC_SLOTS, Rules
from sim.spyfall.sheets import MOST_LOCATIONS
from strategies.spyfall.likelihoods import topic_chances, topic_odds, vague_odds

ByTopic = Annotated[list[float], TOPIC_SLOTS]
ByLocation = Annotated[list[float], MOST_LOCATIONS]
NEVER_SURE = 2.0  # a chance that cannot be reached


class Say(IntEnum):
    VAGUE = 0
    RANDOM = 1
    MEASURED = 2  # the most telling idea that suits the location, up to `telling`


class Ask(IntEnum):
    ANYONE = 0
    SUSPECT = 1  # as often as the rule `aim` says; for a spy, whoever others suspect


class Accuse(IntEnum):
    NEVER = 0
    THRESHOLD = 1  # when its suspicion passes `suspicion`
    CLOCK = 2  # in the last `last_seconds`
    BANDWAGON = 3  # when others point at someone, or else as THRESHOLD
    BAYESIAN = 4  # when the points at stake make it pay
    WASTE = 5  # at once if nobody has; then it speaks plainly, and accuses as BAYESIAN


class Vote(IntEnum):
    RANDOM = 0  # no to every accusation, and any name at the end
    OWN = 1  # by what it has heard, whatever others say
    FOLLOW = 2  # with the crowd
    BAYESIAN = 3  # by the talk, others' opinions and the points at stake


class SpyAccuse(IntEnum):
    NEVER = 0
    FRAME = 1  # as soon as an agent is under suspicion, or in the last `spy_last_seconds`


class SpyVote(IntEnum):
    RANDOM = 0
    STEER = 1  # yes to every accusation, and names whoever others suspect


class SpyGuess(IntEnum):
    NEVER = 0
    CONFIDENT = 1


_agents = functools.partial(option, tuned=True, side="agents")
_spy = functools.partial(option, tuned=True, side="spy")
_SHARE: dict[str, Any] = {"low": 0, "high": 1}
_SECONDS: dict[str, Any] = {"low": 0, "high": 3600, "tuned": (0, 480)}


class Parts(Record):
    """Three parts are never tuned, for a side would then gain only by a flaw in the other's model.

    Listeners always assume `measured` talk, and a spy at a settled table knows how telling it is.
    """

    say: int = option("measured", "What an agent says.", choices=Say)
    telling: float = _agents(
        0.4, "The most locations, as a share, that its remark may rule out.", **_SHARE
    )
    wariness: float = _agents(
        0.2,
        "How often it expects the spy to be vague where an agent would not.",
        low=0,
        high=0.99,
        tuned=(0, 0.8),
    )
    ask: int = _agents("suspect", "Whom an agent asks.", choices=Ask)
    accuse: int = _agents("bayesian", "When an agent accuses its chief suspect.", choices=Accuse)
    suspicion: float = _agents(
        0.8, "How sure a `threshold` or `bandwagon` accuser must be.", **_SHARE
    )
    last_seconds: int = _agents(60, "When a `clock` accuser acts.", **_SECONDS)
    plainly: float = _agents(
        1.0, "The `telling` of a `waste` accuser after that accusation.", **_SHARE
    )
    hope: float = _agents(
        0.7, "The chance that a `bayesian` gives the agents if play goes on.", **_SHARE
    )
    vote: int = _agents("bayesian", "How an agent votes.", choices=Vote)
    trust: float = _agents(
        2.0,
        "How much likelier a suspect seems for each player who names them.",
        low=1,
        high=100,
        tuned=(1, 6),
    )

    spy_say: int = option("measured", "What the spy says.", choices=Say)
    spy_telling: float = option(
        None,
        "The `telling` that the spy expects and keeps to. By default, that of its agent.",
        **_SHARE,
    )
    spy_caution: float = _spy(
        0.75, "How sure the spy must be that a topic suits, to use it.", **_SHARE
    )
    spy_ask: int = _spy("suspect", "Whom the spy asks.", choices=Ask)
    spy_accuse: int = _spy("never", "When the spy accuses.", choices=SpyAccuse)
    spy_last_seconds: int = _spy(60, "When a spy who frames stops waiting.", **_SECONDS)
    spy_vote: int = _spy("steer", "How the spy votes.", choices=SpyVote)
    spy_guess: int = _spy("confident", "When the spy guesses.", choices=SpyGuess)
    spy_confidence: float = _spy(0.6, "How sure a `confident` spy must be.", **_SHARE)

    sure_enough: Annotated[list[float], 2]  # for a `bayesian`, before and after a guess is barred
    odds: Annotated[list[ByTopic], MOST_LOCATIONS]  # that a topic's speaker is the spy
    vague_odds: Annotated[list[ByTopic], MOST_LOCATIONS]  # the same, by the topics used so far
    chances: Annotated[list[ByLocation], TOPIC_SLOTS]  # of hearing a topic from an agent

    def prepare(self, setup: Setup) -> None:
        rules, expected = setup.rules, self._telling_expected()
        if self.spy_telling is None:
            self.spy_telling = expected
        self.sure_enough = [
            break_even(rules, self.hope, escape)
            for escape in (rules.points_guess_right, rules.points_timeout_missed)
        ]
        odds = topic_odds(rules, expected, self.wariness).T
        _fill(self.odds, np.pad(odds, ((0, 0), (FIRST_TOPIC, 0)), constant_values=1))
        _fill(self.vague_odds, vague_odds(rules, expected, self.wariness).T)
        _fill(self.chances[FIRST_TOPIC:], topic_chances(rules, self.spy_telling))

    def _telling_expected(self) -> float:
        """How telling it takes other agents to be: as telling as itself."""
        if self.say == Say.VAGUE:
            return 0.0
        return self.plainly if self.accuse == Accuse.WASTE else self.telling


def break_even(rules: Rules, hope: float, escape: int) -> float:
    """How sure an agent must be for a conviction now to be worth more than playing on.

    It counts its own points, less the spy's spread over all its rivals for the game. If play goes
    on, the agents win with the chance `hope`, and otherwise the spy scores `escape`.
    """
    rivals = rules.players - 1
    right, wrong = rules.points_accused_spy, -rules.points_accused_innocent / rivals
    later = hope * rules.points_timeout_caught - (1 - hope) * escape / rivals
    return (later - wrong) / (right - wrong) if right > wrong else NEVER_SURE


def _fill(table: list[list[float]], values: np.ndarray) -> None:
    for row, given in zip(table, values.tolist(), strict=False):
        row[: len(given)] = given
