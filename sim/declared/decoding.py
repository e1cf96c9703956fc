"""From an action's number back to its kind and its parts, in plain Python."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sim.declared.actions import Action, Part
from sim.declared.rows import row_names
from sim.engine.marks import Plain
from sim.game import Game


@dataclass(frozen=True)
class Decoded:
    """An action taken apart.

    Attributes:
        kind: Its declaration.
        values: Each part's number, by the part's name.
        words: Each part as people read it: "Smithy", "seat 2", "3".
    """

    kind: Action
    values: dict[str, int]
    words: dict[str, str]

    def __str__(self) -> str:
        if self.kind.says:
            return self.kind.says.format_map(self.words)
        return " ".join([self.kind.name, *self.words.values()])


def values_of(part: Part, rules: Any) -> range:
    """The numbers that a part can hold under these rules."""
    if isinstance(part.of, range):
        return part.of
    return range(len(_names_of(part, rules)))


def _names_of(part: Part, rules: Any) -> Sequence[str]:
    if isinstance(part.of, Plain):
        return [f"seat {seat + 1}" for seat in range(rules.players)]
    return row_names(rules, part.of) if isinstance(part.of, str) else list(map(str, part.of))


def word_for(part: Part, rules: Any, value: int) -> str:
    return str(value) if isinstance(part.of, range) else _names_of(part, rules)[value]


def _decoded_as(kind: Action, rules: Any, action: int) -> Decoded | None:
    rest, values = action - kind.number, dict.fromkeys((part.name for part in kind.parts), 0)
    for step, part in sorted(zip(kind.steps, kind.parts, strict=True), key=lambda it: -it[0]):
        values[part.name], rest = divmod(rest, step)
        if values[part.name] not in values_of(part, rules):
            return None
    words = {part.name: word_for(part, rules, values[part.name]) for part in kind.parts}
    return None if rest or "" in words.values() else Decoded(kind, values, words)


def meanings(game: Game, rules: Any, action: int, view: Any = None) -> Iterator[Decoded]:
    """All that a number could mean, which is one thing if the actions are declared rightly."""
    for kind in game.actions:
        is_in_phase = view is None or not kind.phases or view.phase in kind.phases
        if is_in_phase and (decoded := _decoded_as(kind, rules, int(action))):
            yield decoded


def decode(game: Game, rules: Any, action: int, view: Any = None) -> Decoded | None:
    """An action's kind and parts, or None if the game declares no such action.

    It has the `kind`, and the parts by name as `values` and as `words`. Its `str` is what the
    action says. `view` is that of the seat that acts, and is needed if actions have `phases`.
    """
    return next(meanings(game, rules, action, view), None)
