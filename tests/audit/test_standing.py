"""Firm, conditional, accepted or a note: on a dice game whose faults are known exactly."""

import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import evenhand
from evenhand._commands.audit.auditor import prepare
from evenhand._commands.audit.refuting import _agree
from evenhand._commands.audit.trials import _helps
from reports.audit.side_effects import worsened
from reports.audit.standing import accepts
from sim.runner.coordinator import Machines
from sim.study import plan_of
from tests.audit.examining import DICE_RACE, AsWritten, examined, problems
from tests.audit.test_against import finding

BIASED = {"free_win": 0.4}


@pytest.fixture
def race(here):
    """Writes the game with some of its text replaced, and gives its name."""

    def write(*pairs):
        text = Path(shutil.copy(DICE_RACE, here)).read_text()
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        Path("dice_race.py").write_text(text)
        return "dice_race.py"

    return write


def assuming(low):
    doc = '"The chance that seat 2 wins outright.", low=0, high=1'
    return f"option(0.0, {doc}", f"option(0.4, {doc}, assumed=({low}, 0.6)"


def seats(study, **changes):
    return examined(study, 2000, only="seats", **changes)


def test_a_fault_that_an_assumption_can_undo_is_conditional_and_says_where(race):
    found = seats(race(assuming(low=0)))
    (doubted,) = found["conditional"]
    assert problems(found) == [] and "not balanced" not in found["verdict"]
    assert doubted["depends_on"] == ["rules.free_win"]
    assert 'with "free win" set to 0.0 ' in doubted["condition"]
    assert "set to 0.6" not in doubted["condition"]


def test_a_fault_that_holds_across_the_range_is_firm(race):
    found = seats(race(assuming(low=0.3)))
    assert "seat.2.of.2" in problems(found) and found["conditional"] == []


def test_a_value_that_the_study_sets_is_no_assumption(race):
    assert "seat.2.of.2" in problems(seats(race(assuming(low=0)), rules={"free_win": 0.5}))


@pytest.mark.parametrize(
    ("line_up", "standing"),
    [
        ({}, "conditional"),
        ({"strategies": ["weave", "left", "right"]}, "conditional"),
        ({"strategies": ["left", "right"]}, "findings"),
    ],
)
def test_only_a_table_that_the_designer_chose_makes_a_finding_firm(line_up, standing):
    """Whoever goes left leads from the start, and strong players all go left together."""
    found = examined(DICE_RACE, 600, only="lead", rules={"left_wins": True}, **line_up)
    assert "runaway" in problems(found, standing)
    if standing == "conditional":
        assert found["findings"] == [] and found[standing][0]["depends_on"] == ["strategies"]


def test_what_only_random_players_show_is_a_note(race):
    wobble = "    weight = BIG"
    stalling = "    if action == RIGHT and state.round == 1:\n        state.outcome = eh.CAPPED\n"
    game = race((wobble, stalling + wobble), ('"right", "weave"]', '"weave"]'))
    found = examined(game, 600, only="endings")
    assert [it["key"] for it in found["notes"]] == ["stalls"]
    assert found["findings"] == found["conditional"] == []


def test_an_accepted_finding_stays_visible_and_leaves_the_headline():
    found = seats(DICE_RACE, rules=BIASED, audit={"accept": ["seat.*"]})
    assert problems(found) == [] and "seat.2.of.2" in problems(found, "accepted")
    assert "not balanced" not in found["verdict"] and "1 finding is accepted" in found["verdict"]


@pytest.mark.parametrize(
    ("pattern", "key", "does"),
    [
        ("seat.1", "seat.1.of.4", True),
        ("seat.1", "seat.10.of.12", False),
        ("card.Paper", "card.Paper Q1", False),
        ("card.St", "card.St. Elm", False),
        ("card.paper [1]?", "card.Paper [1]?", True),
        ("*.Postdoc", "unsold.Postdoc", True),
    ],
)
def test_patterns(pattern, key, does):
    assert accepts(pattern, key) == does


