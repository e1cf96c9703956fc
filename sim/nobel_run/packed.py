"""Amounts of all resources in one integer, so that one subtraction compares them all.

    bits   59 ... 45   44 ... 30   29 ... 15   14 ... 0
           in all      data        effort      money

Add GUARDS before subtracting: the top bit of a lane then stays set unless the lane falls short.
"""

from sim.engine import kernel
from sim.nobel_run.cards import DATA, EFFORT, MONEY, MOST_VALUE, RESOURCES, Card

LANE_BITS = 15
GUARD = 1 << (LANE_BITS - 1)
GUARDS = sum(GUARD << (LANE_BITS * lane) for lane in range(RESOURCES + 1))
OUT_OF_REACH = GUARD - 1  # more money than any hand has
DILEMMA_BITS = 5  # enough to count a hand
SPARED = 0  # the first use of a hand card; the others are 1 + the resource that it is played for


@kernel
def pack(money: int, effort: int, data: int, in_all: int) -> int:
    return money | effort << LANE_BITS | data << 2 * LANE_BITS | in_all << 3 * LANE_BITS


@kernel
def one_resource(resource: int, amount: int) -> int:
    """So much of one resource, as far as any cost can go."""
    return min(amount, MOST_VALUE) * (1 << LANE_BITS * resource | pack(0, 0, 0, 1))


@kernel
def amount_of(packed: int, resource: int) -> int:
    return packed >> LANE_BITS * resource & (GUARD - 1)


@kernel
def is_enough(slack: int) -> bool:
    return slack & GUARDS == GUARDS


@kernel
def count_dilemmas(dilemmas: int, needs: int) -> int:
    """How many cards show more than one of the resources that a cost needs.

    `dilemmas` holds a count for each of the eight sets of resources.
    """
    return dilemmas >> DILEMMA_BITS * needs & ((1 << DILEMMA_BITS) - 1)


def _pack_all(amounts: list[int]) -> int:
    return pack(amounts[MONEY], amounts[EFFORT], amounts[DATA], sum(amounts))


def pack_card(card: Card) -> None:
    """Fill in a card's price and worth, and how much of that worth each use of it gives up."""
    card.price = _pack_all(card.cost)
    card.worth = pack(card.gives[MONEY], card.gives[EFFORT], card.gives[DATA], card.strength)
    card.funds = _pack_all(card.publish)
    card.forgone[SPARED] = card.worth
    for resource, amount in enumerate(card.gives):
        given = amount << LANE_BITS * resource | pack(0, 0, 0, amount)
        card.forgone[1 + resource] = card.worth - given if amount else OUT_OF_REACH
    shown = sum(1 << resource for resource, amount in enumerate(card.gives) if amount)
    for needs in range(1 << RESOURCES):
        card.dilemmas |= ((shown & needs).bit_count() > 1) << DILEMMA_BITS * needs
