"""What must hold of every state."""

from collections import Counter

from sim.nobel_run.cards import MARKET_DECKS, RESOURCES, cards_in, top_of
from sim.nobel_run.knowledge import surplus
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import State


def _counted(counts: list[int]) -> Counter[int]:
    return Counter({card: copies for card, copies in enumerate(counts) if copies})


def check(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        _check_player(state, rules, seat)
    decks = Counter(card for pile in state.decks for card in cards_in(pile))
    assert decks == _counted(state.market.in_decks), "the market decks are miscounted"
    assert state.market.tops == [top_of(state.decks[deck]) for deck in range(MARKET_DECKS)]
    assert min(state.turn.pool) >= 0 and state.turn.fees >= 0, "more was spent than there was"
    for card, face in enumerate(rules.cards[1 : rules.kinds], 1):
        assert surplus(state, rules, card) == state.added[card], f"{face.name} is not conserved"


def _check_player(state: State, rules: Rules, seat: int) -> None:
    player, own = state.players[seat], state.secrets[seat]
    hand, discards = cards_in(own.hand), cards_in(own.discards)
    played = cards_in(state.turn.played) if seat == state.turn.seat else []
    cards = [*hand, *cards_in(own.deck), *discards, *played]
    faces = [rules.cards[card] for card in cards]
    assert Counter(cards) == _counted(player.owned), "a player's cards are miscounted"
    assert Counter(discards) == _counted(player.discards), "a discard pile is miscounted"
    assert player.card_count == len(cards)
    assert player.strength == sum(face.strength for face in faces)
    assert player.income == [sum(face.gives[at] for face in faces) for at in range(RESOURCES)]
    assert own.hand.cards == sorted(own.hand.cards, reverse=True), "a hand is out of order"
    assert own.hand.worth == sum(rules.cards[card].worth for card in hand)
    assert own.hand.dilemmas == sum(rules.cards[card].dilemmas for card in hand)
    assert own.hand.hostile == sum(rules.cards[card].is_hostile for card in hand)
    assert own.hand.smears == sum(rules.cards[card].smear > 0 for card in hand)
    blocks = player.blocks[: player.block_count]
    assert all(block.owed > 0 and player.cv[block.card] for block in blocks)
    assert player.barred == sum({1 << rules.cards[block.card].attack for block in blocks})
