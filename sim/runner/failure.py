"""Turning a failure in a user's strategy or game into a message that points at their line."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import numpy as np

from sim.engine.kernel import is_built_in
from sim.engine.loop import IllegalMoveError
from sim.engine.match import Match, PlainMatch, Player, TamperingError
from sim.engine.records import clone
from sim.errors import InputError, RunError
from sim.runner.illegal import illegal_choice
from sim.study.cell import Cell
from sim.user_code import MODULE_PREFIX, quote_line, users_line

GAME_FAULTS = (Exception, SystemExit)  # a user's sys.exit(1) must not pass for our exit status


class GameError(RunError):
    """One game failed."""

    def __init__(self, message: str, cell: int, game: int) -> None:
        super().__init__(message, cell, game)
        self.message, self.cell, self.game = message, cell, game

    def __str__(self) -> str:
        return self.message


def explain_failure(
    error: BaseException, match: Match, fixtures: np.ndarray, first: int, number: int, cell: Cell
) -> RunError:
    if isinstance(error, TamperingError):
        return RunError(
            "a strategy changed the rules, a sheet or its own parameters, which would carry over "
            "from game to game. Keep what it must remember in its `memory` argument."
        )
    index = min(int(match.desk.fixture), len(fixtures) - 1)
    fixture, line = fixtures[index : index + 1], users_line(error)
    what = f"raised {type(error).__name__}: {error}"
    if match.desk.deciding and not match.desk.legal.count and match.game.allows is None:
        code = match.game.legal.__code__
        who, line = "the game", quote_line(code.co_filename, code.co_firstlineno)
        what = (
            f"listed no actions for seat {match.state.seat + 1} in round {match.state.round}. Its "
            "`legal` must call evenhand.offer(legal, action), if only with an action for passing, "
            "until `apply` sets state.outcome."
        )
    elif match.desk.deciding:
        seat = int(match.state.seat)
        player = match.players[fixture["line_up"][0][seat]]
        who = f'the strategy "{player.label}", in seat {seat + 1},'
        if isinstance(error, IllegalMoveError):
            action = error.args[0] if error.args else match.desk.action
            action = action.item() if isinstance(action, np.generic) else action
            what = illegal_choice(match, player, action)
        elif not match.desk.legal.count and is_built_in(player.strategy.function):
            what = "chooses among listed actions, and the game listed no actions."
        line = line or _strategys_line(match, player, fixture, cell.seed)
    else:
        who, line = "the game's own code", line or _games_line(match, fixture, cell.seed)
    message = f"In game {first + index}, {who} {what}" + (f"\n  {line}" if line else "")
    return GameError(message, number, first + index)


def refuse_fractional_scores(match: Match) -> None:
    """Scores are stored as whole numbers, so a game of one's own would lose its fractions."""
    score = match.game.score
    if not is_built_in(score):
        state = match.plain_state()
        for seat in range(match.rules.players):
            if isinstance(found := score(state, match.rules, seat), float | np.floating):
                line = quote_line(score.__code__.co_filename, score.__code__.co_firstlineno)
                raise InputError(
                    f"{line}\nA score must be a whole number, and this gave {found:.4}. "
                    "Count in smaller units, such as half points."
                )


def _strategys_line(match: Match, player: Player, fixture: np.ndarray, seed: int) -> str:
    """Make the failed decision again in plain Python, to see where it raises or returns."""
    with suppress(*GAME_FAULTS):
        match.play(fixture, seed, traced=True)
    if (given := match.pending) is None:
        return ""
    code, lines = player.strategy.function.__code__, []

    def on_return(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    before = sys.getprofile()
    sys.setprofile(on_return)
    try:
        rules, params = clone(match.rules), clone(player.params)
        player.strategy.call(given.view, given.legal, rules, given.rng, params, given.memory)
    except GAME_FAULTS as error:
        if line := users_line(error):
            return line
    finally:
        sys.setprofile(before)
    return quote_line(code.co_filename, lines[-1]) if lines else ""


def _games_line(match: Match, fixture: np.ndarray, seed: int) -> str:
    """Compiled code leaves no traceback, so play a user's game again in plain Python."""
    if match.game.apply.__module__.startswith(MODULE_PREFIX):
        try:
            PlainMatch(match.game, match.rules, match.players).play(fixture, seed)
        except GAME_FAULTS as error:
            return users_line(error)
    return ""


@contextmanager
def explaining_compile_errors() -> Iterator[None]:
    from numba.core import errors

    try:
        yield
    except (errors.NumbaError, errors.UnsupportedBytecodeError) as error:
        text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
        line = _line_named_in(text)
        if not line:
            raise
        raise InputError(
            f"{line}\nThis does not compile: {_cause_in(text)}\n"
            "Compiled code may use numbers, records, loops and other such functions. "
            "Without @evenhand.kernel it runs as plain Python, where anything goes."
        ) from None


def _line_named_in(text: str) -> str:
    """The first of a user's lines in numba's message, which is the innermost."""
    modules = [it for name, it in list(sys.modules.items()) if name.startswith(MODULE_PREFIX)]
    files = {re.split(r"[\\/]", it.__file__ or "")[-1]: it.__file__ or "" for it in modules}
    for name, line in re.findall(r'([^\\/"\s]+\.py)(?:", line | \()(\d+)', text):
        if name in files:
            return quote_line(files[name], int(line))
    return ""


def _cause_in(text: str) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Failed in nopython")]
    cause = " ".join(lines[:2]) if lines[0].endswith(":") else lines[0]
    if call := re.match(
        r"No implementation of function Function\(<[^>]*?(\w+)( at \w+)?>\)", cause
    ):
        cause = f"`{call[1]}` cannot take these arguments: {cause.partition('>>> ')[2]}"
    return re.sub(r"Record\(.*;(True|False)\)", "Record", cause)[:300]
