"""Actions. Each is one integer: `kind << 16 | card << 8 | detail`."""

from enum import IntEnum

from sim.engine import kernel
from sim.nobel_run.cards import NO_CARD

FIELD_BITS = 8
FIELD = (1 << FIELD_BITS) - 1


class Kind(IntEnum):
    """The kinds of action, as `kind_of` gives them."""

    END_TURN = 0  # discarding what is left of the hand
    KEEP_HAND = 1  # end the turn, and keep what is left
    BUY = 2
    BUY_TOP = 3
    PLAY = 4
    DISCARD = 5
    PUBLISH = 6
    ATTACK = 7
    BLOCK = 8
    SMEAR = 9
    PAY_BLOCK = 10
    GIVE_UP = 11
    BLIND_DISCARD = 12
    PASS = 13
    USE = 14  # play a card that gives no resource, for its effects
    CHOOSE = 15
    REMOVE = 16


@kernel
def action_of(kind: int, card: int, detail: int) -> int:
    return (kind << FIELD_BITS | card) << FIELD_BITS | detail


@kernel
def kind_of(action: int) -> int:
    """The action's `Kind`."""
    return action >> 2 * FIELD_BITS


@kernel
def card_of(action: int) -> int:
    """The card that the action names, as an index into `rules.cards`, or NO_CARD."""
    return action >> FIELD_BITS & FIELD


@kernel
def detail_of(action: int) -> int:
    """The action's slot, deck, resource, target, block, option or place."""
    return action & FIELD


END_TURN = action_of(Kind.END_TURN, NO_CARD, 0)
KEEP_HAND = action_of(Kind.KEEP_HAND, NO_CARD, 0)
PASS = action_of(Kind.PASS, NO_CARD, 0)


@kernel
def buy(card: int, slot: int) -> int:
    """Buy a displayed card. If the pool falls short, the hand's weakest cards are played for it."""
    return action_of(Kind.BUY, card, slot)


@kernel
def buy_top(card: int, deck: int) -> int:
    """Buy the top of a deck in the same way, having first discarded a card."""
    return action_of(Kind.BUY_TOP, card, deck)


@kernel
def play(card: int, resource: int) -> int:
    """Play a hand card for one resource: MONEY, EFFORT or DATA."""
    return action_of(Kind.PLAY, card, resource)


@kernel
def discard(card: int) -> int:
    """Discard a hand card, which fires its special and pays the fee for a deck's top card."""
    return action_of(Kind.DISCARD, card, 0)


@kernel
def publish(card: int) -> int:
    """Put a hand card on one's CV for good. It may be done once a turn."""
    return action_of(Kind.PUBLISH, card, 0)


@kernel
def attack(card: int, target: int) -> int:
    """Make the seat `target` discard cards worth this card's amount."""
    return action_of(Kind.ATTACK, card, target)


@kernel
def block(card: int, target: int) -> int:
    """Bar the seat `target` from buying with this card's resource, until it has paid."""
    return action_of(Kind.BLOCK, card, target)


@kernel
def smear(card: int, target: int) -> int:
    """Put this card on the CV of the seat `target`, as negative prestige."""
    return action_of(Kind.SMEAR, card, target)


@kernel
def pay_block(card: int, index: int) -> int:
    """Discard a card towards the block at this index of one's own `blocks`."""
    return action_of(Kind.PAY_BLOCK, card, index)


@kernel
def give_up(card: int) -> int:
    """Lose a card to an attack."""
    return action_of(Kind.GIVE_UP, card, 0)


@kernel
def blind_discard(target: int) -> int:
    """Choose the seat that a discarded card's special makes discard at random."""
    return action_of(Kind.BLIND_DISCARD, NO_CARD, target)


@kernel
def use(card: int) -> int:
    """Play a card that gives no resource, for its effects."""
    return action_of(Kind.USE, card, 0)


@kernel
def choose(card: int, option: int) -> int:
    """Take option 1 or 2 of the "or" on a card."""
    return action_of(Kind.CHOOSE, card, option)


@kernel
def remove(card: int, place: int) -> int:
    """Remove a card for good, from IN_HAND or IN_DISCARDS."""
    return action_of(Kind.REMOVE, card, place)
