"""Actions as whole numbers, and the list of legal ones, which a game fills for a strategy."""

from collections.abc import Sequence
from typing import Annotated

from sim.engine.kernel import kernel, native
from sim.engine.records import Record

MOST_ACTIONS = 1024

# How `action_of` packs an action:  | third, 16 bits | second, 16 | first, 16 | kind, 8 |
KIND_BITS, PART_BITS, MOST_PARTS = 8, 16, 3
KINDS, PART_VALUES = 1 << KIND_BITS, 1 << PART_BITS
STEPS = tuple(KINDS * PART_VALUES**index for index in range(MOST_PARTS))


class Legal(Record):
    """Where a game lists the legal actions, with `offer`."""

    count: int
    actions: Annotated[list[int], MOST_ACTIONS]


@kernel
def offer(legal: Legal, action: int) -> None:
    """List an action as legal."""
    if legal.count == MOST_ACTIONS:
        raise IndexError("too many legal actions: list none, and check them with `allows`")
    legal.actions[legal.count] = action
    legal.count += 1


@native
def listed(legal: Legal) -> Sequence[int]:
    """The actions on offer, in a form through which they cannot be changed."""
    return legal.actions[: legal.count]


@kernel
def action_of(kind: int, first: int = 0, second: int = 0, third: int = 0) -> int:
    """One number for a kind of action, 0 to 255, and its parts, each 0 to 65,535.

    An action with no parts is just its kind.
    """
    if kind >> KIND_BITS or (first | second | third) >> PART_BITS:
        raise ValueError("an action's kind must be from 0 to 255, and each part from 0 to 65,535")
    return kind + KINDS * (first + PART_VALUES * (second + PART_VALUES * third))


@kernel
def kind_of(action: int) -> int:
    """The kind of an action that `action_of` built."""
    return action % KINDS


@kernel
def part_of(action: int, index: int = 0) -> int:
    """A part of an action that `action_of` built: the first, unless `index` is 1 or 2."""
    return (action >> KIND_BITS + PART_BITS * index) % PART_VALUES
