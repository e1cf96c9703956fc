"""Saying who is at fault when a game stands still."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np

from sim import interrupts
from sim.engine.match import Match
from sim.study.cell import Cell

_named: set[tuple[str, str]] = set()  # a strategy that is only slow is named once


def naming_what_is_stuck(
    match: Match, fixtures: np.ndarray, first: int, cell: Cell, say: Callable[[str], None]
) -> AbstractContextManager[None]:
    """While the match plays these fixtures, of which the first is game number `first`."""

    def position() -> tuple[int, int, int, bool]:
        index = min(int(match.desk.fixture), len(fixtures) - 1)
        state = match.state  # a numpy record has a method of its own that is called `round`
        this_round = state["round"] if isinstance(state, np.void) else state.round
        return index, int(this_round), int(state.seat), bool(match.desk.deciding)

    def name_it() -> None:
        index, this_round, seat, is_deciding = position()
        label = cell.labels[fixtures["line_up"][index][seat]] if is_deciding else ""
        if (cell.code, label) in _named:
            return
        _named.add((cell.code, label))
        who = f'the strategy "{label}", in seat {seat + 1},' if label else "the game's own code"
        where = f"game {first + index}" + (f" (with {cell.title})" if cell.keys else "")
        say(
            f"In {where}, {who} has spent {interrupts.SILENT_SECONDS:.0f} seconds on one turn of "
            f"{match.game.round_name} {this_round}. It may be in an endless loop. "
            "Ctrl-C stops the run and keeps what is done."
        )

    return interrupts.watching(position, name_it)
