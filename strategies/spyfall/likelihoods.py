"""What a listener expects to hear from an agent and from the spy, worked out once before play.

A listener assumes that others mostly talk as it would, and allows for misjudging them. Every array
has a row for each topic, UNHEARD and VAGUE too, and a column for each location.
"""

import numpy as np

from sim.spyfall.options import FIRST_TOPIC, UNHEARD, VAGUE, Rules
from sim.spyfall.sheets import KINDRED, SUITS

LOOSE_TALK = 0.2  # the share of remarks expected to follow no plan, only to fit more or less
LOOSE_WEIGHTS = np.array([0.1, 1.0, 4.0, 6.0])  # how readily each fit is then used
SPY_KNOWS = 0.2  # the chance allowed that the spy has worked it out, and talks like an agent
SPY_BOLD = 0.4
SPY_CAUTION = 0.7


def likelihoods(rules: Rules, telling: float) -> tuple[np.ndarray, np.ndarray]:
    """The chance of taking a remark for each topic: if an agent made it, and if the spy did."""
    end = FIRST_TOPIC + rules.topic_count
    fits = np.array([row[: rules.location_count] for row in rules.fit[FIRST_TOPIC:end]])
    tells = np.array(rules.telling[FIRST_TOPIC:end])
    usable = (fits >= SUITS) & (tells <= telling)[:, None]
    agent = (1 - LOOSE_TALK) * measured_talk(usable, tells, rules.ideas)
    agent += LOOSE_TALK * loose_talk(fits)
    safe = measured_talk((tells <= min(telling, 1 - SPY_CAUTION))[:, None], tells, rules.ideas)
    spy = (
        SPY_KNOWS * agent
        + SPY_BOLD * agent.mean(axis=1, keepdims=True)
        + (1 - SPY_KNOWS - SPY_BOLD) * safe
    )
    return as_heard(agent, rules), as_heard(spy, rules)


def measured_talk(usable: np.ndarray, tells: np.ndarray, ideas: int) -> np.ndarray:
    """What is said by one who uses the most telling of their usable ideas, or else is vague."""
    count = len(tells)
    # The chance that none of so many given topics comes to mind.
    steps = np.maximum(1 - ideas / (count - np.arange(count)), 0)
    none_of = np.concatenate([[1], np.cumprod(steps)])
    better = (tells > tells[:, None]).astype(int) @ usable
    alike = (tells == tells[:, None]).astype(int) @ usable
    said = np.zeros((FIRST_TOPIC + count, usable.shape[1]))
    said[FIRST_TOPIC:] = usable * (none_of[better] - none_of[better + alike]) / np.maximum(alike, 1)
    said[VAGUE] = none_of[usable.sum(axis=0)]
    return said


def loose_talk(fits: np.ndarray) -> np.ndarray:
    """Half of it is vague. The rest is on any topic, and likelier on one that fits."""
    weights = LOOSE_WEIGHTS[fits]
    said = np.zeros((FIRST_TOPIC + len(fits), fits.shape[1]))
    said[VAGUE], said[FIRST_TOPIC:] = 0.5, 0.5 * weights / weights.sum(axis=0)
    return said


def as_heard(said: np.ndarray, rules: Rules) -> np.ndarray:
    kindred = np.array(rules.kindred[: len(said)])
    heard = (1 - rules.noise) * said
    np.add.at(heard, kindred, rules.noise / KINDRED * said[:, None, :])
    heard[UNHEARD] = 1  # it is no evidence either way
    return np.maximum(heard, np.finfo(float).eps)  # at noise = 1 some topics are never heard
