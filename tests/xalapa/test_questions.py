"""The answers, against effects that are planted or that follow from the rules by counting."""

import json
import re
from dataclasses import replace

import pytest

import evenhand
from evenhand._commands.playing import play
from reports.measure.folder import RunFolder
from reports.questions import FINE, PROBLEM, SKILL, Evidence, Subject
from reports.run_report.answers import answers_for
from reports.xalapa import QUESTIONS, bids, boards, calling
from sim.declared.stored import declared_facts, declared_in
from sim.runner.coordinator import Machines
from sim.study import load_study, plan_of
from sim.xalapa import GAME
from tests.browser import check_pages
from tests.reports.making import Report
from tests.xalapa.making import bundled

pytestmark = pytest.mark.usefixtures("here")


def asked(key, games, **changes):
    """The bundled study's answer, and its findings by key."""
    changes = {name.replace("__", "."): value for name, value in changes.items()}
    run = evenhand.run(f"xalapa/{key}", games=games, set=changes, jobs=1)
    ((_, answer),) = answers_for(RunFolder(run.path))
    return answer, {it.key: it for it in answer.findings}


def problems(findings):
    return {key for key, it in findings.items() if it.judgement.status == PROBLEM}


def write_sheet(here, name, rows):
    lines = [rows[0].keys(), *(row.values() for row in rows)]
    text = "\n".join(",".join(map(str, line)) for line in lines)
    (here / f"{name}.csv").write_text(text)
    return f"{name}.csv"


def twins(without=""):
    """Six boards that are all the same, unless the one called <b> lacks a feature."""
    side = [row for row in bundled()["boards"].rows if (row["board"], row["side"]) == ("A", 1)]
    return [
        row | {"board": name} | ({without: False} if without and name == "<b>" else {})
        for name in ("<b>", "B", "C", "D", "E", "F")
        for row in side
    ]


def test_boards_that_are_the_same_are_not_told_apart(here):
    answer, findings = asked("boards", 3000, components__boards=write_sheet(here, "b", twins()))
    assert answer.sentences[0].startswith("No board is clearly better or worse")
    assert len(findings) == 6 + 15 + 6 * 4  # each board, each match-up, and each in each seat
    assert not problems(findings)
    assert "the boards sheet" not in " ".join(answer.sentences)


def test_a_planted_board_is_found_drawn_and_mended(here):
    sheet = write_sheet(here, "b", twins(without="cactus"))
    answer, findings = asked("boards", 3000, components__boards=sheet)
    worst = max(findings.values(), key=lambda it: it.judgement.excess())
    assert (worst.fault, worst.judgement.status) == ("Board <b>, side 1 is too hard", PROBLEM)
    assert "It has 0 cactus squares" in worst.fact
    assert answer.figures[-1].title == "The worst here: board <b>, side 1"
    assert "cactus" not in answer.figures[-1].alt
    _, mended = asked("boards", 3000, components__boards=sheet, **worst.remedies[0].changes)
    assert not problems(mended)


def test_impossible_days_are_those_with_one_colour_under_two_counts(here):
    """At level 0, four of the 11 easy features lie under the counts 2, 3, 1 and 2.

    Of the 330 hands, 102 have one pair, which clashes in 5 of its 6 places, and 3 have two pairs,
    which always clash. The board itself rules out only a few more days.
    """
    answer, findings = asked("impossible", 300)
    share = findings["impossible_days"].judgement.estimate
    assert share.at(0.999).low < 88 / 330 + 0.015
    assert share.at(0.999).high > 88 / 330
    assert problems(findings) == {"impossible_days"}
    pairs = set(re.findall(r'"(\w+)" with "(\w+)"', answer.figures[1].alt))
    assert pairs == {(colour, colour) for colour in ("yellow", "red", "blue")}
    _, mended = asked("impossible", 100, **findings["impossible_days"].remedies[0].changes)
    assert mended["impossible_days"].judgement.status == FINE


def test_a_card_that_no_board_can_meet_is_blamed(here):
    sheet = write_sheet(here, "b", [row | {"gecko": False} for row in twins()])
    answer, findings = asked("impossible", 100, components__boards=sheet)
    assert problems(findings) == {"impossible_days", "hard_card.gecko"}
    assert 'impossible days is "gecko"' in " ".join(answer.sentences)


