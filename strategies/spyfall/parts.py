"""The parts of a strategy. Those that begin `spy` play the spy, and the others play an agent."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Record, option
from sim.game import Setup
from sim.spyfall.options import TOPIC_SLOTS
from sim.spyfall.sheets import MOST_LOCATIONS
from strategies.spyfall.likelihoods import likelihoods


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
    WASTE = 5  # at once if nobody has; it speaks plainly if that bars the guess; then as BAYESIAN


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


def _share(default: float, doc: str) -> float:
    return option(default, doc, low=0, high=1)


class Parts(Record):
    say: int = option("measured", "What an agent says.", choices=Say)
    telling: float = _share(0.5, "The most locations, as a share, that its remark may rule out.")
    ask: int = option("suspect", "Whom an agent asks.", choices=Ask)
    accuse: int = option("bayesian", "When an agent accuses its chief suspect.", choices=Accuse)
    suspicion: float = _share(0.8, "How sure a `threshold` or `bandwagon` accuser must be.")
    last_seconds: int = option(60, "When a `clock` accuser acts.", low=0, high=3600)
    hope: float = _share(0.8, "The chance that a `bayesian` gives the agents if play goes on.")
    vote: int = option("bayesian", "How an agent votes.", choices=Vote)
    trust: float = option(
        3.0, "How much likelier a suspect seems for each player who names them.", low=1, high=100
    )

    spy_say: int = option("measured", "What the spy says.", choices=Say)
    spy_caution: float = _share(0.7, "How sure the spy must be that a topic suits, to use it.")
    spy_ask: int = option("suspect", "Whom the spy asks.", choices=Ask)
    spy_accuse: int = option("never", "When the spy accuses.", choices=SpyAccuse)
    spy_last_seconds: int = option(60, "When a spy who frames stops waiting.", low=0, high=3600)
    spy_vote: int = option("steer", "How the spy votes.", choices=SpyVote)
    spy_guess: int = option("confident", "When the spy guesses.", choices=SpyGuess)
    spy_confidence: float = _share(0.6, "How sure a `confident` spy must be.")

    # The chance of hearing a topic from an agent, by [topic][location].
    from_agent: Annotated[list[Annotated[list[float], MOST_LOCATIONS]], TOPIC_SLOTS]
    # How many times likelier it is from the spy, by [location][topic].
    spy_odds: Annotated[list[Annotated[list[float], TOPIC_SLOTS]], MOST_LOCATIONS]

    def prepare(self, setup: Setup) -> None:
        from_agent, from_spy = likelihoods(setup.rules, self.telling)
        for row, chances in zip(self.from_agent, from_agent.tolist(), strict=False):
            row[: len(chances)] = chances
        for row, odds in zip(self.spy_odds, (from_spy / from_agent).T.tolist(), strict=False):
            row[: len(odds)] = odds
