"""Priority lists."""

import contextlib

import optuna
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.engine import configure
from sim.errors import InputError
from sim.game import CAPPED
from strategies.nobel_run.plans import read_plan
from strategies.nobel_run.priority import Plan
from tests.nobel_run.scene import Scene
from tests.nobel_run.seating import edited, match, row, with_rows
from tests.tables import fixtures

WORK = ["Work"] * 5
EXAMPLE = "buy Postdoc while I own fewer than 2; publish from round 8; otherwise the best paper"
RULES = Scene(WORK).rules


def test_the_example_does_what_it_says():
    def scene(owned):
        hand, display = (
            ["International project", "Predoc", "Work"],
            ["Paper Q4", "Postdoc", "Paper Q3"],
        )
        return Scene(hand, WORK, display=display, deck=["Postdoc"] * owned)

    assert scene(1).turn_of("priority", plan=EXAMPLE) == ["buy Postdoc", "end_turn"]
    assert scene(2).turn_of("priority", plan=EXAMPLE) == ["buy Paper Q3", "end_turn"]
    late = scene(2)
    late.state.round = 8
    assert late.choice("priority", plan=EXAMPLE) == "publish International project"


# It is round 5, the seat has 7 prestige to the other's 9, and owns 15 Work and a Paper Q4.
@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("from round 5", "from round 6 on"),
        ("until round 5", "until round 4"),
        ("after round 4", "after round 5"),
        ("before round 6", "before round 5"),
        ("in round 5", "if the round is 4"),
        ("if round<=5", "if round < 5"),
        ("if my prestige is at least 7", "when prestige > 7"),
        ("if I have exactly 7 prestige", "if I have more than 7 prestige"),
        ("if my lead is -2", "while my lead is below -2"),
        ("while I trail", "while I lead"),
        ("while I own none", "while I own at least 1"),
        ("while I own no Senior", "while I own no Work"),
        ("if I own 1 Paper Q4", "if I own 1 Paper Q1 open access"),
        ("if I own no more than 15 cards", "if I own at most 14 cards."),
        ("from round 2 and until round 5, if I trail", "from round 2 and while I lead"),
    ],
)
def test_conditions(true, false):
    scene = Scene(WORK, WORK, display=["Predoc"])
    scene.state.round, scene.state.players[0].cv[scene.card("Paper Q4")] = 5, 1
    scene.state.players[0].prestige, scene.state.players[1].prestige = 7, 9
    assert scene.choice("priority", plan=f"buy Predoc {true}") == "buy Predoc"
    assert scene.choice("priority", plan=f"buy Predoc {false}") == "end_turn"


@pytest.mark.parametrize(
    ("plan", "choice"),
    [
        ("BUY  senior or 'Care' or Predoc", "buy Care"),
        ("the best card", "buy Katherine Johnson"),
        ("the dearest card", "buy Lise Meitner"),
        ("buy the best effort card", "buy Lise Meitner"),
        ("the best data card", "buy Katherine Johnson"),
        ("the best money card", "buy Predoc"),
        ("publish", "publish National project"),
        ("publish the weakest card", "publish Leaky pipeline"),
        ("publish a starting card", "publish Work"),
        ("block the leader; attack", "attack Leaky pipeline"),
        (["buy Senior", "smear with Leaky pipeline"], "smear Leaky pipeline"),
        ("buy Senior\nthen publish Work;", "publish Work"),
        ("buy Senior; otherwise play as all_rounder", "smear Leaky pipeline"),
    ],
)
def test_steps(plan, choice):
    hand = ["National project", "Work", "Work", "Leaky pipeline"]
    display = ["Lise Meitner", "Predoc", "Care", "Katherine Johnson"]
    scene = Scene(hand, WORK, display=display)
    assert scene.choice("priority", plan=plan) == choice


def test_a_card_on_top_of_a_deck_is_bought_after_the_fee():
    scene = Scene(["National project", "Work", "Work", "Leaky pipeline"], WORK, tops=["Postdoc"])
    turn = scene.turn_of("priority", plan="buy Postdoc")
    assert turn == ["discard Leaky pipeline", "buy_top Postdoc", "end_turn"]


@pytest.mark.parametrize(
    "name", ["Publish or perish", "Now; or never", "C++ (2nd ed.)", "İz", "论文"]
)
def test_any_name_can_be_written(name):
    scene = Scene(WORK, WORK, display=[name], sheet=with_rows(row(name)))
    for plan in (name, f'buy "{name}" while I own no {name}; publish'):
        assert scene.choice("priority", plan=plan) == f"buy {name}"


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("publish; buy Postdok", 'step 2 .*unknown card "Postdok". Did you mean "Postdoc"'),
        ("buy Postdoc whilst I trail", 'cannot read "whilst I trail"'),
        ("buy Postdoc from round two", "a whole number is missing"),
        ("buy Postdoc from round 2.5", "a whole number is missing"),
        ("buy", "a card is missing"),
        ("buy Work", "never for sale"),
        ("publish Paper Q4", "is a paper"),
        ("smear with Care", "Care cannot smear"),
        ("the best paper while I own fewer than 2", "say what to count"),
        ("publish if __import__('os')", "cannot read"),
        (" ; ", "it is empty"),
        ("publish;" * 41, "too many steps"),
        ("publish" + " from round 1" * 7, "too many conditions"),
    ],
)
def test_what_cannot_be_read_is_refused(plan, message):
    with pytest.raises(InputError, match=message):
        read_plan([plan], RULES)


WORDS = """buy publish attack with or the best paper card Postdoc Paper Q1 open while I own
    fewer than no 2 -1 cards from round lead is ; , . " and otherwise"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=12))
def test_any_text_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        assert read_plan([" ".join(words)], RULES)


def test_the_default_list_finishes_its_games():
    results = match(["priority"] * 4).play(fixtures(1000, detailed=False), 1).results
    assert (results["outcome"] == CAPPED).mean() < 0.01


def test_proposals_find_a_planted_card():
    sheet = edited("Lab equipment", cost_money=2, prestige=8)
    setup, games = Scene(WORK, WORK, sheet=sheet).setup, fixtures(400, detailed=False)

    def win_share(trial):
        params = Plan.propose(trial, setup)
        trial.set_user_attr("plan", configure(Plan, setup, **params).plan)
        return (
            match([("priority", params), "engine"], sheet)
            .play(games, 1)
            .results["won"][:, 0]
            .mean()
        )

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(win_share, n_trials=60)
    assert "buy Lab equipment" in study.best_trial.user_attrs["plan"]
