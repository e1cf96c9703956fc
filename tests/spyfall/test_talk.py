"""The model of the talk does what its options say."""

import numpy as np
import pytest

from sim.spyfall.options import FIRST_TOPIC, UNHEARD, VAGUE
from sim.spyfall.state import WAIT, Phase, Remark
from sim.spyfall.talk import bring_to_mind, speak
from tests.spyfall.table import Round, is_near


def test_a_preset_fills_only_what_is_not_given():
    rules = Round(table="sharp", attention=0.25).rules
    assert (rules.attention, rules.noise, rules.ideas) == (0.25, 0.1, 8)


def test_ideas_are_different_topics_and_all_are_as_likely():
    game = Round(ideas=5).idle_until(Phase.QUESTION)
    draws = []
    for _ in range(1500):
        bring_to_mind(game.state, game.rules)
        draws.append(game.state.ideas[:5])
    assert game.legal == [VAGUE, *draws[-1]]
    assert all(len(set(ideas)) == 5 for ideas in draws)
    for topic in range(FIRST_TOPIC, len(game.rules.topics)):
        assert is_near((np.array(draws) == topic).any(axis=1), 5 / game.rules.topic_count)


@pytest.mark.parametrize(("attention", "noise"), [(1, 0), (0.7, 0.25), (0.3, 1)])
def test_listeners_miss_and_misjudge_remarks_independently(attention, noise):
    game, topic, heard = Round(attention=attention, noise=noise), 50, []
    for _ in range(2000):
        speak(game.state, game.rules, topic, 0)
        heard.append([player.heard[0].topic for player in game.state.players[:3]])
    speaker, first, second = np.array(heard).T
    assert (speaker == topic).all()
    assert is_near(first != UNHEARD, attention)
    assert is_near((first != UNHEARD) & (second != UNHEARD), attention**2)
    assert is_near(first[first != UNHEARD] != topic, noise)
    assert set(first) <= {UNHEARD, topic, *game.rules.kindred[topic]}


def test_a_remark_is_shown_once_and_a_repeat_is_marked():
    game = Round(attention=1, noise=0).idle_until(Phase.QUESTION)
    topic = game.legal[1]
    game.do(topic)
    game.state.ideas[0] = topic
    game.do(topic)
    assert game.view(3).heard == [
        Remark(topic=topic, speaker=0),
        Remark(topic=topic, speaker=1, repeated=True),
    ]
    assert game.view(3).topics_used == 1
    game.idle_until(Phase.PAUSE, 3).do(WAIT)
    assert game.view(3).heard == [Remark(), Remark()]


def test_like_places_have_like_fits():
    rules = Round().rules
    fits = dict(zip(rules.locations, np.array(rules.fit).T, strict=False))

    def distance(one, other):
        return np.abs(fits[one] - fits[other]).sum()

    assert (rules.location_count, rules.topic_count >= 60) == (30, True)
    assert distance("Submarine", "Space Station") < distance("Submarine", "Beach") / 2
    assert distance("School", "University") < distance("School", "Pirate Ship") / 2
