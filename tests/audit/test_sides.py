"""Games that are won together, by sides or by nobody, declared or not."""

from pathlib import Path

import pytest

from tests.audit import team_dice as shapes
from tests.audit.examining import covers, every, examined, problems

FILE = Path(shapes.__file__)
UNDECLARED, TABLE, SIDES = (f"{FILE}:{name}" for name in ("UNDECLARED", "TABLE", "SIDES"))


def audited(game, games=600, only=None, **rules):
    return examined(game, games, only=only, rules=rules)


def test_an_undeclared_table_gets_its_win_rate_and_no_finding_of_seats_or_ties():
    found = audited(UNDECLARED, chance=0.2, aim=0.15)
    assert problems(found) == []
    assert not [key for key in every(found) if key.startswith(("seat", "ties", "strategy"))]
    assert "The table wins" in found["verdict"] and "No target is set" in found["verdict"]
    assert covers(every(found)["skill"], 4 * 0.15 / 2)  # random players aim half the time


def test_a_table_is_held_to_its_target_at_each_number_of_players():
    found = audited(TABLE, 2500, "difficulty", chance=0.7, crowding=0.1)
    judged = every(found)
    assert all(covers(judged[f"difficulty.{it}"], 0.7 - 0.1 * it) for it in (1, 2, 3, 4))
    assert found["findings"][0]["fault"] == "The game is too hard with 4 players"
    assert "difficulty.2" not in problems(found)


def test_a_study_sets_its_own_target():
    found = examined(UNDECLARED, 600, only="difficulty", audit={"win_rate": 0.2})
    assert found["findings"][0]["fault"] == "The game is too easy with 4 players"


@pytest.mark.parametrize("game", [UNDECLARED, SIDES])
@pytest.mark.parametrize("shape", [shapes.PAIRS, shapes.OVERLORD])
def test_even_sides_are_no_fault(game, shape):
    found = audited(game, only="seats,sides,endings,lead", shape=shape)
    sides = [it for key, it in every(found).items() if key.startswith("side.") and key[-1] == "4"]
    assert problems(found) == []
    assert len(sides) == 2 and all(covers(it, 0.5) and it["fair"] == 0.5 for it in sides)
    assert every(found)["ties"]["estimate"] == 0


def test_an_uneven_side_is_named_and_its_seats_are_not_blamed():
    found = audited(SIDES, 1500, "seats,sides", shape=shapes.TRAITOR, chance=0.2)
    assert {*problems(found)} == {"side.few.of.4", "side.many.of.4"}
    assert covers(every(found)["side.few.of.4"], 0.2)
    assert covers(every(found)["seat.1.of.4"], 0.25 * 0.2 + 0.75 * 0.8)


def test_a_tie_is_a_win_that_sides_share():
    found = audited(SIDES, only="endings", shape=shapes.PAIRS, truce=0.3)
    assert problems(found) == ["ties"] and covers(every(found)["ties"], 0.3)


def test_skill_is_judged_by_the_win_of_ones_side():
    skill = every(audited(SIDES, 3000, "skill", shape=shapes.PAIRS, aim=0.3))["skill"]
    assert skill["fair"] == pytest.approx(0.5)
    assert covers(skill, 0.5 + 0.3 / 2)


def test_hidden_sides_that_are_not_declared_are_left_undecided():
    found = examined(UNDECLARED, 600, only="seats,endings", rules={"shape": shapes.TRAITOR})
    ties = next(it for it in found["undecided"] if it["key"] == "ties")
    assert problems(found) == []
    assert "Declare its sides" in ties["text"]


def test_games_that_nobody_wins_put_no_seat_at_a_disadvantage():
    found = audited(UNDECLARED, 1500, "seats", shape=shapes.OR_NOBODY, chance=0.4)
    assert problems(found) == []
    assert every(found)["seat.1.of.4"]["fair"] == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize(
    ("game", "shape", "heading"),
    [(UNDECLARED, 0, "the table"), (UNDECLARED, 2, "seats 2, 3 and 4"), (SIDES, 3, "many")],
)
def test_a_run_gives_wins_by_side_and_calls_no_seat_fair(cli, here, game, shape, heading):
    done = cli("run", game, "--games", 100, "--set", f"rules.shape={shape}", "--out", "out")
    assert heading in done.stdout and "fair is" not in done.stdout
    assert cli("report", "out").returncode == 0
    assert heading in (here / "out/report.html").read_text(encoding="utf-8")


def test_a_target_must_be_a_share(cli):
    done = cli("audit", TABLE, "--set", "audit.win_rate=40")
    assert (done.returncode, "such as 0.4 for 40%" in done.stderr) == (2, True)
