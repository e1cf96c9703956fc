"""The rule options, the assumptions about the talk, and the sheets as the game reads them."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, name_key, option
from sim.errors import InputError
from sim.game import BaseRules, Setup
from sim.spyfall.sheets import (
    KINDRED,
    MOST_LOCATIONS,
    MOST_TOPICS,
    SUITS,
    check_sheets,
    fits_of,
    kindred_of,
    roles_of,
)

# Two things are numbered like topics without being one. The sheet's topics follow them.
UNHEARD, VAGUE, FIRST_TOPIC = 0, 1, 2
TOPIC_SLOTS = FIRST_TOPIC + MOST_TOPICS
MOST_ROUNDS, MOST_MINUTES, MOST_POINTS, QUICKEST_EXCHANGE = 100, 60, 100, 4


class Timeout(IntEnum):
    VOTE = 0
    ACCUSATIONS = 1


class Skill(IntEnum):
    NOVICE = 0
    CASUAL = 1
    SHARP = 2


PRESETS: dict[str, dict[str, float]] = {
    "novice": {"ideas": 4, "attention": 0.6, "noise": 0.3, "aim": 0.3, "discussion": 1},
    "casual": {"ideas": 6, "attention": 0.75, "noise": 0.2, "aim": 0.6, "discussion": 2},
    "sharp": {"ideas": 8, "attention": 0.9, "noise": 0.1, "aim": 0.9, "discussion": 3},
}


def _points(default: int, whose: str) -> int:
    return option(default, f"The points of {whose}.", low=0, high=MOST_POINTS)


def _assumed(name: str, doc: str, low: float, high: float) -> int:
    """What is plausible runs from the novice's value to the sharp player's."""
    doc = f"{doc} `table` sets it if you do not."
    span = (PRESETS["novice"][name], PRESETS["sharp"][name])
    return option(None, doc, low=low, high=high, mark="model", assumed=span)


class Rules(BaseRules):
    """The rule options, which `evenhand list spyfall` describes, and what the sheets say."""

    rounds: int = option(5, "The rounds in a game.", low=1, high=MOST_ROUNDS)
    minutes: int = option(8, "The length of a round.", low=1, high=MOST_MINUTES)
    repeat_locations: bool = option(
        True, "A location goes back in the box. The English edition has false (second-hand)."
    )
    timeout: int = option(
        "vote",
        "When time runs out, all vote; or, as in the English edition (second-hand), each accuses.",
        choices=Timeout,
    )
    guess_after_accusation: bool = option(
        False,
        "The spy may guess after a failed accusation. The English edition has true (second-hand).",
    )
    points_timeout_missed: int = _points(2, "a spy who is not caught when time runs out")
    points_guess_right: int = _points(4, "a spy who names the location")
    points_accused_innocent: int = _points(4, "the spy when an agent is convicted")
    points_timeout_caught: int = _points(1, "each agent when the spy is caught at the end")
    points_guess_wrong: int = _points(1, "each agent when the spy names the wrong location")
    points_accused_spy: int = _points(1, "each agent but the accuser when the spy is convicted")
    points_accuser: int = _points(2, "the agent whose accusation convicts the spy")

    table: int = option(
        "casual", "How well people talk and listen: a preset.", choices=Skill, mark="model"
    )
    ideas: int = _assumed("ideas", "The topics that come to a speaker's mind.", 1, 30)
    attention: float = _assumed("attention", "The chance that a listener takes in a remark.", 0, 1)
    noise: float = _assumed(
        "noise", "The chance of misjudging it, as one on a kindred topic.", 0, 1
    )
    aim: float = _assumed("aim", "The share of questions aimed at the asker's chief suspect.", 0, 1)
    discussion: int = _assumed(
        "discussion", "How often each names a suspect before the last vote.", 0, 10
    )
    exchange_seconds: int = option(
        20,
        "The mean time of a question and its answer. Each takes from half to 1.5 times this.",
        low=QUICKEST_EXCHANGE,
        high=300,
        mark="model",
        assumed=(15, 30),
    )

    locations: list[str]
    roles: list[list[str]]  # at each location
    topics: list[str]  # by number, with names for UNHEARD and VAGUE
    location_count: int
    topic_count: int  # on the sheet
    location_keys: Annotated[list[int], MOST_LOCATIONS]
    role_counts: Annotated[list[Int8], MOST_LOCATIONS]
    sheet_topics: Annotated[list[Int16], MOST_TOPICS]  # their numbers
    fit: Annotated[list[Annotated[list[Int8], MOST_LOCATIONS]], TOPIC_SLOTS]  # [topic][location]
    telling: Annotated[list[float], TOPIC_SLOTS]  # the share of locations that it does not suit
    kindred: Annotated[list[Annotated[list[Int16], KINDRED]], TOPIC_SLOTS]

    def prepare(self, setup: Setup) -> None:
        for name, value in PRESETS[Skill(self.table).name.lower()].items():
            if getattr(self, name) is None:
                setattr(self, name, value)
        check_sheets(setup.sheets["locations"], setup.sheets["topics"])
        self._read_locations(setup)
        self._read_topics(setup)

    def _read_locations(self, setup: Setup) -> None:
        sheet = setup.sheets["locations"]
        self.location_count = count = len(sheet.rows)
        if self.rounds > count and not self.repeat_locations:
            raise InputError(
                f"{sheet.place()}: {count} locations cannot last {self.rounds} rounds with "
                "repeat_locations = false. Play fewer rounds, or add locations."
            )
        self.locations = [row["name"] for row in sheet.rows]
        self.roles = [roles_of(row, self.players - 1) for row in sheet.rows]
        self.location_keys[:count] = map(name_key, self.locations)
        self.role_counts[:count] = map(len, self.roles)

    def _read_topics(self, setup: Setup) -> None:
        sheet = setup.sheets["topics"]
        fits = fits_of(setup.sheets["locations"], sheet)
        self.topics = ["(unheard)", "(vague)", *(row["topic"] for row in sheet.rows)]
        self.topic_count = len(sheet.rows)
        end = FIRST_TOPIC + self.topic_count
        self.sheet_topics[: self.topic_count] = range(FIRST_TOPIC, end)
        self.telling[FIRST_TOPIC:end] = (fits < SUITS).mean(axis=1).tolist()
        self.kindred[VAGUE] = [VAGUE] * KINDRED
        self.kindred[FIRST_TOPIC:end] = (FIRST_TOPIC + kindred_of(fits)).tolist()
        for topic, row in enumerate(fits.tolist(), FIRST_TOPIC):
            self.fit[topic][: self.location_count] = row
