"""A deck-builder that declares nothing and marks nothing, with a good money strategy to beat."""

from typing import Annotated

import evenhand as eh

COPPER, SILVER, GOLD, FARM, TOWN, CITY, CURSE, SCHOOL, INN, FAIR, STUDY, HEX = range(12)
KINDS = 12
COST = (0, 3, 6, 2, 5, 8, 0, 4, 3, 5, 5, 5)
COINS = (1, 2, 3, 0, 0, 0, 0, 0, 0, 1, 0, 0)
POINTS = (0, 0, 0, 1, 3, 6, -1, 0, 0, 0, 0, 0)
DRAWS = (0, 0, 0, 0, 0, 0, 0, 3, 1, 1, 2, 2)
PLAYS = (0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 1, 0)
SUPPLY = (46, 40, 30, 8, 8, 8, 10, 10, 10, 10, 10, 10)
PASS, PLAY, BUY = 0, 100, 200
MOST_ROUNDS = 60

Counts = Annotated[list[int], KINDS]


class Player(eh.Record):
    deck: Counts
    hand: Counts
    played: Counts
    discards: Counts
    owned: Counts
    luck: eh.Stream


class State(eh.BaseState):
    players: Annotated[list[Player], 2]
    supply: Counts
    plays: int
    buys: int
    coins: int
    is_buying: bool


class View(eh.Record):
    seat: int
    round: int
    hand: Counts
    owned: Annotated[list[Counts], 2]
    supply: Counts
    plays: int
    buys: int
    coins: int
    is_buying: bool


@eh.kernel
def pour(source, target):
    for card in range(KINDS):
        target[card] += source[card]
        source[card] = 0


@eh.kernel
def size(pile):
    total = 0
    for card in range(KINDS):
        total += pile[card]
    return total


@eh.kernel
def draw(player, count):
    for _ in range(count):
        if size(player.deck) == 0:
            pour(player.discards, player.deck)
        if size(player.deck):
            lot, card = eh.below(player.luck, size(player.deck)), 0
            while lot >= player.deck[card]:
                lot -= player.deck[card]
                card += 1
            player.deck[card] -= 1
            player.hand[card] += 1


@eh.kernel
def gain(state, seat, card):
    if state.supply[card]:
        state.supply[card] -= 1
        state.players[seat].discards[card] += 1
        state.players[seat].owned[card] += 1


@eh.kernel
def start(state, rules, deal):
    for card in range(KINDS):
        state.supply[card] = SUPPLY[card]
    for seat in range(2):
        player = state.players[seat]
        player.deck[COPPER], player.deck[FARM] = 7, 3
        eh.copy(player.owned, player.deck)
        eh.seed(player.luck, eh.derive(deal, seat))
        draw(player, 5)
    state.plays, state.buys = 1, 1


@eh.kernel
def legal(state, rules, legal):
    eh.offer(legal, PASS)
    for card in range(KINDS):
        if state.is_buying and state.supply[card] and COST[card] <= state.coins:
            eh.offer(legal, BUY + card)
        is_held = state.players[state.seat].hand[card] > 0
        if not state.is_buying and state.plays and DRAWS[card] and is_held:
            eh.offer(legal, PLAY + card)


@eh.kernel
def apply(state, rules, action):
    player, card = state.players[state.seat], action % 100
    if action >= BUY:
        gain(state, state.seat, card)
        state.coins -= COST[card]
        state.buys -= 1
    elif action >= PLAY:
        player.hand[card] -= 1
        player.played[card] += 1
        state.plays += PLAYS[card] - 1
        state.coins += COINS[card]
        state.buys += card == FAIR
        draw(player, DRAWS[card])
        if card == HEX:
            gain(state, 1 - state.seat, CURSE)
    elif state.is_buying:
        state.buys = 0
    else:
        state.is_buying = True
        for treasure in (COPPER, SILVER, GOLD):
            state.coins += COINS[treasure] * player.hand[treasure]
    if state.buys == 0:
        end_turn(state, player)


@eh.kernel
def end_turn(state, player):
    pour(player.hand, player.discards)
    pour(player.played, player.discards)
    draw(player, 5)
    empty = 0
    for card in range(KINDS):
        empty += state.supply[card] == 0
    if state.supply[CITY] == 0 or empty >= 3:
        state.outcome = eh.FINISHED
    elif state.round == MOST_ROUNDS:
        state.outcome = eh.CAPPED
    else:
        state.round += state.seat
        state.seat, state.plays, state.buys, state.coins = 1 - state.seat, 1, 1, 0
        state.is_buying = False


@eh.kernel
def observe(state, rules, seat, view):
    view.seat, view.round, view.is_buying = seat, state.round, state.is_buying
    view.plays, view.buys, view.coins = state.plays, state.buys, state.coins
    eh.copy(view.hand, state.players[seat].hand)
    eh.copy(view.supply, state.supply)
    for other in range(2):
        eh.copy(view.owned[other], state.players[other].owned)


@eh.kernel
def score(state, rules, seat):
    points = 0
    for card in range(KINDS):
        points += POINTS[card] * state.players[seat].owned[card]
    return points


@eh.kernel
def money(view, legal):
    """Money with two Hexes, and Towns and Farms once the Cities run low."""
    if not view.is_buying:
        return legal[len(legal) - 1]
    cities, hexes = view.supply[CITY], view.owned[view.seat][HEX]
    for card in (CITY, HEX, TOWN, GOLD, FARM, SILVER):
        is_wanted = not (
            (card == HEX and hexes >= 2)
            or (card == TOWN and cities > 5)
            or (card == FARM and cities > 2)
        )
        if is_wanted and view.supply[card] and COST[card] <= view.coins:
            return BUY + card
    return PASS


GAME = eh.Game(
    name="bare_deck_builder", players=range(2, 3), state=State, view=View,
    start=start, legal=legal, apply=apply, observe=observe, score=score,
    strategies={"money": money}, line_up=["money"],
)  # fmt: skip
