"""Whole compiled games against what can be worked out by hand."""

import numpy as np
import pytest

from sim.spyfall import GAME
from sim.spyfall.state import Ending
from strategies.any_game import random
from strategies.spyfall import STRATEGIES
from tests.spyfall.table import bundled, is_near, rounds_of, sheets_of, table_of
from tests.tables import fixtures, match_of, trace


@pytest.mark.parametrize("players", range(3, 9))
def test_mute_agents_catch_the_spy_only_by_all_naming_it_by_chance(players):
    rounds = rounds_of("mute", 20_000, players, minutes=1)
    caught = rounds["ending"] == Ending.TIMEOUT_CAUGHT
    assert is_near(caught, (players - 1) ** -(players - 1))
    assert (rounds["ending"][~caught] == Ending.TIMEOUT_MISSED).all()
    assert (rounds["spy_won"] == ~caught).all()
    assert (rounds["spy_points"] == 2 * ~caught).all()
    assert (rounds["agent_points"] == (players - 1) * caught).all()
    assert (rounds["seconds"] == 60).all() and not rounds["accuser_seat"].any()
    assert is_near(rounds["spy_seat"] == rounds["dealer_seat"], 1 / players)
    assert is_near(rounds["spy_seat"] == players, 1 / players)
    assert is_near(rounds["location"] == 7, 1 / 30)


def test_seat_1_deals_and_then_the_last_spy():
    games = rounds_of("mute", 50).reshape(50, 5)
    assert (games["round"] == [1, 2, 3, 4, 5]).all()
    assert (games["dealer_seat"][:, 0] == 1).all()
    assert (games["dealer_seat"][:, 1:] == games["spy_seat"][:, :-1]).all()


def test_an_exchange_takes_twenty_seconds_on_average():
    expected = dict.fromkeys(range(-30, 1), 0.0)  # exchanges to come, by the seconds left
    for left in range(1, 481):
        expected[left] = 1 + np.mean([expected[left - taken] for taken in range(10, 31)])
    exchanges = rounds_of("mute", 2000)["exchanges"]
    assert abs(exchanges.mean() - expected[480]) < 4 * exchanges.std() / len(exchanges) ** 0.5


def test_locations_come_back_unless_the_rule_says_not():
    def all_differ(**rules):
        games = rounds_of("mute", 2000, minutes=1, **rules)["location"].reshape(2000, -1)
        return np.array([len(set(game)) == len(game) for game in games])

    assert is_near(all_differ(), 29 * 28 * 27 * 26 / 30**4)
    assert all_differ(repeat_locations=False, rounds=30).all()


def test_a_spy_guesses_no_better_than_chance_when_every_topic_fits_alike():
    parts = {"spy_confidence": 0, "accuse": "never"}
    rounds = rounds_of("bayesian", 4000, sheets=sheets_of([[3] * 5] * 40), parts=parts)
    assert set(rounds["ending"]) == {Ending.GUESS_RIGHT, Ending.GUESS_WRONG}
    assert is_near(rounds["spy_won"], 1 / 5)


def test_nobody_learns_anything_when_every_topic_fits_alike():
    match = table_of("never", 4, sheets_of([[3] * 5] * 40), {"wariness": 0}, rounds=1)
    for step in trace(match):
        mind = step.memory
        if step.view.is_spy:
            assert mind.greatest / mind.total == pytest.approx(1 / 5)
        elif step.view.seconds_left:
            assert mind.greatest / mind.total == pytest.approx(1 / 3)


def test_the_deal_does_not_depend_on_how_the_last_round_was_played():
    quiet, lively = rounds_of("mute", 50), rounds_of("waste", 50, minutes=3)
    for column in ("location", "spy_seat"):
        assert (quiet[column] == lively[column]).all()


@pytest.mark.parametrize("rules", [{}, {"timeout": "accusations", "guess_after_accusation": True}])
def test_plain_python_plays_the_same_games(rules):
    seats = [STRATEGIES[name] for name in ("bayesian", "bandwagon", "framer", "clock", "mute")]
    compiled, plain = (
        match_of(GAME, seats, sheets=bundled(), plain=plain, **rules).play(fixtures(4), 1)
        for plain in (False, True)
    )
    assert compiled.rows[0].tolist() == plain.rows[0].tolist()
    assert (compiled.results["moves"] == plain.results["moves"]).all()


def test_the_table_adds_up_to_the_scores_and_has_every_ending():
    seats = [random, *[STRATEGIES["bayesian"]] * 4]
    played = match_of(GAME, seats, sheets=bundled()).play(fixtures(300), 1)
    rounds = played.rows[0]
    points = (rounds["spy_points"] + rounds["agent_points"]).reshape(300, 5).sum(axis=1)
    assert (points == played.results["score"].sum(axis=1)).all()
    assert set(rounds["ending"]) == set(Ending)
    convicted = np.isin(rounds["ending"], [Ending.ACCUSED_SPY, Ending.ACCUSED_INNOCENT])
    assert ((rounds["accuser_seat"] > 0) == convicted).all()
    dealt_to_self = rounds[rounds["dealer_seat"] == rounds["spy_seat"]]
    assert (dealt_to_self["dealer_points"] == dealt_to_self["spy_points"]).all()


def test_a_replay_tells_the_talk_the_suspicions_and_the_result():
    match, names = table_of("bayesian", 5), ["Ann", "Bo", "Cy", "Di", "Ed"]
    rounds = match.play(fixtures(1), 1).rows[0]
    story = "\n".join(GAME.narrate(trace(match), match.rules, names))
    assert story.count(" answers ") == rounds["exchanges"].sum()
    assert story.count(" accuses ") == rounds["accusations"].sum()
    assert story.count("The spy wins") == rounds["spy_won"].sum()
    assert story.count("Scores.") == 5
    assert " suspects Seat " in story and "the spy leans to " in story
    first = rounds[0]
    location, spy = match.rules.locations[first["location"]], first["spy_seat"]
    assert f"Round 1: {location}. Seat 1 deals, and Seat {spy} is the spy." in story
    assert story.startswith("At the table: Ann, Bo, Cy, Di, Ed.")


@pytest.mark.parametrize("noise", [0, 0.5])
def test_a_replay_says_who_misjudged_a_remark(noise):
    match = table_of("bayesian", 4, rounds=2, noise=noise)
    story = "\n".join(GAME.narrate(trace(match), match.rules, list("ABCD")))
    assert (" takes it for " in story) == bool(noise)
