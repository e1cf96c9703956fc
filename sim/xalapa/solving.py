"""The exact solver, for Python to call on one puzzle."""

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sim.engine.records import dtype_of, pack
from sim.errors import InputError
from sim.xalapa.drawing import LEGEND, describe, draw_board, positions
from sim.xalapa.exact import Search, best_placement
from sim.xalapa.puzzle import Puzzle, failures, penalty
from sim.xalapa.puzzle_file import PuzzleFile
from sim.xalapa.squares import square_names


@dataclass(frozen=True)
class Solution:
    """The least penalty of a puzzle, and a placement that reaches it. Print it to see the board."""

    penalty: int
    stones: list[str]
    failed: list[int]  # the challenges that it fails, counted from 1
    _text: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


def _entry(search: Search, puzzle: Puzzle) -> int:
    return best_placement(search, puzzle)


@functools.cache
def compiled_solver() -> Any:
    """`best_placement` as machine code, which takes packed records."""
    import numba

    from sim.engine.compiler import compile_entry, record_type

    return compile_entry(_entry, numba.int64(record_type(Search), record_type(Puzzle)))


def best_stones(puzzle: Puzzle) -> int:
    return compiled_solver()(np.zeros(1, dtype_of(Search))[0], pack([puzzle], Puzzle)[0])


def solved(source: PuzzleFile) -> Solution:
    puzzle = source.puzzle
    try:
        stones = best_stones(puzzle)
    except OverflowError as error:
        raise InputError(f"{source.path}: {error}.") from None
    board, notes = draw_board(puzzle.board, stones), verdicts(puzzle, stones)
    text = "\n".join([headline(source, stones), "", *board, "", LEGEND, "", *notes])
    failed = positions(failures(puzzle, stones))
    return Solution(penalty(puzzle, stones), square_names(stones), failed, text)


def headline(source: PuzzleFile, stones: int) -> str:
    stand_in = " (a stand-in)" if source.is_stand_in else ""
    where = f"stones on {' '.join(square_names(stones))}" if stones else "no stones"
    least = penalty(source.puzzle, stones)
    return f"The least penalty on {source.side}{stand_in} is {least}, with {where}."


def verdicts(puzzle: Puzzle, stones: int) -> list[str]:
    failed = failures(puzzle, stones)
    return [
        f"{index + 1}. {describe(puzzle, index)}: "
        + (f"failed, for {challenge.penalty}" if failed >> index & 1 else "met")
        for index, challenge in enumerate(puzzle.challenges[: puzzle.count])
    ]
