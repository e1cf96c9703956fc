"""Kinds of action, by name, and how each is written as one whole number."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from sim.engine.actions import STEPS
from sim.engine.marks import Plain


@dataclass(frozen=True)
class Part:
    """Something that an action names: a card, a target, an amount.

    Attributes:
        name: What it is called, and so how `says` refers to it.
        of: A sheet's name, for one of its rows; `SEAT`; a `range`, for a number in it; or a tuple
            of words, for an index into them.
        step: Only for actions that `action_of` does not build: what the action's number rises by
            when this part rises by one.
    """

    name: str
    of: str | Plain | range | tuple[str, ...]
    _: KW_ONLY
    step: int | None = None


@dataclass(frozen=True)
class Action:
    """A kind of action. One of them is `number`, plus each part's value times its step.

    `action_of(number, first, second, third)` builds one, and `kind_of` and `part_of` take it
    apart. A game that numbers its actions in another way gives each part its `step`.

    Attributes:
        name: One word, such as "buy".
        number: The action when all its parts are 0. For `action_of`, from 0 to 255.
        says: How it reads after a player's name, such as "buys {card}".
        parts: What it names, in order.
        phases: For numbers that mean different things at different times: the values of
            `view.phase` in which they mean this action.
    """

    name: str
    number: int
    says: str = ""
    parts: Sequence[Part] = ()
    _: KW_ONLY
    phases: Sequence[int] = ()

    @property
    def steps(self) -> list[int]:
        """Each part's step."""
        return [part.step or STEPS[index] for index, part in enumerate(self.parts)]
