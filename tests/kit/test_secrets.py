"""A view never changes with what its seat cannot know, and an imagined state fits the view."""

import random
from collections import Counter
from types import SimpleNamespace
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evenhand as eh
from evenhand import kit
from sim.kit.derive import Derived
from tests.kit.examples import example, example_match
from tests.kit.sandbox import BOX, PLAYERS, SEEN_BY_FIRST, dealt, imagined, view_of, zone_at
from tests.tables import trace

PLACES = st.sampled_from([*SEEN_BY_FIRST, *[*SEEN_BY_FIRST][:4] * 2])
VERBS = ["draw", "move", "move_at", "move_all", "swap", "pass_on", "shuffle", "peek", "reveal"]
VERBS += ["reveal_card", "refill", "move", "peek"]
MOVES = st.tuples(st.sampled_from(VERBS), PLACES, PLACES, st.integers(0, PLAYERS - 1))
SCRIPTS = st.lists(MOVES, min_size=2, max_size=8)


def perform(state, move, whim):
    """Make the move, and return what it shows the first seat besides the zones that it sees."""
    verb, one, other, number = move
    source, target = zone_at(state, one), zone_at(state, other)
    card = whim.choice(list(source) or [kit.NO_CARD])  # chosen in private
    depth = number + 1 if source.is_pile else len(source)
    is_watched = SEEN_BY_FIRST[one] or SEEN_BY_FIRST[other]
    if verb in ("draw", "refill"):
        drawn = kit.draw(source, target, refill=state.display if verb == "refill" else None)
        return drawn if is_watched else None
    if verb == "move" and source:
        kit.move(source, target, card)
        return card if is_watched else None
    if verb == "move_at" and source.is_pile and number < len(source):
        kit.move_at(source, target, number)
    elif verb == "move_all":
        kit.move_all(source, target)
    elif verb == "swap" and source.is_pile == target.is_pile:
        kit.swap(source, target)
    elif verb == "pass_on":
        kit.pass_on(state.hands, PLAYERS, to_left=number > 0)
    elif verb == "shuffle":
        kit.shuffle(source)
    elif verb == "peek":
        kit.peek(source, number % 2, depth)
        return list(source)[-depth:] if number % 2 == 0 else None
    elif verb == "reveal":
        kit.reveal(source, depth)
        return list(source)[-depth:]
    elif verb == "reveal_card" and source and not source.is_pile:
        kit.reveal_card(source, card)
        return card
    return None


def in_sight(state):
    zones = ((zone_at(state, place), is_seen) for place, is_seen in SEEN_BY_FIRST.items())
    return [list(zone) if is_seen else len(zone) for zone, is_seen in zones]


def played(script, deal):
    """The state after a script, and all that the first seat has laid eyes on."""
    state, whim = dealt(deal), random.Random(deal)
    history = [in_sight(state)]
    for move in script:
        history += [perform(state, move, whim), in_sight(state)]
    return state, repr(history)


@settings(max_examples=120)
@given(SCRIPTS)
def test_games_that_looked_the_same_to_a_seat_give_it_the_same_view(script):
    views = {}
    for deal in range(20):
        state, history = played(script, deal)
        view = view_of(state)
        assert views.setdefault(history, view) == view


@settings(max_examples=200)
@given(SCRIPTS, st.integers(0, 99), st.integers(0, PLAYERS - 1))
def test_a_view_is_true_and_an_imagined_state_fits_it(script, deal, seat):
    state, _ = played(script, deal)
    view = view_of(state, seat)
    for world in (state, imagined(view, deal)):
        assert view_of(world, seat) == view
        assert sum((Counter(zone_at(world, at)) for at in SEEN_BY_FIRST), Counter()) == BOX
        for place in SEEN_BY_FIRST:
            zone, sight = zone_at(world, place), zone_at(view, place)
            assert len(sight) == len(zone)
            assert Counter(filter(None, sight)) <= Counter(zone)
            if zone.is_pile:
                assert all(
                    seen in (kit.NO_CARD, card) for seen, card in zip(sight, zone, strict=True)
                )


