"""Kinds of card, as effects speak of them: counting them, and discounts on them."""

from typing import Any

from sim.engine import kernel
from sim.nobel_run.cards import RESOURCES
from sim.nobel_run.packed import one_resource
from sim.nobel_run.phrases import GROUPS, Counted, Group
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import Lasting


@kernel(inline=False)
def is_of_kind(rules: Rules, card: int, kind: int) -> bool:
    face = rules.cards[card]
    if kind < RESOURCES:
        return face.gives[kind] > 0
    if kind < Group.STARTING_CARD:
        return face.deck == kind - RESOURCES
    if kind == Group.STARTING_CARD:
        return face.starting > 0
    if kind == Group.PAPER:
        return face.is_paper
    return kind == Group.CARD or card == kind - GROUPS


@kernel(inline=False)
def count_kind(table: Any, rules: Rules, seat: int, counted: int, kind: int) -> int:
    """`table` is the state or a view. What others put on a CV is not its owner's."""
    player, lasting, total = table.players[seat], table.lasting, 0
    for card in range(1, rules.kinds):
        if counted == Counted.PLAYED:
            copies = lasting.played[card]
        else:
            copies = player.cv[card] - lasting.placed[seat][card]
            copies += player.owned[card] if counted == Counted.OWNED else 0
        if copies and is_of_kind(rules, card, kind):
            total += copies
    return total


@kernel(inline=False)
def discount_on(lasting: Lasting, rules: Rules, card: int, resource: int) -> int:
    """This turn's discounts add up, as far as the card's cost in that resource."""
    total = 0
    for index in range(lasting.discount_count):
        discount = lasting.discounts[index]
        if discount.resource == resource and is_of_kind(rules, card, discount.kind):
            total += discount.amount
    return min(total, rules.cards[card].cost[resource])


@kernel(inline=False)
def rebate(lasting: Lasting, rules: Rules, card: int) -> int:
    """The discounts on a card, as funds that can pay only for it."""
    funds = 0
    for resource in range(RESOURCES):
        funds += one_resource(resource, discount_on(lasting, rules, card, resource))
    return funds