def test_a_mistyped_acceptance_is_pointed_out():
    found = examined(DICE_RACE, 20, audit={"accept": "stals"})
    assert any('accepts "stals"' in it and '"stalls"?' in it for it in found["warnings"])
    with pytest.raises(evenhand.InputError, match="must list the keys of findings"):
        examined(DICE_RACE, 20, audit={"accept": [1]})


def test_finding_nothing_is_no_reassurance_when_most_checks_are_undecided():
    found = examined(DICE_RACE, 150, only="seats,endings")
    assert found["fine"] and found["verdict"].startswith("Too little was settled")


@pytest.mark.parametrize(
    ("again", "agrees"), [(0.59, True), (0.505, False), (0.4, False), (0.53, False)]
)
def test_a_second_learner_must_find_much_the_same(again, agrees):
    assert _agree(finding(strong=0.6).judgement, finding(strong=again).judgement) == agrees


def test_remedies_are_tried_together_and_what_they_worsen_is_said(race):
    """The levers can each mend one fault, and losing the head start brings on stalls."""
    stalls = "< rules.stalls else"
    levers = 'levers=[eh.Lever("first_counts"), eh.Lever("free_win", 0, 0)],\n    line_up='
    game = race((stalls, "< 0.3 * (not rules.free_win) else"), ("line_up=", levers))
    changes = {"rules.first_counts": True, "rules.free_win": 0.3}
    audit = evenhand.audit(game, only="seats,lead,endings", games=500, set=changes, jobs=1)
    tried = {it["question"]: it["suggestion"] for it in audit.findings}
    assert tried["seats"]["changes"] == {"rules.free_win": 0}
    assert 'together with changing the rule "first counts"' in tried["seats"]["text"]
    assert tried["seats"]["command"] == tried["lead"]["command"]
    assert any(it.startswith("A new") and "stall" in it for it in tried["lead"]["side_effects"])


class Quirky(AsWritten):
    """As if training had taught the players of any changed game to go left, for no reason."""

    learns_at = ("strong",)
    is_changed = False

    def made_for(self, cell):
        players = self.held()
        players.is_changed = True
        return players

    def table(self, variant):
        is_quirky = self.is_changed or not plan_of(variant).cells[0].rules["free_win"]
        return variant.changed({"strategies": ["left"]}) if is_quirky else variant


@pytest.mark.parametrize(("cause", "is_blamed"), [("True", False), ("not rules.free_win", True)])
def test_a_remedy_is_not_blamed_for_what_its_players_would_do_anyway(race, here, cause, is_blamed):
    stalls = "< rules.stalls else", f"< 0.3 * (action == LEFT and {cause}) else"
    game = race(stalls, ("line_up=", 'levers=[eh.Lever("free_win", 0, 0)],\n    line_up='))
    auditor = prepare(game, None, "quick", "seats,endings", 500, None, {"rules": BIASED}, "audit")
    auditor.design.strong = Quirky(auditor.design.study)
    auditor.suggest(auditor.examine_both(Machines(jobs=1)), Machines(jobs=1))
    (tried,) = auditor.record.suggestions.values()
    assert any("strong play" in it and "stall" in it for it in tried.harms) == is_blamed


def test_a_seat_that_a_remedy_makes_unfair_is_among_its_harms():
    def seats(*shares):
        found = (finding(strong=share) for share in shares)
        return [replace(it, key=f"seat.{n}", group="seats") for n, it in enumerate(found, 1)]

    harms = worsened(seats(0.7, 0.5), seats(0.55, 0.6))
    assert [(kind, it.key) for kind, it in harms] == [("new", "seat.2")]


@pytest.mark.parametrize(("other_seat", "helps"), [(0.5, True), (0.7, False)])
def test_a_change_that_moves_the_fault_to_another_seat_does_not_help(other_seat, helps):
    def seat(key, share):
        return replace(finding(strong=share), key=key, group="seats")

    after = {"2": seat("2", 0.5), "1": seat("1", other_seat)}
    assert _helps(SimpleNamespace(finding=seat("2", 0.62)), after) == helps
