"""Whether a hand can pay a cost, when each card gives only one of its resources, and how."""

from sim.engine import kernel
from sim.nobel_run.cards import DATA, EFFORT, MONEY, MOST_VALUE, NO_CARD, RESOURCES, Hand
from sim.nobel_run.market import slots
from sim.nobel_run.packed import GUARDS, SPARED, count_dilemmas, is_enough, pack
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import Market

CANNOT_PAY = -1
NO_POSITION = -1
USE_BITS = 2


@kernel
def as_funds(amounts: list[int]) -> int:
    """Resources that are already there to spend, such as the turn's pool. Funds can be added."""
    money, effort = min(amounts[MONEY], MOST_VALUE), min(amounts[EFFORT], MOST_VALUE)
    data = min(amounts[DATA], MOST_VALUE)  # no cost is larger, and the lanes stay within bounds
    return pack(money, effort, data, money + effort + data)


@kernel
def can_pay(hand: Hand, rules: Rules, funds: int, card: int, without: int = NO_POSITION) -> bool:
    """Whether `funds` and the hand, less its card at position `without`, can pay for a card."""
    slack = _slack(hand, rules, funds, card, without)
    if is_enough(slack) & (count_dilemmas(hand.dilemmas, rules.cards[card].needs) > 0):
        return _search(hand, rules, slack, without) != CANNOT_PAY
    return is_enough(slack)


@kernel
def slots_in_reach(market: Market, hand: Hand, rules: Rules, funds: int) -> int:
    """A bit for each displayed card worth asking `can_pay` about. Most are ruled out here."""
    most, found = GUARDS + funds + hand.worth, 0
    for slot in range(slots(rules)):
        found |= is_enough(most - rules.cards[market.display[slot]].price) << slot
    return found


@kernel
def find_payment(hand: Hand, rules: Rules, funds: int, card: int) -> int:
    """A use for each hand card that pays for `card`. Read it with `use_in`.

    From the strongest down, a card is spared if the rest can still pay.
    """
    return _search(hand, rules, _slack(hand, rules, funds, card, NO_POSITION), NO_POSITION)


@kernel
def use_in(payment: int, position: int) -> int:
    """SPARED, or 1 + the resource for which the card at this position is played."""
    return payment >> USE_BITS * position & RESOURCES


@kernel
def _slack(hand: Hand, rules: Rules, funds: int, card: int, without: int) -> int:
    """What would be left over if each card gave all of its resources at once."""
    left_out = NO_CARD if without == NO_POSITION else hand.cards[without]
    return GUARDS + funds + hand.worth - rules.cards[left_out].worth - rules.cards[card].price


@kernel(inline=False)
def _search(hand: Hand, rules: Rules, slack: int, without: int) -> int:
    """Give each card the first use that leaves enough slack, and go back when there is none."""
    payment, position, use = 0, 0, SPARED
    while position < hand.count:
        card = NO_CARD if position == without else hand.cards[position]
        forgone = rules.cards[card].forgone
        while use <= RESOURCES and not is_enough(slack - forgone[use]):
            use += 1
        if use <= RESOURCES:
            slack -= forgone[use]
            payment += use << USE_BITS * position
            position, use = position + 1, SPARED
        elif position == 0:
            return CANNOT_PAY
        else:
            position -= 1
            use = use_in(payment, position)
            card = NO_CARD if position == without else hand.cards[position]
            slack += rules.cards[card].forgone[use]
            payment -= use << USE_BITS * position
            use += 1
    return payment
