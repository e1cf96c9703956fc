"""What a player knows, and states that they could not tell from the true one."""

from sim.engine import Stream, clear, copy, fresh_key, kernel, shuffle
from sim.nobel_run.cards import MARKET_DECKS, NO_CARD, Hand, add_to_hand, cards_in, pop, push
from sim.nobel_run.market import slots
from sim.nobel_run.rules import Rules
from sim.nobel_run.sheet import in_game
from sim.nobel_run.state import Secrets, State, View
from sim.nobel_run.turns import seed_chance


@kernel
def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    view.seat, view.round, view.last_seat = seat, state.round, state.last_seat
    copy(view.hand, state.secrets[seat].hand)
    for other in range(len(view.hand_sizes)):
        view.hand_sizes[other] = state.secrets[other].hand.count
    copy(view.turn, state.turn)
    copy(view.market, state.market)
    copy(view.players, state.players)
    if rules.has_effects:
        copy(view.lasting, state.lasting)


@kernel(inline=False)
def imagine(view: View, rules: Rules, rng: Stream, state: State) -> None:
    state.seat, state.round, state.last_seat = view.seat, view.round, view.last_seat
    copy(state.turn, view.turn)
    copy(state.market, view.market)
    copy(state.players, view.players)
    copy(state.lasting, view.lasting)
    copy(state.secrets[view.seat].hand, view.hand)
    seed_chance(state, rules, fresh_key(rng))
    for seat in range(rules.players):
        own = state.secrets[seat]
        imagine_piles(view, rules, seat, own)
        shuffle(rng, own.deck.cards, own.deck.count)
        deal_hand(own, rules, view.hand_sizes[seat])
    for deck in range(MARKET_DECKS):
        pile, top = state.decks[deck], view.market.tops[deck]
        for card in range(1, rules.kinds):
            if rules.cards[card].deck == deck:
                for _ in range(view.market.in_decks[card] - (card == top)):
                    push(pile, card)
        shuffle(rng, pile.cards, pile.count)
        if top != NO_CARD:
            push(pile, top)
    for card in range(1, rules.kinds):
        state.added[card] = surplus(state, rules, card)


@kernel
def surplus(state: State, rules: Rules, card: int) -> int:
    """How many more copies of a card are on the table than came out of the box."""
    copies = state.market.in_decks[card]
    for slot in range(slots(rules)):
        copies += state.market.display[slot] == card
    for seat in range(rules.players):
        copies += state.players[seat].owned[card] + state.players[seat].cv[card]
    return copies - in_game(rules.cards[card], rules.players)


@kernel
def imagine_piles(view: View, rules: Rules, seat: int, own: Secrets) -> None:
    """The seat's discard pile, and as its deck all its cards that the viewer cannot see."""
    player, played = view.players[seat], view.turn.played
    for card in range(1, rules.kinds):
        if player.owned[card]:
            unseen = player.owned[card] - player.discards[card]
            for position in range(played.count if seat == view.turn.seat else 0):
                unseen -= played.cards[position] == card
            for _ in range(unseen - copies_in(own.hand, card)):
                push(own.deck, card)
            for _ in range(player.discards[card]):
                push(own.discards, card)


@kernel
def copies_in(hand: Hand, card: int) -> int:
    copies = 0
    for position in range(hand.count):
        copies += hand.cards[position] == card
    return copies


@kernel
def deal_hand(own: Secrets, rules: Rules, size: int) -> None:
    while own.hand.count < size:
        card = pop(own.deck)
        add_to_hand(own.hand, card, rules.cards[card])


def reshuffle(state: State, rules: Rules, seat: int, rng: Stream) -> None:
    """Deal afresh the other hands, and the order of every deck below what shows."""
    seed_chance(state, rules, fresh_key(rng))
    for other, own in enumerate(state.secrets[: rules.players]):
        size = own.hand.count
        if other != seat:
            for card in cards_in(own.hand):
                push(own.deck, card)
            clear(own.hand)
        shuffle(rng, own.deck.cards, own.deck.count)
        deal_hand(own, rules, size)
    for pile in state.decks:
        shuffle(rng, pile.cards, pile.count - 1)
