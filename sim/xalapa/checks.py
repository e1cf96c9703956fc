"""What the conformance suite needs: what must always hold, and what a seat cannot know."""

from sim.engine import Stream, below, fresh_key, seed
from sim.engine.bits import bit, count_bits
from sim.xalapa.dealing import lay_out
from sim.xalapa.decks import clashes
from sim.xalapa.puzzle import is_placement
from sim.xalapa.rules import Bidding, Rules
from sim.xalapa.squares import any_square
from sim.xalapa.state import Phase, State


def check(state: State, rules: Rules) -> None:
    for deck, full in zip(state.decks, rules.decks, strict=True):
        piles = (deck.stock, deck.in_play, deck.discards)
        cards = [card for pile in piles for card in pile.cards[: pile.size]]
        assert sorted(cards) == sorted(full.cards[: full.size]), "a card was lost or doubled"
    for challenge in state.layout.challenges[1 : rules.challenge_count]:
        assert not clashes(challenge.top, challenge.bottom), "two cards that clash are paired"
    for player in state.seats[: rules.players]:
        today = player.today
        assert is_placement(rules.sides[player.side], rules.stones, today.stones)
        assert today.covered & ~today.failed == 0, "a tile covers a challenge that was met"
        assert today.is_settled or count_bits(today.covered) <= player.tiles
        assert 0 <= player.tiles <= rules.mistake_tiles
        assert today.steps <= today.call, "a player thought on after calling"


def reshuffle(state: State, rules: Rules, seat: int, rng: Stream) -> None:
    for deck in state.decks:
        seed(deck.rng, fresh_key(rng))
    if state.phase == Phase.BID and rules.bid == Bidding.BLIND:
        lay_out(state, rules)
    for other, rival in enumerate(state.seats[: rules.players]):
        if other == seat or state.phase == Phase.CHECK:
            continue
        if rival.today.has_placed:
            rival.today.stones = bit(any_square(rules.sides[rival.side].squares, rng))
        if state.phase == Phase.THINK:
            rival.today.call = below(rng, rules.day_seconds)
        if state.phase == Phase.BID and rival.today.bid:
            rival.today.bid = rules.number_tiles[below(rng, len(rules.number_tiles))]
