"""The list of legal actions, which a game fills and a strategy reads."""

from collections.abc import Sequence
from typing import Annotated

from sim.engine.kernel import kernel, native
from sim.engine.records import Record

MOST_ACTIONS = 1024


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