def test_a_peek_follows_the_card_until_it_may_have_gone():
    state = dealt(1)
    kit.peek(state.deck, 0, 1)
    card = kit.top(state.deck)
    assert (kit.top(view_of(state).deck), kit.top(view_of(state, 2).deck)) == (card, kit.NO_CARD)
    kit.draw(state.deck, state.hands[1])
    assert list(view_of(state).hands[1]) == [card]
    assert all(card in imagined(view_of(state), key).hands[1] for key in range(20))
    kit.move(state.hands[1], state.display, next(it for it in state.hands[1] if it != card))
    assert list(view_of(state).hands[1]) == [card]
    kit.draw(state.hands[1], state.bag)
    assert list(view_of(state).hands[1]) == []


def test_a_passed_hand_is_remembered_by_its_giver_alone():
    state = dealt(2)
    given_away = [list(hand) for hand in state.hands]
    kit.pass_on(state.hands, PLAYERS)
    known = [list(hand) for hand in view_of(state, 1).hands]
    assert known == [[], given_away[0], given_away[1]]
    kit.pass_on(state.hands, PLAYERS, to_left=False)
    assert [list(hand) for hand in state.hands] == given_away


def test_each_unseen_card_is_as_likely_to_be_imagined_anywhere():
    view = view_of(dealt(3))
    tops = Counter(kit.top(imagined(view, key).deck) for key in range(700))
    for card, copies in (Counter(BOX) - Counter(view.hands[0])).items():
        assert tops[card] / 700 == pytest.approx(copies / 7, abs=0.06)


def test_a_secret_choice_is_in_no_view_and_is_imagined_as_any_legal_one():
    game, match = example("draft"), example_match("draft", *["collector"] * 3, plain=True, rounds=1)
    first, second = trace(match)[3:5]
    guesses = set()
    for key in range(60):
        state = game.state()
        game.imagine(second.view, match.rules, eh.Stream(position=key), state)
        assert eh.part_of(state.choices[0]) in state.hands[0]
        guesses.add(state.choices[0])
    assert len(guesses) > 1
    assert first.action not in second.view.choices[:1]


def test_a_deck_builders_cards_are_imagined_in_their_own_players_zones():
    game = example("deckbuilder")
    match = example_match("deckbuilder", "big_money", "big_money_smithy", plain=True)
    step, state = trace(match)[25], game.state()
    game.imagine(step.view, match.rules, eh.Stream(), state)
    for real, guess in zip(step.before.players, state.players, strict=True):
        assert sorted([*real.hand, *real.deck]) == sorted([*guess.hand, *guess.deck])
    assert state.players[0].deck.cards != step.before.players[0].deck.cards


def test_a_hidden_number_is_its_owners_and_is_imagined_over_its_range():
    class Dice(kit.CardState):
        dice: Annotated[list[int], 2, kit.BY_SEAT, kit.OWNER, range(2, 7, 2)]

    derived, rules = Derived(Dice, 2), SimpleNamespace(players=2)
    view, rng, seen = derived.view(), eh.Stream(), set()
    derived.observe(Dice(dice=[4, 6]), rules, 0, view)
    assert view.dice == [4, 0]
    for _ in range(30):
        derived.imagine(None)(view, rules, rng, state := Dice())
        seen.add(tuple(state.dice))
    assert seen == {(4, 2), (4, 4), (4, 6)}


@pytest.mark.parametrize(
    ("hint", "mend"),
    [
        (kit.Zone, "say who sees this zone"),
        (Annotated[kit.Zone, kit.OWNER], "marked kit.BY_SEAT"),
        (Annotated[list[kit.Zone], 2, kit.BY_SEAT, kit.OWNER], "one for each of 4 players"),
        (Annotated[int, kit.NOBODY], "say what this hidden number may be"),
        (list[int], "a list of a fixed size"),
    ],
)
def test_a_wrong_mark_is_refused_with_its_mend(hint, mend):
    with pytest.raises(eh.InputError, match=rf"State\.thing.*{mend}"):
        Derived(type("State", (kit.CardState,), {"__annotations__": {"thing": hint}}), 4)


def test_a_card_cannot_slip_unseen_from_one_pool_to_another():
    game, rules = (
        example("deckbuilder"),
        example_match("deckbuilder", *["random"] * 3, plain=True).rules,
    )
    game.start(state := game.state(), rules, 1)
    with pytest.raises(ValueError, match="cannot leave its pool"):
        kit.draw(state.players[1].hand, state.players[2].hand)
    game.check(state, rules)
    kit.add(state.supply, 1)
    with pytest.raises(AssertionError, match="began with 10 of Bazaar and now has 11"):
        game.check(state, rules)
