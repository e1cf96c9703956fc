"""Actions by name, which stay the same when an edit to a sheet changes their numbers."""

from typing import Any

from sim.declared import Part
from sim.declared.decoding import Decoded, decode, values_of, word_for
from sim.game import Game
from sim.learning.vocabulary import ActionName


def name_of(game: Game, rules: Any, action: int) -> ActionName:
    meaning = decode(game, rules, action)
    return (meaning.kind.name, *meaning.words.values()) if meaning else action


def number_of(game: Game, rules: Any, name: ActionName) -> int | None:
    """The action that has this name under these rules, if there is one."""
    if isinstance(name, int):
        return name
    kind = next((it for it in game.actions if it.name == name[0]), None)
    if kind is None or len(kind.parts) != len(name) - 1:
        return None
    number = int(kind.number)
    for part, step, word in zip(kind.parts, kind.steps, name[1:], strict=True):
        if (value := _value_of(part, rules, word)) is None:
            return None
        number += step * value
    return number


def _value_of(part: Part, rules: Any, word: str) -> int | None:
    if isinstance(part.of, range):
        return int(word) if word.lstrip("-").isdigit() and int(word) in part.of else None
    return next((it for it in values_of(part, rules) if word_for(part, rules, it) == word), None)


def taken_by(game: Game, meanings: list[Decoded]) -> tuple[str, str]:
    """The sheet and the name of the component that an action takes; or two empty texts."""
    for meaning in meanings:
        for kind in game.components:
            if meaning.kind.name in kind.taken_by:
                part = next(it for it in meaning.kind.parts if it.of == kind.sheet)
                return kind.sheet, meaning.words[part.name]
    return "", ""
