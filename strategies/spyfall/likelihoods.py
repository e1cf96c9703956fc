"""What a listener expects to hear from an agent and from the spy, worked out once before play.

A remark is weighed in two steps: whether it was vague, and if not, what its topic was. A listener
assumes that agents mostly talk as it would, and allows for misjudging them. The arrays of chances
have a row for each of the sheet's topics and a column for each location.
"""

import numpy as np

from sim.spyfall.options import FIRST_TOPIC, Rules
from sim.spyfall.sheets import SUITS

LOOSE_TALK = 0.2  # the share of agents' remarks expected to follow no plan
LOOSE_WEIGHTS = np.array([0.1, 1.0, 4.0, 6.0])  # how readily such a remark uses each fit
SPY_KNOWS = 0.2  # the chance allowed that the spy has worked it out, and talks like an agent


def topic_chances(rules: Rules, telling: float) -> np.ndarray:
    """The chance of each topic being heard from an agent who is not vague."""
    fits, tells = _sheet(rules)
    loose = LOOSE_WEIGHTS[fits] / LOOSE_WEIGHTS[fits].sum(axis=0)
    said = (1 - LOOSE_TALK) * measured_talk(_usable(rules, telling), tells, rules.ideas)
    said += LOOSE_TALK * loose
    return as_heard(said / said.sum(axis=0), rules)


def topic_odds(rules: Rules, telling: float, dodges: float) -> np.ndarray:
    """How many times likelier each topic is from the spy, who talks as if at any location."""
    agent = topic_chances(rules, telling)
    spy = SPY_KNOWS * agent + (1 - SPY_KNOWS) * agent.mean(axis=1, keepdims=True)
    return (1 - dodges) * spy / agent


def vague_odds(rules: Rules, telling: float, dodges: float) -> np.ndarray:
    """How many times likelier a vague remark is from the spy, by how many topics have been used.

    Agents are vague when no fresh, usable topic comes to mind. The spy is too, and also `dodges`.
    """
    used = np.arange(rules.topic_count + 1)[:, None]
    fresh = np.maximum(_usable(rules, telling).sum(axis=0) - used, 0)
    agent = none_in_mind(rules.topic_count, rules.ideas)[fresh]
    agent = LOOSE_TALK / 2 + (1 - LOOSE_TALK) * agent  # half of loose talk is vague
    return (dodges + (1 - dodges) * agent) / agent


def none_in_mind(topics: int, ideas: int) -> np.ndarray:
    """The chance that none of 0, 1, 2... given topics is among a speaker's ideas."""
    steps = np.maximum(1 - ideas / (topics - np.arange(topics)), 0)
    return np.concatenate([[1], np.cumprod(steps)])


def measured_talk(usable: np.ndarray, tells: np.ndarray, ideas: int) -> np.ndarray:
    """The chance that each topic is the most telling usable one that comes to mind."""
    none_of = none_in_mind(len(tells), ideas)
    better = (tells > tells[:, None]).astype(int) @ usable
    alike = (tells == tells[:, None]).astype(int) @ usable
    return usable * (none_of[better] - none_of[better + alike]) / np.maximum(alike, 1)


def as_heard(said: np.ndarray, rules: Rules) -> np.ndarray:
    kindred = np.array(rules.kindred[FIRST_TOPIC : FIRST_TOPIC + len(said)]) - FIRST_TOPIC
    heard = (1 - rules.noise) * said
    np.add.at(heard, kindred, rules.noise / kindred.shape[1] * said[:, None, :])
    return np.maximum(heard, np.finfo(float).eps)  # at noise = 1, some topics are never heard


def _sheet(rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    topics = slice(FIRST_TOPIC, FIRST_TOPIC + rules.topic_count)
    fits = np.array([row[: rules.location_count] for row in rules.fit[topics]])
    return fits, np.array(rules.telling[topics])


def _usable(rules: Rules, telling: float) -> np.ndarray:
    fits, tells = _sheet(rules)
    return (fits >= SUITS) & (tells <= telling)[:, None]
