"""The legal actions. In one's own turn END_TURN comes first, and then the purchases, in order."""

from sim.engine import Legal, kernel, offer
from sim.engine.bits import lowest_bit, without_lowest_bit
from sim.engine.kernel import rare
from sim.kit.effects import FIRST, SECOND
from sim.nobel_run import actions
from sim.nobel_run.cards import MARKET_DECKS, NO_CARD, Hand
from sim.nobel_run.kinds import rebate
from sim.nobel_run.market import slots
from sim.nobel_run.packed import amount_of
from sim.nobel_run.payment import as_funds, can_pay, slots_in_reach
from sim.nobel_run.rules import BlockPayment, Rules, SmearTiming
from sim.nobel_run.state import IN_DISCARDS, IN_HAND, Phase, Player, State
from sim.nobel_run.terms import is_forbidden


@kernel(inline=False)
def list_legal(state: State, rules: Rules, legal: Legal) -> None:
    if state.turn.phase != Phase.OWN_TURN:
        offer_answers(state, rules, legal)
        return
    hand = state.secrets[state.seat].hand
    offer(legal, actions.END_TURN)
    if state.lasting.discount_count:
        offer_discounted_purchases(state, rules, legal)
    else:
        offer_purchases(state, rules, legal, False)
    if hand.count:
        offer(legal, actions.KEEP_HAND)
        offer_plain_uses(hand, rules, legal, state.turn.has_published)
    if hand.hostile:
        offer_hostilities(state, rules, legal)
    if state.players[state.seat].block_count:
        offer_block_payments(state, rules, legal)


@kernel
def offer_plain_uses(hand: Hand, rules: Rules, legal: Legal, has_published: bool) -> None:
    """Any hand card may be played for a resource that it shows, discarded, or else published.

    All of a card's uses are written and only the legal ones counted, which takes no branches.
    """
    count, previous = legal.count, NO_CARD
    for position in range(hand.count):
        card = hand.cards[position]
        face = rules.cards[card]
        for index in range(len(face.uses)):
            legal.actions[count + index] = face.uses[index]
        count += (card != previous) * (face.use_count - has_published)
        previous = card
    legal.count = count


@kernel
def is_first_copy(hand: Hand, position: int) -> bool:
    return position == 0 or hand.cards[position] != hand.cards[position - 1]


@kernel
def may_buy(player: Player, rules: Rules, card: int) -> bool:
    """Whether neither a block nor the study's terms bar a card, whatever it costs."""
    return (player.barred & rules.cards[card].needs == 0) & (not is_forbidden(player, card))


@rare
def offer_discounted_purchases(state: State, rules: Rules, legal: Legal) -> None:
    """Apart, so that the usual case is compiled with no thought of discounts."""
    offer_purchases(state, rules, legal, True)


@kernel
def offer_purchases(state: State, rules: Rules, legal: Legal, has_discounts: bool) -> None:
    player, hand = state.players[state.seat], state.secrets[state.seat].hand
    funds = as_funds(state.turn.pool)
    in_reach = slots_in_reach(state.market, hand, rules, funds)
    if has_discounts:
        in_reach = (1 << slots(rules)) - 1
    while in_reach:
        slot, in_reach = lowest_bit(in_reach), without_lowest_bit(in_reach)
        card = state.market.display[slot]
        with_rebate = funds + rebate(state.lasting, rules, card) if has_discounts else funds
        if may_buy(player, rules, card) and can_pay(hand, rules, with_rebate, card):
            offer(legal, actions.buy(card, slot))
    for deck in range(MARKET_DECKS if state.turn.fees else 0):
        card = state.market.tops[deck]
        with_rebate = funds + rebate(state.lasting, rules, card) if has_discounts else funds
        if may_buy(player, rules, card) and can_pay(hand, rules, with_rebate, card):
            offer(legal, actions.buy_top(card, deck))


@kernel(inline=False)
def offer_hostilities(state: State, rules: Rules, legal: Legal) -> None:
    hand, may_publish = state.secrets[state.seat].hand, not state.turn.has_published
    may_smear = may_publish or rules.smear_timing == SmearTiming.ANY_TIME
    in_own_turn = state.turn.phase == Phase.OWN_TURN
    for position in range(hand.count):
        card = hand.cards[position]
        face = rules.cards[card]
        for target in range(rules.players if face.is_hostile else 0):
            if target != state.seat and is_first_copy(hand, position):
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
    if phase == Phase.ATTACKED:
        for position in range(hand.count):
            card = hand.cards[position]
            if rules.cards[card].gives[state.turn.attacked] and is_first_copy(hand, position):
                offer(legal, actions.give_up(card))
        return
    if phase == Phase.CHOOSING:
        offer(legal, actions.choose(state.lasting.waiting[0].card, FIRST))
        offer(legal, actions.choose(state.lasting.waiting[0].card, SECOND))
        return
    offer(legal, actions.PASS)
    if phase == Phase.REMOVING:
        offer_removals(state, rules, legal)
        return
    if phase == Phase.SMEARING:
        offer_hostilities(state, rules, legal)
        return
    for target in range(rules.players):
        if target != state.seat:
            offer(legal, actions.blind_discard(target))


@kernel
def offer_removals(state: State, rules: Rules, legal: Legal) -> None:
    hand = state.secrets[state.seat].hand
    for position in range(hand.count):
        if is_first_copy(hand, position):
            offer(legal, actions.remove(hand.cards[position], IN_HAND))
    for card in range(1, rules.kinds):
        if state.players[state.seat].discards[card]:
            offer(legal, actions.remove(card, IN_DISCARDS))
