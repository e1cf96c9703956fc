"""Playing a few games of a user's code in plain Python, closely watched, before trusting it."""

import io
import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass

from sim.comparison import Comparison, ModesDifferError, is_own_kernel
from sim.engine.kernel import is_built_in
from sim.engine.match import Match, PlainMatch
from sim.engine.watch import Line, OutOfTime, Watch, remark
from sim.misspelling import misspelt_fields
from sim.runner.failure import GAME_FAULTS
from sim.runner.progress import tell
from sim.runner.silence import naming_what_is_stuck
from sim.study.cell import Cell
from sim.user_code import UserCode
from sim.warnings import warn

MOST_DEALS = 40
USUAL_SECONDS = 0.1  # after which no further game is begun
MOST_SECONDS = 1.0  # of processor, after which a plain game is broken off
MOST_MOVES = 5_000  # a longer game would take too long to trace


@dataclass(frozen=True)
class Remarks:
    """Each is a line of code, and a sentence about it."""

    mistakes: Sequence[str] = ()
    oddities: Sequence[str] = ()  # which may be meant
    differences: Sequence[str] = ()  # between the two modes


_rehearsed: dict[tuple[str, str], Remarks] = {}


def warn_of_mistakes(match: Match, cell: Cell, code: UserCode) -> None:
    """The same code is rehearsed once in a command, however many studies that plays."""
    if (key := (cell.code, code.command)) not in _rehearsed:
        _rehearsed[key] = rehearse(match, cell)
    remarks = _rehearsed[key]
    warn(*remarks.mistakes, *remarks.oddities, *remarks.differences)


def rehearse(match: Match, cell: Cell, least_games: int = 0) -> Remarks:
    """Play the first game of some deals: `least_games` however long they take, or else a few.

    A game that fails is left for the run itself to report.
    """
    is_built_in_game = is_built_in(match.game.state)
    if is_built_in_game and not least_games and not any(map(is_own_kernel, match.players)):
        return Remarks()
    if isinstance(match, PlainMatch):  # so that nothing stray is left in the run's own
        match = PlainMatch(match.game, match.rules, match.players)
    watch, fault = Watch(math.inf if least_games else MOST_SECONDS), ""
    # A built-in game stays compiled in a run, where only the user's own code is in question.
    twin_kind = type(match) if is_built_in_game and not least_games else PlainMatch
    least, started = least_games or 2 - is_built_in_game, time.perf_counter()
    for deal in range(max(least, MOST_DEALS)):
        if fault or (deal >= least and time.perf_counter() - started > USUAL_SECONDS):
            break
        number = cell.schedule.games_in(deal)
        fixture = cell.schedule.fixtures(number, number + 1, deal + 1)
        try:
            with (
                naming_what_is_stuck(match, fixture, number, cell, tell),
                _unheard(),
                watch.over(deal),
            ):
                moves = match.play(fixture, cell.seed).results["moves"][0]
            if not isinstance(match, PlainMatch) and moves <= MOST_MOVES:
                with _unheard():
                    fault = Comparison(match, twin_kind, fixture, cell.seed, watch).fault()
        except ModesDifferError:
            raise
        except (OutOfTime, *GAME_FAULTS):
            break
    unreached = {} if is_built_in_game else misspelt_fields(match.game.state, match.game.view)
    return Remarks(
        _sentences(unreached | watch.mistakes), _sentences(watch.oddities), [fault] if fault else []
    )


def _sentences(causes: dict[Line, str]) -> list[str]:
    return [remark(*line, cause) for line, cause in causes.items()]


@contextmanager
def _unheard() -> Iterator[None]:
    """A user's `print` and `breakpoint()` belong to the run's own games."""
    before, sys.breakpointhook = sys.breakpointhook, lambda *args, **named: None
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = before
