"""Who adapts: each side, or each player of a game without sides, and the moves open to it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sim.errors import InputError, suggest
from sim.study import Plan
from sim.study.assumptions import Setting, choices_of
from sim.study.keys import path_of

STEPS = 10  # in a number's plausible range
STRIDES = (-4, -1, 1, 4)  # the steps by which one move may change it

Values = dict[str, Any]  # of players' choices, by dotted key


@dataclass(frozen=True)
class Party:
    """A side changes its settings in every seat. A lone player leaves the others as they are."""

    name: str  # of the side, or else the player's label
    is_side: bool
    choices: list[Setting]

    def __str__(self) -> str:
        return f"the {self.name}" if self.is_side else f'a lone "{self.name}"'


def parties_of(plan: Plan, keep: Collection[str] = ()) -> list[Party]:
    """Those who have a choice that is not among the keys to `keep`."""
    sides = plan.game.sides.names if plan.game.sides else ()
    found: dict[tuple[str, bool], Party] = {}
    for choice in choices_of(plan.cells[0], plan.code):
        if choice.side and choice.side not in sides:
            mend = suggest(choice.side, sides) if sides else "Declare the game's `sides`."
            raise InputError(f'{choice.key} is for the unknown side "{choice.side}". {mend}')
        if choice.key not in keep:
            name, is_side = choice.side or path_of(choice.key)[1], bool(choice.side)
            found.setdefault((name, is_side), Party(name, is_side, [])).choices.append(choice)
    return list(found.values())


def middle_of(choice: Setting) -> float:
    low, high = choice.plausible
    return (low + high) // 2 if isinstance(low, int) else (low + high) / 2


def moves_of(choice: Setting, values: Mapping[str, Any]) -> list[Values]:
    """Each other value of a choice; or for a number, a short and a long stride each way."""
    now, others = values[choice.key], choice.plausible
    if choice.is_number:
        low, high = others
        is_whole = isinstance(low, int)
        step = max((high - low) / STEPS, is_whole)
        others = [min(max(now + stride * step, low), high) for stride in STRIDES]
        others = sorted({round(it) if is_whole else float(f"{it:.6g}") for it in others})
    return [{choice.key: value} for value in others if value != now]
