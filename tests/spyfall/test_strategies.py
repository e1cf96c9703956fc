"""Each part of a strategy, in a scripted situation or over whole games."""

import numpy as np
import pytest

from sim.engine import Stream, configure
from sim.game import Setup
from sim.spyfall.options import FIRST_TOPIC, VAGUE
from sim.spyfall.state import NO, STOP_TO_ACCUSE, STOP_TO_GUESS, WAIT, YES, Ending, Phase
from sim.strategy import strategy_of
from strategies.spyfall import STRATEGIES
from strategies.spyfall.beliefs import Mind, add_up, begin_round
from tests.spyfall.table import Round, is_near, rounds_of, sheets_of

FITS = [[3, 3, 3, 3], [3, 3, 3, 0], [3, 3, 0, 0], [3, 0, 0, 0], [0, 3, 3, 3]]
EVERYWHERE, COMMON, HALF, UNIQUE, ELSEWHERE = range(FIRST_TOPIC, FIRST_TOPIC + 5)
IDEAS = [VAGUE, EVERYWHERE, COMMON, HALF, UNIQUE, ELSEWHERE]
PAUSE = [WAIT, STOP_TO_ACCUSE]
AGENT, SPY = 0, 2


class Seat:
    """One of four players, at the first of four places, with the beliefs that a test gives it."""

    def __init__(self, name, seat, weights, rules=None, **parts):
        game = Round(sheets=sheets_of(FITS), **rules or {})
        game.state.location = 0
        self.rules, self.view, self.rng, self.mind = game.rules, game.view(seat), Stream(), Mind()
        self.strategy = strategy_of(STRATEGIES[name])
        self.params = configure(self.strategy.params, Setup(4, {}, self.rules), **parts)
        begin_round(self.view, self.rules, self.rng, self.mind)
        held = self.mind.belief if seat == SPY else self.mind.suspicion
        held[:4] = weights
        add_up(self.mind, held, 4)

    def decides(self, phase, legal, **seen):
        vars(self.view).update(seen, phase=phase)
        return self.strategy.call(self.view, legal, self.rules, self.rng, self.params, self.mind)


@pytest.mark.parametrize(
    ("telling", "topic"), [(0, EVERYWHERE), (0.3, COMMON), (0.5, HALF), (1, UNIQUE)]
)
def test_an_agent_says_the_most_telling_thing_that_suits_and_is_within_its_limit(telling, topic):
    agent = Seat("bayesian", AGENT, [0, 1, 1, 1], telling=telling)
    assert agent.decides(Phase.ANSWER, IDEAS) == topic
    agent.mind.used[topic] = True
    assert agent.decides(Phase.ANSWER, [VAGUE, topic, ELSEWHERE]) == VAGUE


@pytest.mark.parametrize(
    ("belief", "topic"), [([1, 1, 1, 1], EVERYWHERE), ([5, 5, 1, 0], HALF), ([9, 1, 0, 0], UNIQUE)]
)
def test_a_spy_bluffs_with_what_suits_the_likely_locations(belief, topic):
    spy = Seat("bayesian", SPY, belief, spy_telling=1, spy_caution=0.85)
    assert spy.decides(Phase.ANSWER, IDEAS) == topic


def test_questions_are_aimed_as_often_as_the_rule_says():
    agent = Seat("bayesian", AGENT, [0, 1, 1, 5], {"aim": 0.4})
    asked = np.array([agent.decides(Phase.ASK, [1, 2, 3]) for _ in range(1000)])
    assert is_near(asked == 3, 0.4 + 0.6 / 3)


@pytest.mark.parametrize(
    ("name", "weights", "seen", "action"),
    [
        ("never", [0, 0, 1, 0], {}, WAIT),
        ("threshold", [0, 10, 79, 11], {}, WAIT),
        ("threshold", [0, 10, 81, 9], {}, STOP_TO_ACCUSE),
        ("clock", [0, 0, 1, 0], {"seconds_left": 61}, WAIT),
        ("clock", [0, 1, 1, 1], {"seconds_left": 60}, STOP_TO_ACCUSE),
        ("bandwagon", [0, 1, 1, 1], {}, WAIT),
        ("bandwagon", [0, 1, 1, 1], {"suspects": [-1, 3, -1, -1]}, STOP_TO_ACCUSE),
        ("waste", [0, 1, 1, 1], {}, STOP_TO_ACCUSE),
        ("waste", [0, 1, 1, 1], {"accusations": [-1, 3, -1, -1]}, WAIT),
        # Playing on is worth 0.7 - 0.3 * 4/3, and convicting p - (1 - p) * 4/3: even at p = 0.7.
        ("bayesian", [0, 15, 69, 16], {}, WAIT),
        ("bayesian", [0, 15, 71, 14], {}, STOP_TO_ACCUSE),
    ],
)
def test_when_an_agent_accuses(name, weights, seen, action):
    assert Seat(name, AGENT, weights).decides(Phase.PAUSE, PAUSE, **seen) == action