@pytest.mark.parametrize(("penalty", "truth", "said"), [(0, 1, "too low"), (8, 0, "high enough")])
def test_failing_pays_if_it_is_free_and_never_if_it_costs_all_the_stones(penalty, truth, said):
    answer, findings = asked("penalties", 60, rules__penalties=penalty)
    assert findings["ignored_challenges"].judgement.estimate.value == truth
    assert answer.sentences[0].startswith(f"The penalty is {said}.")


def test_with_only_the_patterns_stones_all_are_always_needed():
    answer, _ = asked("penalties", 60, rules__stones=3)
    assert re.search(
        r"All 3 stones are needed most often at level \d: on 100%", answer.sentences[-3]
    )


def test_a_level_is_free_if_only_the_sixth_and_seventh_challenges_cost_anything():
    answer, findings = asked("levels", 60, rules__penalties=[0, 0, 0, 0, 0, 9, 9])
    free, *_ = answer.grids[0].rows
    assert free[1].value == 0
    assert findings["level.2"].judgement.estimate.is_above(0)


def test_count_cards_that_can_hardly_be_met_make_level_0_harder_than_level_1():
    eights = {"oracles.easy 1.face": "8", "oracles.easy 2.face": "7"}
    answer, findings = asked("levels", 60, **eights)
    assert "level.1" in problems(findings)
    assert "1 is easier than 0" in answer.sentences[0]


def test_with_no_sand_a_call_at_once_leaves_every_board_empty_and_all_tie():
    _, findings = asked("calling", 300, rules__timer_seconds=0)
    assert findings["calling.at_once"].judgement.estimate.value == 0.25
    assert "calling.solved" in problems(findings)


def test_with_sand_for_the_whole_day_calling_early_only_hurts_the_caller():
    answer, findings = asked("calling", 300, rules__timer_seconds=120)
    assert answer.sentences[0].startswith("Calling early loses games with a timer of 120 seconds")
    assert findings["calling.at_once"].judgement.estimate.value < 0.01


def test_a_bid_that_cannot_lose_is_the_one_that_pays():
    rules = {"rules.bid_plus": [0, 9, 0, 0, 0, 0], "rules.bid_minus": [9, 0, 9, 9, 9, 9]}
    answer, _ = asked("bids", 1000, **rules)
    assert answer.sentences[0].startswith("Made every day, a bid of 3 gains points and")
    assert answer.sentences[1].startswith("Always bidding 3 earned most")
    assert "bid_plus" not in " ".join(answer.sentences)


def at_three_tables(question, games):
    """The evidence that an audit gives: the question's study at each of the game's tables."""
    cells = []
    for skill, table in GAME.skills.items():
        study = load_study({"game": "xalapa", **table})
        if question.study:
            declared = declared_in(declared_facts(GAME))
            settings = question.study(Subject(plan_of(study).cells[0], declared, GAME.players))
            study = load_study({"game": "xalapa", **table, **settings})
        plan = plan_of(study)
        cells += [replace(it, keys={SKILL: skill} | it.keys) for it in plan.cells]
    run = play(replace(plan, cells=cells, games=[games] * len(cells)), "run", Machines(1, None))
    return Evidence(question, run, main_skill="middling")


@pytest.mark.parametrize("question", [boards.QUESTION, calling.QUESTION, bids.QUESTION])
def test_each_finding_is_judged_at_every_table_of_skill(question):
    answer = question.answer(at_three_tables(question, 200))
    assert answer.findings
    assert all(it.judgement.statuses.keys() == GAME.skills.keys() for it in answer.findings)


def test_each_answer_opens_its_report_and_ends_its_summary(cli):
    pages = []
    for question in QUESTIONS:
        command = "run", f"xalapa/{question.key}", "--games", 40, "--jobs", 1, "--out", question.key
        told = json.loads(cli(*command, "--json").stdout)
        page = Report(question.key)
        assert page.headings[0] == told["question"] == question.title
        assert all(sentence in page.text for sentence in told["answer"])
        assert "This rests on stand-ins: the boards sheet" in " ".join(told["answer"])
        pages.append(page.path)
    assert " ".join(told["answer"]) in " ".join(cli(*command).stdout.split())
    check_pages(*pages)


@pytest.mark.parametrize("key", [it.key for it in QUESTIONS])
def test_cells_that_a_question_does_not_know_are_not_mixed_into_an_answer(cli, key):
    done = cli("sweep", f"xalapa/{key}", "--vary", "rules.days=1,2", "--games", 4, "--jobs", 1)
    assert "question is not answered" in done.stdout
