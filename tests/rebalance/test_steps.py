"""The parts of rebalance, each with a few games of Bazaar."""

from dataclasses import replace

import pytest

from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, Step
from evenhand._commands.rebalance.freedom import Freedom
from evenhand._commands.rebalance.prices import Prices, Repricing
from reports.any_game.components.prices.appraisal import Appraisal
from reports.any_game.components.stock import stock
from reports.measure.intervals import Span
from sim.declared.stored import declared_in
from sim.runner.machines import Machines
from sim.study import load_study, plan_of
from tests.prices.pricing import STUDY

pytestmark = pytest.mark.usefixtures("no_training")


@pytest.fixture
def character(here):
    return Character(Audits(load_study(STUDY), "quick", 200, here, Machines(jobs=1)))


@pytest.fixture
def prices(character):
    design = character.audits.first.design
    return Prices(Draft(design.cell), Freedom.of(design.study, design.cell), character)


@pytest.fixture
def cards(character):
    design = character.audits.first.design
    return stock(declared_in(design.facts), design.cell)


def appraised(card, fair):
    error = fair - card.price
    return Appraisal([card], Span(error, 0, 0, is_share=False, ends=(error - 0.5, error + 0.5)), 1)


def test_only_costs_and_declared_levers_move_and_a_defining_one_only_if_allowed():
    def permits(changes, **table):
        study = load_study(STUDY | {"rebalance": table})
        return Freedom.of(study, plan_of(study).cells[0]).permits(changes)

    assert permits({"cards.Hat.cost": 4, "rules.head_start": 10})
    for change in ({"rules.head_start": 11}, {"rules.shown": 5}, {"cards.Hat.gold": 1}):
        assert not permits(change)
    assert not permits({"rules.rounds": 9})
    assert permits({"rules.rounds": 9}, allow=["rules.rounds"])
    assert not permits({"rules.rounds": 9}, allow=["rules.rounds"], keep="rules")
    assert not permits({"cards.Hat.cost": 4}, keep=["cards.hat"])


def test_a_change_may_not_stretch_the_game_or_leave_a_card_dominated(character):
    assert character.objection({"rules.rounds": 9}) == "make the game 12% longer than it was"
    assert character.objection({"cards.Jug.cost": 4}) == "make Jug plainly better than Fan"
    assert character.objection({"cards.Jug.cost": 5}) == ""


def test_only_the_step_that_stretches_the_game_is_taken_back(character):
    changes = [{"cards.Jug.cost": 5}, {"rules.rounds": 9}, {"rules.head_start": 1}]
    steps = [Step(it, [f"finding {number}"], "") for number, it in enumerate(changes)]
    character.take_back(draft := Draft(character.audits.first.design.cell, steps))
    assert draft.changes == {"cards.Jug.cost": 5, "rules.head_start": 1}
    assert draft.excuses.keys() == {"finding 1"}


def test_a_price_that_may_not_go_all_the_way_goes_part_way_and_holds_up_no_other(prices, cards):
    draft = prices.draft
    too_far = Repricing([cards["Jug"]], -2, 1, "")  # at 4 it would beat the Fan
    prices.make([too_far, replace(too_far, twins=[cards["Organ"]], move=1)])
    assert draft.changes == {"cards.Jug.cost": 5, "cards.Organ.cost": 11}
    assert draft.excuses == {"card.Jug": "Its fair price would make Jug plainly better than Fan."}


def test_a_value_that_comes_back_is_no_change(character):
    steps = [Step({"cards.Jug.cost": cost}, [], "") for cost in (8, 6)]
    assert Draft(character.audits.first.design.cell, steps).changes == {}


def test_a_price_goes_back_if_the_designers_looks_the_fairer_but_only_once(prices, cards):
    dearer, step = cards["Organ"].at(2), Step({"cards.Organ.cost": 12}, ["card.Organ"], "")
    prices.draft.steps = [step]
    assert not prices.put_back(appraised(dearer, 11.2), 10)
    assert prices.put_back(appraised(dearer, 10.4), 10) and prices.draft.changes == {}
    prices.draft.steps = [step]
    assert not prices.put_back(appraised(dearer, 10.4), 10)


def test_no_remedy_may_make_a_bargain_of_a_card_whose_price_is_fair(prices, cards):
    prices._latest = [appraised(cards["Jug"], 5.5)]
    assert prices.spoils({"cards.Jug.cost": 4}) and prices.spoils({"cards.Jug.gold": 3})
    assert not prices.spoils({"cards.Jug.cost": 5, "cards.Hat.cost": 1, "rules.head_start": 1})


def test_a_card_that_no_price_would_mend_makes_room_for_a_better_one(prices, cards):
    def moves(name, move):
        found = prices.undominated([Repricing([cards[name]], move, 1, "")], [*cards.values()])
        return {it.twins[0].name: it.move for it in found}

    cards = {name: cards[name] for name in ("Jug", "Fan", "Organ")}
    assert moves("Jug", -4) == {"Jug": -1}
    prices._latest = [appraised(cards["Fan"], -3)]
    assert moves("Jug", -4) == {"Jug": -4, "Fan": -4}
    assert moves("Organ", -1) == {"Organ": -1}