def test_a_bayesian_needs_more_proof_when_a_mistake_costs_more():
    for points, answer in ((4, YES), (20, NO)):
        agent = Seat("bayesian", AGENT, [0, 1, 8, 1], {"points_accused_innocent": points})
        assert agent.decides(Phase.AGREE, [NO, YES], accused=2) == answer


@pytest.mark.parametrize(("vote", "named"), [("own", 2), ("follow", 3), ("bayesian", 1)])
def test_the_last_vote(vote, named):
    # Seat 1 has voted for 3, so only 3, or else 1 itself, can still be caught.
    agent = Seat("bayesian", AGENT, [0, 4, 50, 1], vote=vote)
    said = [-1, 3, -1, -1]
    assert (
        agent.decides(Phase.VOTE, [1, 2, 3], votes=said, suspects=said, guess_barred=True) == named
    )


def test_a_waster_speaks_plainly_only_after_the_accusation():
    agent = Seat("waste", AGENT, [0, 1, 1, 1])
    assert agent.decides(Phase.QUESTION, IDEAS) == COMMON
    assert agent.decides(Phase.QUESTION, IDEAS, accusations=[-1, 3, -1, -1]) == UNIQUE
    rounds = rounds_of("waste", 200, parts={"spy_confidence": 0.9})
    assert not np.isin(rounds["ending"], [Ending.GUESS_RIGHT, Ending.GUESS_WRONG]).any()


def test_wasters_are_swayed_by_every_accusation_but_the_wasted_one():
    first, second = [-1, 3, -1, -1], [-1, 3, 1, -1]
    for name, expected in (("waste", [0, 2, 1, 1]), ("bayesian", [0, 2, 1, 2])):
        agent = Seat(name, AGENT, [0, 1, 1, 1])
        for said in (first, second):
            agent.decides(Phase.PAUSE, PAUSE, accusations=said, suspects=said, guess_barred=True)
        assert agent.mind.suspicion[:4] == expected


@pytest.mark.parametrize("table", ["novice", "casual", "sharp"])
def test_bayesians_convict_rightly_at_least_as_often_as_they_meant_to(table):
    # Six players convict at 23/30: playing on is worth 0.7 - 0.3 * 2/5, against p - (1 - p) * 4/5.
    endings = rounds_of("bayesian", 2000, table=table)["ending"]
    convictions = endings[np.isin(endings, [Ending.ACCUSED_SPY, Ending.ACCUSED_INNOCENT])]
    assert (convictions == Ending.ACCUSED_SPY).mean() > 23 / 30


def test_the_three_spies():
    pause, sure, unsure = [*PAUSE, STOP_TO_GUESS], [1, 7, 1, 1], [3, 5, 1, 1]
    assert Seat("hider", SPY, sure).decides(Phase.PAUSE, pause) == WAIT
    assert Seat("guesser", SPY, unsure).decides(Phase.PAUSE, pause) == WAIT
    assert Seat("guesser", SPY, sure).decides(Phase.PAUSE, pause) == STOP_TO_GUESS
    assert Seat("guesser", SPY, sure).decides(Phase.GUESS, [0, 1, 2, 3]) == 1
    framer = Seat("framer", SPY, unsure)
    assert framer.decides(Phase.PAUSE, pause) == WAIT
    assert framer.decides(Phase.PAUSE, pause, suspects=[3, -1, -1, -1]) == STOP_TO_ACCUSE
    assert framer.decides(Phase.ACCUSE, [0, 1, 3]) == 3


def test_the_spy_rules_out_locations_that_cannot_come_back():
    spy = Seat("bayesian", SPY, [1, 1, 1, 1], {"repeat_locations": False, "rounds": 4})
    played = [True, True, False, True]
    assert spy.decides(Phase.GUESS, [0, 1, 2, 3], round=4, played=played) == 2
    assert spy.mind.greatest == spy.mind.total


def test_too_vague_and_too_telling_both_lose():
    def spy_wins(**parts):
        return rounds_of("bayesian", 1000, parts=parts)["spy_won"].mean()

    usual = spy_wins()
    assert usual + 0.05 < min(spy_wins(say="vague"), spy_wins(telling=1))
    assert usual - 0.05 > max(spy_wins(spy_say="vague"), spy_wins(spy_say="random"))
