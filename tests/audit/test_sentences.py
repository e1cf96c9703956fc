"""What an answer says in words must agree with its figures, at every table."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import evenhand
from reports.any_game import all_questions
from reports.measure.folder import RunFolder
from reports.questions import Evidence
from tests.reports.making import Report

HERE = Path(__file__).parent
pytestmark = pytest.mark.usefixtures("here")


def answered(key, game, games, **tables):
    """Each table is the settings that make it. The last leads."""
    cases = [{"name": name, **settings} for name, settings in tables.items()]
    study = {"game": str(HERE / game), "sweep": {"cases": cases}}
    run = RunFolder(evenhand.run(study, games=games, jobs=1).path)
    question = next(it for it in all_questions(run.facts, run.cells[0]) if it.key == key)
    return question.answer(
        Evidence(replace(question, skills="case"), run, main_skill=[*tables][-1])
    )


def percents(text):
    return [float(it) for it in re.findall(r"([\d.]+)%", text)]


def test_a_hero_that_is_too_strong_at_one_table_is_named_with_it():
    answer = answered("heroes", "duel.py", 600, weak={"heroes.Ash.might": 24}, strong={})
    assert "better or worse than the rest, with strong play." in answer.sentences[0]
    assert "With weak play, too strong: Ash" in answer.sentences[0]


def test_a_table_that_stalls_only_with_weak_play_is_not_said_always_to_end():
    answer = answered("endings", "team_dice.py:TABLE", 400, weak={"rules.stalls": 0.3}, strong={})
    (said,) = answer.sentences
    assert said.startswith("Some games never end") and said.endswith("with weak play.")
    assert percents(said) == [pytest.approx(30, abs=8)]


def test_one_weak_side_of_three_does_not_make_another_favoured():
    """The others win 37.5% each, which is within five points of a third."""
    odds = {"rules.chance": 0.25, "rules.truce": 0.5}
    (figure,) = answered("sides", "team_dice.py:THREE_SIDES", 3000, strong=odds).figures
    assert figure.title == 'With 3 players, the side "a" wins too seldom'


@pytest.mark.parametrize("game", ["RIVALS", "ALONE"])
def test_a_place_is_judged_in_rounds_if_those_are_what_sides_win(game):
    """Of games, which take two rounds of three, it would win 90%."""
    settings = {"places.Hill.first": 30, "assign.place": "balanced"}
    answer = answered("places", f"best_of_three.py:{game}", 900, strong=settings)
    share, unit = re.search(r"at Hill.*? winning (\d+)% of (\w+)", answer.sentences[0]).groups()
    assert (int(share), unit) == (pytest.approx(80, abs=4), "rounds")


@pytest.mark.parametrize("game", ["UNDECLARED", "TABLE"])
def test_a_sweep_of_a_table_that_always_wins_does_not_say_that_wins_fall(cli, game):
    flags = "--vary", "players=2,4", "--set", "rules.chance=1", "--games", 60, "--out", "out"
    done = cli("sweep", f"{HERE / 'team_dice.py'}:{game}", *flags)
    assert "the table wins" in done.stdout and percents(done.stdout)[:4:2] == [100, 100]
    page = Report("out")
    assert "The win rate of the table is 100%" in page.text
    assert "win share of seat" not in page.text
