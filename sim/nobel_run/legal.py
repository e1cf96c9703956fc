"""The legal actions. In one's own turn END_TURN comes first, and then the purchases, in order."""

from sim.engine import Legal, kernel, offer
from sim.nobel_run import actions
from sim.nobel_run.cards import MARKET_DECKS, RESOURCES, Hand
from sim.nobel_run.market import slots
from sim.nobel_run.packed import amount_of
from sim.nobel_run.payment import as_funds, can_pay
from sim.nobel_run.rules import BlockPayment, Rules, SmearTiming
from sim.nobel_run.state import Phase, Player, State
from sim.nobel_run.terms import is_forbidden


@kernel(inline=False)
def list_legal(state: State, rules: Rules, legal: Legal) -> None:
    if state.turn.phase != Phase.OWN_TURN:
        offer_answers(state, rules, legal)
        return
    hand = state.secrets[state.seat].hand
    offer(legal, actions.END_TURN)
    offer_purchases(state, rules, legal)
    offer_if(legal, actions.KEEP_HAND, hand.count > 0)
    for position in range(hand.count):
        card, is_new = hand.cards[position], is_first_copy(hand, position)
        face = rules.cards[card]
        for resource in range(RESOURCES):
            offer_if(legal, actions.play(card, resource), is_new & (face.gives[resource] > 0))
        offer_if(legal, actions.discard(card), is_new)
        offer_if(legal, actions.publish(card), is_new & (not state.turn.has_published))
        if face.is_hostile and is_new:
            offer_hostilities(state, rules, legal, card)
    if state.players[state.seat].block_count:
        offer_block_payments(state, rules, legal)


@kernel
def offer_if(legal: Legal, action: int, is_legal: bool) -> None:
    """`offer`, without a branch for the processor to guess. No hand fills the list."""
    legal.actions[legal.count] = action
    legal.count += is_legal


@kernel
def is_first_copy(hand: Hand, position: int) -> bool:
    return position == 0 or hand.cards[position] != hand.cards[position - 1]


@kernel
def may_buy(player: Player, rules: Rules, card: int) -> bool:
    """Whether neither a block nor the study's terms bar a card, whatever it costs."""
    return (player.barred & rules.cards[card].needs == 0) & (not is_forbidden(player, card))


@kernel
def offer_purchases(state: State, rules: Rules, legal: Legal) -> None:
    player, hand = state.players[state.seat], state.secrets[state.seat].hand
    funds = as_funds(state.turn.pool)
    for slot in range(slots(rules)):
        card = state.market.display[slot]
        is_legal = may_buy(player, rules, card) & can_pay(hand, rules, funds, card)
        offer_if(legal, actions.buy(card, slot), is_legal)
    for deck in range(MARKET_DECKS if state.turn.fees else 0):
        card = state.market.tops[deck]
        is_legal = may_buy(player, rules, card) & can_pay(hand, rules, funds, card)
        offer_if(legal, actions.buy_top(card, deck), is_legal)


@kernel(inline=False)
def offer_hostilities(state: State, rules: Rules, legal: Legal, card: int) -> None:
    face, may_publish = rules.cards[card], not state.turn.has_published
    may_smear = may_publish or rules.smear_timing == SmearTiming.ANY_TIME
    in_own_turn = state.turn.phase == Phase.OWN_TURN
    for target in range(rules.players):
        if target != state.seat:
            if face.attack_amount and in_own_turn:
                offer(legal, actions.attack(card, target))
            if face.block_amount and in_own_turn and may_publish:
                offer(legal, actions.block(card, target))
            if face.smear and may_smear:
                offer(legal, actions.smear(card, target))


@kernel(inline=False)
def offer_block_payments(state: State, rules: Rules, legal: Legal) -> None:
    player, hand = state.players[state.seat], state.secrets[state.seat].hand
    for index in range(player.block_count):
        resource = rules.cards[player.blocks[index].card].attack
        can_finish = amount_of(hand.worth, resource) >= player.blocks[index].owed
        if can_finish or rules.block_payment == BlockPayment.INSTALMENTS:
            for position in range(hand.count):
                card = hand.cards[position]
                if rules.cards[card].gives[resource] and is_first_copy(hand, position):
                    offer(legal, actions.pay_block(card, index))


@kernel(inline=False)
def offer_answers(state: State, rules: Rules, legal: Legal) -> None:
    """The choices that come up outside the run of one's own turn."""
    hand, phase = state.secrets[state.seat].hand, state.turn.phase
    if phase != Phase.ATTACKED:
        offer(legal, actions.PASS)
    if phase == Phase.BLIND_DISCARD:
        for target in range(rules.players):
            offer_if(legal, actions.blind_discard(target), target != state.seat)
        return
    for position in range(hand.count):
        card = hand.cards[position]
        if is_first_copy(hand, position):
            if phase == Phase.SMEARING:
                offer_hostilities(state, rules, legal, card)
            elif rules.cards[card].gives[state.turn.attacked]:
                offer(legal, actions.give_up(card))
