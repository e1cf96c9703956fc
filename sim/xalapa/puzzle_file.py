"""Reading a puzzle file: one board, and the challenges to meet on it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.engine import Record, option
from sim.engine.options import resolve
from sim.errors import InputError, suggest
from sim.sheets import load_sheet, read_toml
from sim.xalapa.decks import clashes
from sim.xalapa.puzzle import (
    CARD_FACES,
    FACES,
    HIGHEST_COUNT,
    HIGHEST_PENALTY,
    MOST_CHALLENGES,
    MOST_STONES,
    PATTERN,
    Challenge,
    Puzzle,
)
from sim.xalapa.rules import PENALTY, STONES
from sim.xalapa.sheets import BOARDS, Side, check_fit, pattern_of, read_sides, split_squares


class PuzzleKeys(Record):
    boards: list[str] = option(["bundled"])
    board: str = option("")
    side: int = option(1, low=1, high=2)
    stones: int = option(STONES, low=1, high=MOST_STONES)
    mirror: bool = option(False)
    challenge: str = option("")  # read apart, but named here so that a misspelling finds it


class ChallengeKeys(Record):
    pattern: list[str] = option(None)
    top: str = option(None)
    bottom: str = option(None)
    penalty: int = option(PENALTY, low=0, high=HIGHEST_PENALTY)


@dataclass(frozen=True)
class PuzzleFile:
    path: Path
    puzzle: Puzzle
    side: Side
    is_stand_in: bool  # its board comes from the bundled sheet


def read_puzzle(path: Path) -> PuzzleFile:
    given = read_toml(path)
    tables = given.pop("challenge", [])
    keys = _keys(PuzzleKeys, given, str(path))
    side = _side(keys, path)
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"{path}: begin each challenge with the line [[challenge]].")
    if not 0 < len(tables) <= MOST_CHALLENGES:
        raise InputError(
            f"{path}: it has {len(tables)} challenges. "
            f"Give 1 to {MOST_CHALLENGES}, each under the line [[challenge]]."
        )
    puzzle = Puzzle(board=side.board, count=len(tables), stones=keys["stones"], stone_penalty=1)
    problems: list[str] = []
    for index, table in enumerate(tables):
        place = f"{path}, challenge {index + 1}"
        try:
            challenge = _keys(ChallengeKeys, table, place)
            puzzle.challenges[index] = _challenge(challenge, puzzle, side, keys["mirror"])
        except InputError as error:
            problems += error.problems
        except ValueError as error:
            problems.append(f"{place}: {error}")
    if problems:
        raise InputError(*problems)
    return PuzzleFile(path, puzzle, side, keys["boards"] == ["bundled"])


def _keys(kind: type, given: dict[str, Any], place: str) -> dict[str, Any]:
    try:
        return resolve(kind, given, "key")
    except InputError as error:
        raise InputError(*(f"{place}: {problem}" for problem in error.problems)) from None


def _side(keys: dict[str, Any], path: Path) -> Side:
    sides = read_sides(load_sheet(BOARDS, keys["boards"], path.parent, {}))
    name, names = keys["board"], dict.fromkeys(side.name for side in sides)
    if name not in names:
        fault = f'unknown board "{name}"' if name else 'say which board, as board = "NAME"'
        raise InputError(f"{path}: {fault}. {suggest(name, names)}")
    by_number = {side.number: side for side in sides if side.name == name}
    if keys["side"] not in by_number:
        raise InputError(
            f'{path}: board "{name}" has no side {keys["side"]}. Set side = {min(by_number)}.'
        )
    return by_number[keys["side"]]


def _challenge(keys: dict[str, Any], puzzle: Puzzle, side: Side, mirror: bool) -> Challenge:
    given = {key for key in ("pattern", "top", "bottom") if keys[key] is not None}
    if given == {"top", "bottom"}:
        top, bottom = _face(keys["top"]), _face(keys["bottom"])
        if clashes(top, bottom):
            raise ValueError("pair a count with a feature, or two different features.")
        return Challenge(top=top, bottom=bottom, penalty=keys["penalty"])
    if given != {"pattern"}:
        raise ValueError('give either "pattern", or both "top" and "bottom".')
    if puzzle.pattern.turns:
        raise ValueError("a puzzle has one pattern at most. Remove this one.")
    puzzle.pattern = pattern_of(split_squares(" ".join(keys["pattern"])), mirror)
    check_fit(puzzle.pattern, [side])
    return Challenge(top=PATTERN, bottom=PATTERN, penalty=keys["penalty"])


def _face(text: str) -> int:
    word = "_".join(text.lower().split()).removesuffix(".0")
    if word in CARD_FACES:
        return FACES.index(word)
    if word.lstrip("-").replace(".", "").isdigit():
        raise ValueError(f"{text} is not a count. Use a whole number from 0 to {HIGHEST_COUNT}.")
    raise ValueError(f'unknown feature "{text}". {suggest(word, FACES[:PATTERN])}')
