"""The questions that any game is asked, on a game whose faults are known exactly."""

import pytest

from tests.audit.examining import DICE_RACE, covers, every, examined, problems

AT_ZERO = {"seat": 0, "side": 0, "strategy": 0}


@pytest.mark.parametrize("audits", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_a_fair_game_is_seldom_called_unfair_even_with_no_threshold(audits):
    found = [examined(DICE_RACE, 300, seed=seed, audit=AT_ZERO) for seed in range(audits)]
    alarms = sum(any(it["imbalance"] for it in audit["findings"]) for audit in found)
    print(f"{alarms} of {audits} audits found an imbalance")
    assert all({"seat.1.of.3", "strategy.left"} <= every(audit).keys() for audit in found)
    assert alarms <= 0.05 * audits


def test_a_fair_game_of_pure_luck_is_called_just_that():
    found = examined(DICE_RACE, 4000)
    assert problems(found) == ["skill"]
    assert found["verdict"].startswith("No unfairness was found")
    assert {"ties", "stalls", "long_games", "comeback"} <= {it["key"] for it in found["fine"]}


def test_a_favoured_seat_leads_its_group_at_the_designers_own_table():
    found = examined(DICE_RACE, 2000, only="seats", rules={"free_win": 0.4})
    (finding,) = found["findings"]
    assert finding["key"] in ("seat.2.of.2", "seat.1.of.2")
    assert covers(every(found)["seat.2.of.2"], 0.4 + 0.6 / 2)
    assert covers(every(found)["seat.2.of.3"], 0.4 + 0.6 / 3)
    assert finding["where"] == "It holds with weak, middling and strong play."


def test_a_study_can_set_a_threshold():
    wide = examined(DICE_RACE, 2000, only="seats", rules={"free_win": 0.4}, audit={"seat": 0.35})
    assert (problems(wide), len(wide["fine"])) == ([], 5)


def test_dominant_and_useless_strategies():
    found = examined(DICE_RACE, 600, rules={"left_wins": True})
    judged = every(found)
    assert [judged[f"strategy.{it}"]["estimate"] for it in ("left", "weave", "right")] == [
        1,
        0.5,
        0,
    ]
    (dominant,) = (it for it in found["conditional"] if it["question"] == "strategies")
    assert (dominant["key"], dominant["depends_on"]) == ("strategy.left", ["strategies"])
    assert [it["fault"] for it in found["notes"]] == ['The strategy "right" seldom wins']
    assert problems(found) == []


@pytest.mark.parametrize(
    ("rules", "key", "truth"),
    [
        ({"stalls": 0.2}, "stalls", 0.2),
        ({"sides": 3, "rounds": 1}, "ties", 1 / 3),
        ({"first_counts": True}, "runaway", 1),
        ({"first_counts": True}, "comeback", 0),
    ],
)
def test_faults_of_pace(rules, key, truth):
    found = examined(DICE_RACE, 1000, rules=rules)
    assert key in problems(found)
    assert covers(every(found)[key], truth)


def test_too_few_games_decide_nothing():
    found = examined(DICE_RACE, 4, rules={"free_win": 0.1})
    assert found["findings"] == []
    assert "seat.2.of.2" in {it["key"] for it in found["undecided"]}
    assert "could not be decided" in found["verdict"]


def test_a_game_that_never_finishes_is_audited():
    found = examined(DICE_RACE, 200, rules={"stalls": 1.0})
    assert problems(found) == ["stalls"]
    assert found["verdict"].startswith("Fairness was not settled")
    assert "never ended" in found["warnings"][0]
    assert not any("were over" in it["sentences"][0] for it in found["answers"])
