"""Beliefs against Bayes' rule by brute force, in exact fractions, on a tiny sheet."""

from fractions import Fraction
from itertools import combinations, permutations

import pytest

from sim.spyfall.options import FIRST_TOPIC, UNHEARD, VAGUE
from tests.spyfall.table import sheets_of, table_of
from tests.tables import trace

FITS = [[3, 2, 2], [3, 2, 0], [0, 3, 2], [2, 1, 3], [3, 0, 0], [1, 0, 2]]
TOPICS, PLACES, IDEAS = range(6), range(3), 2
NOISE, DODGES, TELLING, TRUST = Fraction(1, 4), Fraction(3, 10), Fraction(1, 2), 2
LOOSE, SPY_KNOWS, LOOSE_WEIGHTS = Fraction(1, 5), Fraction(1, 5), [1, 10, 40, 60]


def telling(topic):
    return Fraction(sum(fit < 2 for fit in FITS[topic]), 3)


def usable(place):
    return [topic for topic in TOPICS if FITS[topic][place] >= 2 and telling(topic) <= TELLING]


def said(topic, place):
    """The chance of a topic from an agent who is not vague, over all that can come to mind."""
    minds = list(permutations(TOPICS, IDEAS))
    picks = [
        max((t for t in ideas if t in usable(place)), key=telling, default=None) for ideas in minds
    ]
    weights = [LOOSE_WEIGHTS[row[place]] for row in FITS]
    chances = [
        (1 - LOOSE) * Fraction(picks.count(t), len(minds)) + LOOSE * weights[t] / sum(weights)
        for t in TOPICS
    ]
    return chances[topic] / sum(chances)


def heard(topic, place, rules):
    chance = (1 - NOISE) * said(topic, place)
    for meant in TOPICS:
        kindred = rules.kindred[FIRST_TOPIC + meant]
        chance += NOISE * said(meant, place) * kindred.count(FIRST_TOPIC + topic) / len(kindred)
    return chance


def vague(place, used):
    minds, fresh = list(combinations(TOPICS, IDEAS)), set(usable(place)[used:])
    stuck = Fraction(sum(not fresh & set(ideas) for ideas in minds), len(minds))
    return LOOSE / 2 + (1 - LOOSE) * stuck


def chance_of(remark, used, place, spy, rules):
    """The chance of a remark as an agent heard it, if this seat is the spy."""
    is_vague = vague(place, used)
    if remark.speaker == spy:
        is_vague = DODGES + (1 - DODGES) * is_vague
    if remark.topic == VAGUE or remark.repeated:
        return is_vague
    at = [heard(remark.topic - FIRST_TOPIC, other, rules) for other in PLACES]
    if remark.speaker == spy:
        return (1 - is_vague) * (SPY_KNOWS * at[place] + (1 - SPY_KNOWS) * sum(at) / len(at))
    return (1 - is_vague) * at[place]


def shares(weights):
    return [float(weight / sum(weights)) for weight in weights]


@pytest.mark.parametrize("deal", range(6))
def test_beliefs_are_the_posterior_of_all_that_was_heard(deal):
    parts = {"telling": 0.5, "wariness": 0.3, "trust": TRUST, "spy_guess": "never"}
    options = {"rounds": 1, "minutes": 2, "ideas": IDEAS, "noise": 0.25, "discussion": 1}
    match = table_of("bayesian", 4, sheets_of(FITS), parts, **options)
    joints = {}
    for step in trace(match, deal):
        view, me = step.view, step.seat
        prior = [Fraction(1)] * 3 if view.is_spy else [Fraction(s != me) for s in range(4)]
        joint = joints.setdefault(me, prior)
        for remark in (r for r in view.heard if r.topic != UNHEARD and r.speaker != me):
            for case in range(len(joint)):
                if not view.is_spy:
                    joint[case] *= chance_of(
                        remark, view.topics_used, view.location, case, match.rules
                    )
                elif remark.topic != VAGUE and not remark.repeated:
                    joint[case] *= heard(remark.topic - FIRST_TOPIC, case, match.rules)
        if view.is_spy:
            assert shares(step.memory.belief[:3]) == pytest.approx(shares(joint))
        else:
            named = [view.suspects[seat] for seat in range(4) if seat != me]
            swayed = [weight * TRUST ** named.count(seat) for seat, weight in enumerate(joint)]
            assert shares(step.memory.suspicion[:4]) == pytest.approx(shares(swayed))
    assert any(len(set(joint) - {0}) > 1 for joint in joints.values())
