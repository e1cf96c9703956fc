"""The small moves of a game's levers."""

from collections.abc import Iterator, Mapping
from typing import Any

from evenhand._commands.playing import Changes
from sim.declared import Lever

WHOLE_STEPS, FACTORS = (1, 2, 4), (1.1, 1.25, 1.5)


def moves_of(levers: list[Lever], rules: Mapping[str, Any]) -> list[Changes]:
    """The smallest first. None goes below 0, unless its lever says that it may."""
    moves = [
        (size, {f"rules.{lever.rule}": value})
        for lever in levers
        for size, value in _near(rules[lever.rule])
        if value >= 0 or lever.low is not None or rules[lever.rule] < 0
    ]
    return [changes for _, changes in sorted(moves, key=lambda pair: pair[0])]


def _near(value: Any) -> Iterator[tuple[int, Any]]:
    if isinstance(value, bool):
        yield 0, not value
    elif isinstance(value, int):
        for size, step in enumerate(WHOLE_STEPS):
            reach = step * max(abs(value) // 10, 1)
            yield from ((size, value - reach), (size, value + reach))
    elif isinstance(value, float):
        for size, factor in enumerate(FACTORS):
            yield from ((size, float(f"{it:.3g}")) for it in (value / factor, value * factor))
