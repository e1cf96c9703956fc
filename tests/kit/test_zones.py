"""Zones behave as lists do, the same plain and compiled, and refuse what cannot be done."""

import numba
import pytest

from evenhand import clear, kit
from sim.engine.compiler import compile_entry, record_type
from sim.engine.records import pack
from tests.kit.sandbox import State, dealt


def as_digits(state):
    """Every way of reading a zone, as the digits of one number."""
    digits = 0
    for zone in (state.row, state.display):
        for card in zone:
            digits = 10 * digits + card
    for card in kit.distinct(state.row):
        digits = 10 * digits + card
    for card in state.row:
        kit.move(state.row, state.display, card)
    digits = 1000 * digits + 100 * state.display[0] + 10 * state.display[-1] + len(state.display)
    return 10 * digits + (2 in state.display) + 2 * (not state.row) + 4 * (200 in state.display)


def test_zones_read_as_lists_plain_and_compiled():
    state = dealt(0)
    for card in (3, 1, 3):
        kit.add(state.row, card)
    for card in (4, 2):
        kit.add(state.display, card)
    compiled = compile_entry(as_digits, numba.int64(record_type(State)))
    assert compiled(pack([state], State)[0]) == as_digits(state) == 313_24_13_145_3


def test_a_draw_shuffles_the_discards_in_only_when_it_must_and_then_stops_short():
    state = dealt(0)
    deck = list(state.deck)
    kit.move_all(state.hands[1], state.display)
    assert kit.draw(state.deck, state.row, 3, refill=state.display) == deck[0]
    assert (list(state.row), len(state.display)) == (deck[::-1], 2)
    assert kit.draw(state.deck, state.row, 3, refill=state.display) == kit.NO_CARD
    assert (len(state.row), len(state.deck), len(state.display)) == (5, 0, 0)


def overfill(state):
    for card in (5, 6, 7):
        kit.add(state.deck, card, 100)


def wipe(state):
    clear(state.bag)
    kit.draw(state.deck, state.bag)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (wipe, "wiped by `clear`"),
        (overfill, "a pile holds 256 cards"),
        (lambda state: kit.add(state.display, 5, 128), "at most 127 copies"),
        (lambda state: kit.add(state.display, kit.NO_CARD), "only a row of the sheet"),
        (lambda state: kit.move(state.display, state.bag, 1), "not in that zone"),
        (lambda state: kit.move_at(state.deck, state.bag, 3), "no card at that place"),
        (lambda state: kit.deal(state.deck, state.bag, 4), "too few cards to deal"),
        (lambda state: kit.peek(state.hands[1], 0, 1), "only a pile has top cards"),
        (lambda state: kit.swap(state.deck, state.bag), "only with another pile"),
    ],
)
def test_what_cannot_be_done_is_a_clear_error(misuse, cause):
    with pytest.raises((IndexError, ValueError), match=cause):
        misuse(dealt(0))
