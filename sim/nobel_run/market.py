"""The two market decks and their displays."""

from sim.engine import derive, kernel
from sim.engine.streams import mix
from sim.nobel_run.cards import ADVANCED, BASIC, MARKET_DECKS, MOST_CARDS, NO_CARD, pop, top_of
from sim.nobel_run.players import MARKET
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import State

INDEX_BITS = MOST_CARDS.bit_length()


@kernel
def slots(rules: Rules) -> int:
    return MARKET_DECKS * rules.display_size


@kernel
def open_market(state: State, rules: Rules) -> None:
    for deck in range(MARKET_DECKS):
        shuffle_deck(state, rules, deck)
    for slot in range(slots(rules)):
        refill(state, rules, slot)


@kernel
def shuffle_deck(state: State, rules: Rules, deck: int) -> None:
    """Order the copies by lots hashed from their names, so that one more card moves no other."""
    stock, pile, lots = rules.stocks[deck], state.decks[deck], state.lots
    key, count = derive(state.key, MARKET, deck), stock.pile.count
    for index in range(count):
        lots[index] = mix(key, stock.keys[index]) >> INDEX_BITS << INDEX_BITS | index  # no ties
    for index in range(count):
        place = 0
        for other in range(count):
            place += lots[other] < lots[index]
        pile.cards[place] = stock.pile.cards[index]
        state.market.in_decks[stock.pile.cards[index]] += 1
    pile.count = count


@kernel
def take_top(state: State, deck: int) -> int:
    """The top card of a market deck, or NO_CARD if it has run out."""
    pile = state.decks[deck]
    if pile.count == 0:
        return NO_CARD
    card = pop(pile)
    state.market.in_decks[card] -= 1
    state.market.tops[deck] = top_of(pile)
    return card


@kernel
def refill(state: State, rules: Rules, slot: int) -> None:
    """Replace whatever is in a slot with the top card of its deck."""
    log = state.log
    log.showings[state.market.display[slot]].turns += log.turns - log.arrivals[slot]
    card = take_top(state, BASIC if slot < rules.display_size else ADVANCED)
    state.market.display[slot], log.arrivals[slot] = card, log.turns
    showing = log.showings[card]
    showing.displayed += card != NO_CARD
    showing.first_round = showing.first_round or state.round


@kernel
def rival_takes_a_paper(state: State, rules: Rules) -> None:
    """In a game for one, the displayed paper of least prestige goes: the earliest, on a tie."""
    chosen, least = -1, 0
    for slot in range(slots(rules)):
        face = rules.cards[state.market.display[slot]]
        if face.is_paper and (chosen < 0 or face.prestige < least):
            chosen, least = slot, face.prestige
    if chosen >= 0:
        state.added[state.market.display[chosen]] -= 1
        refill(state, rules, chosen)
