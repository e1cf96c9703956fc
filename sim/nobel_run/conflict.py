"""Attacks, blocks, smears and blind discards."""

from sim.engine import below, clear, copy, kernel
from sim.nobel_run.cards import push
from sim.nobel_run.packed import amount_of
from sim.nobel_run.players import move_to_cv, put_on_discards, take
from sim.nobel_run.rules import Rules, SmearTiming
from sim.nobel_run.state import Phase, Player, State


@kernel
def attack(state: State, rules: Rules, card: int, target: int) -> None:
    """The target picks cards worth the amount. With no more than that, all that give it go."""
    face, turn, hand = rules.cards[card], state.turn, state.secrets[target].hand
    take(state, rules, state.seat, card)
    push(turn.played, card)
    state.log.attacks += 1
    state.log.uses[state.seat][card].attacks += 1
    if amount_of(hand.worth, face.attack) > face.attack_amount:
        turn.phase, turn.attacked, turn.owed = Phase.ATTACKED, face.attack, face.attack_amount
        state.seat = target
        return
    for position in range(hand.count - 1, -1, -1):
        if rules.cards[hand.cards[position]].gives[face.attack]:
            lose(state, rules, target, hand.cards[position])


@kernel
def give_up(state: State, rules: Rules, card: int) -> None:
    turn = state.turn
    lose(state, rules, state.seat, card)
    turn.owed = max(turn.owed - rules.cards[card].gives[turn.attacked], 0)
    if turn.owed == 0:
        state.seat, turn.phase = turn.seat, Phase.OWN_TURN


@kernel
def lose_random_card(state: State, rules: Rules, target: int) -> None:
    own = state.secrets[target]
    if own.hand.count:
        lose(state, rules, target, own.hand.cards[below(own.luck, own.hand.count)])


@kernel(inline=False)
def lose(state: State, rules: Rules, seat: int, card: int) -> None:
    """A discard that an opponent forces fires no special, and is not drawn again."""
    take(state, rules, seat, card)
    put_on_discards(state, seat, card)


@kernel
def block(state: State, rules: Rules, card: int, target: int) -> None:
    victim = state.players[target]
    move_to_cv(state, rules, state.seat, card, target)
    added = victim.blocks[victim.block_count]
    added.card, added.owed = card, rules.cards[card].block_amount
    victim.block_count += 1
    victim.barred |= 1 << rules.cards[card].attack
    state.turn.has_published = True
    state.log.blocks += 1
    state.log.uses[state.seat][card].blocks += 1


@kernel
def pay_block(player: Player, rules: Rules, card: int, index: int) -> None:
    """A card's play value goes towards one block, and any excess is lost."""
    paid = player.blocks[index]
    paid.owed -= rules.cards[card].gives[rules.cards[paid.card].attack]
    if paid.owed > 0:
        return
    player.block_count -= 1
    for later in range(index, player.block_count):
        copy(player.blocks[later], player.blocks[later + 1])
    clear(player.blocks[player.block_count])
    player.barred = 0
    for other in range(player.block_count):
        player.barred |= 1 << rules.cards[player.blocks[other].card].attack


@kernel
def smear(state: State, rules: Rules, card: int, target: int) -> None:
    move_to_cv(state, rules, state.seat, card, target)
    state.players[target].prestige -= rules.cards[card].smear
    state.players[target].smeared += rules.cards[card].smear
    if rules.smear_timing == SmearTiming.OWN_TURN:
        state.turn.has_published = True
    state.log.smears += 1
    state.log.uses[state.seat][card].smears += 1
