"""A deck-builder: buy cards into your deck, and own the most points when the supply runs out."""

from typing import Annotated

import evenhand as eh
from evenhand import kit

PLAY, BUY, PASS = range(3)


class Card(kit.Card):
    copies: int = kit.column("How many are in the supply; 0 leaves it out.", default=10, high=60)
    starting: int = kit.column("How many more each player starts with.", high=15)
    cost: int = kit.column("The coins that it costs.", "cost", high=20)
    coins: int = kit.column("The coins that it gives when played.", "better")
    points: int = kit.column("The points that its owner scores.", "better", low=-99)
    plays_as: kit.Effects


class Rules(kit.CardRules):
    cards: kit.Cards[Card]
    silver: kit.CardId
    gold: kit.CardId
    province: kit.CardId
    smithy: kit.CardId


class Player(eh.Record):
    deck: Annotated[kit.Pile, kit.NOBODY, kit.OWN_CARDS]
    hand: Annotated[kit.Zone, kit.OWNER, kit.OWN_CARDS]
    in_play: Annotated[kit.Zone, kit.EVERYONE]
    discards: Annotated[kit.Zone, kit.EVERYONE]
    actions: int
    buys: int
    coins: int
    points: int


class State(kit.CardState):
    players: Annotated[list[Player], 4, kit.BY_SEAT]
    supply: Annotated[kit.Zone, kit.EVERYONE]


def draw(me: Player, n: int) -> None:
    kit.draw(me.deck, me.hand, n, refill=me.discards)


def gain(state: State, rules: Rules, me: Player, card: int, n: int) -> None:
    for _ in range(min(n, kit.count(state.supply, card))):
        kit.move(state.supply, me.discards, card)
        me.points += rules.cards[card].points


VERBS = {"draw {n} [cards] | +{n} cards": draw, "gain [{n}] {card}": gain}
resolve = kit.interpreter(["when played"], VERBS, counters=["actions", "buys", "coins"])


def clean_up(me: Player) -> None:
    kit.move_all(me.in_play, me.discards)
    kit.move_all(me.hand, me.discards)
    draw(me, 5)
    me.actions, me.buys, me.coins = 1, 1, 0


def start(state: State, rules: Rules) -> None:
    for card in range(1, rules.kinds):
        face = rules.cards[card]
        kit.add(state.supply, card, face.copies + face.starting * rules.players)
        for seat in range(rules.players):
            gain(state, rules, state.players[seat], card, face.starting)
    for seat in range(rules.players):
        clean_up(state.players[seat])
    play_treasures(state, rules, state.players[0])


def play(state: State, rules: Rules, me: Player, card: int) -> None:
    kit.move(me.hand, me.in_play, card)
    me.coins += rules.cards[card].coins
    resolve(state, rules, state.seat, rules.cards[card].plays_as)


def play_treasures(state: State, rules: Rules, me: Player) -> None:
    """Once no action card can be played, the treasures are, and the buying begins."""
    for card in kit.distinct(me.hand):
        if me.actions and kit.acts(rules.cards[card].plays_as):
            return
    me.actions = 0
    for card in me.hand:
        if rules.cards[card].coins and not kit.acts(rules.cards[card].plays_as):
            play(state, rules, me, card)


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    me = state.players[state.seat]
    for card in kit.distinct(me.hand if me.actions else state.supply):
        if me.actions and kit.acts(rules.cards[card].plays_as):
            eh.offer(legal, eh.action_of(PLAY, card))
        elif not me.actions and me.buys and rules.cards[card].cost <= me.coins:
            eh.offer(legal, eh.action_of(BUY, card))
    eh.offer(legal, PASS)


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    me, kind, card = state.players[state.seat], eh.kind_of(action), eh.part_of(action)
    if kind == PLAY:
        me.actions -= 1
        play(state, rules, me, card)
    elif kind == BUY:
        me.buys, me.coins = me.buys - 1, me.coins - rules.cards[card].cost
        gain(state, rules, me, card, 1)
    if kind == PASS and me.actions:
        me.actions = 0
    elif kind == PASS or (kind == BUY and not me.buys):
        clean_up(me)
        if rules.province not in state.supply or kit.rows_missing(state.supply, rules) >= 3:
            state.outcome = eh.FINISHED
            return
        kit.next_turn(state, rules)
    play_treasures(state, rules, state.players[state.seat])


@kit.greedy
def big_money(rules: Rules, action: int) -> int:
    """Buys the dearest of Province, Gold and Silver, and nothing else."""
    return money_first(rules, eh.part_of(action))


@kit.greedy
def big_money_smithy(view: State, rules: Rules, action: int) -> int:
    """The same, but with just the coins for a Smithy it buys one."""
    me, card = view.players[view.seat], eh.part_of(action)
    if card == rules.smithy and (me.actions or me.coins == rules.cards[card].cost):
        return rules.cards[card].cost
    return money_first(rules, card)


def money_first(rules: Rules, card: int) -> int:
    is_wanted = card in (rules.province, rules.gold, rules.silver, kit.NO_CARD)
    return rules.cards[card].cost if is_wanted else -1


GAME = kit.card_game(
    "deckbuilder",
    players=range(2, 5),
    default_players=2,
    rules=Rules,
    state=State,
    start=start,
    legal=legal,
    apply=apply,
    tie_break=lambda state, rules, seat: seat > state.seat,  # whoever has had fewer turns
    actions={PLAY: "plays {card}", BUY: "buys {card}", PASS: "passes"},
    takes=BUY,
    effects=resolve,
    strategies=[big_money, big_money_smithy],
)
