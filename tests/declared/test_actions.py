import pytest
from hypothesis import given
from hypothesis import strategies as st

import evenhand as eh
from evenhand.games import nobel_run
from sim.catalog import find_game
from sim.engine import configure
from sim.game import Setup
from sim.sheets import bundled_sheets

PART = st.integers(0, 65_535)


def rules_of(name, players):
    game = find_game(name)
    return game, configure(game.rules, Setup(players, bundled_sheets(game.sheets)))


@given(st.integers(0, 255), PART, PART, PART)
def test_an_action_comes_apart_as_it_was_built(kind, first, second, third):
    action = eh.action_of(kind, first, second, third)
    assert eh.kind_of(action) == kind and eh.action_of(kind) == kind
    assert [eh.part_of(action, index) for index in range(3)] == [first, second, third]


@pytest.mark.parametrize("given", [(256,), (-1,), (1, -1), (1, 0, 65_536)])
def test_what_would_spill_into_another_part_is_refused(given):
    with pytest.raises(ValueError, match="must be from 0"):
        eh.action_of(*given)


def test_nobel_runs_actions_are_read_by_its_own_numbering():
    game, rules = rules_of("nobel_run", 3)
    card = nobel_run.find_card(rules, "Postdoc")
    assert rules.cards[card].name == eh.row_names(rules, "cards")[card] == "Postdoc"
    attack = eh.decode(game, rules, 7 << 16 | card << 8 | 2)
    assert (attack.kind.name, attack.values) == ("attack", {"card": card, "target": 2})
    assert str(attack) == "attacks seat 3 with Postdoc"
    assert eh.decode(game, rules, 7 << 16 | card << 8 | 3) is None  # there is no fourth seat
    assert eh.decode(game, rules, 2 << 16) is None  # nor a card 0


def test_one_number_is_read_by_the_phase():
    game, rules = rules_of("spyfall", 4)
    told = [str(eh.decode(game, rules, 1, game.view(phase=phase))) for phase in (0, 3, 5, 6)]
    assert told == [
        "turns to seat 2",
        "stops the clock to accuse",
        "votes yes",
        f"guesses {rules.locations[1]}",
    ]


def test_a_part_may_count_down():
    game, rules = rules_of("xalapa", 2)
    assert str(eh.decode(game, rules, ~40, game.view(phase=1))) == "calls after 40 steps"


def test_parameters_that_count_the_players_are_not_taken_for_the_rules():
    class Params(eh.Record):
        players: int

    game, rules = rules_of("nobel_run", 3)
    assert configure(Params, Setup(3, bundled_sheets(game.sheets), rules)) == Params(players=3)
