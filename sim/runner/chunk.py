"""Playing a chunk of games. This is all that a worker does, and it needs no disk and no polars."""

import threading
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.catalog import code_hash
from sim.engine.match import Match, PlainMatch
from sim.errors import InputError, RunError
from sim.runner.failure import (
    GAME_FAULTS,
    explain_failure,
    explaining_compile_errors,
    refuse_fractional_scores,
)
from sim.runner.rows import Tables, tables_of
from sim.store.parts import Part
from sim.study.cell import Cell
from sim.study.prepare import prepare
from sim.user_code import UserCode

LONGEST_SECONDS = 1.0  # compiled code ignores Ctrl-C, and a chunk is lost whole

_this_thread = threading.local()


@dataclass(frozen=True)
class Chunk:
    number: int  # of the cell
    cell: Cell
    code: UserCode
    first: int
    end: int


@dataclass(frozen=True)
class Done:
    """The start of a chunk, or all of it: as much as was played in the time."""

    part: Part
    tables: Tables
    seconds: float


def new_match(cell: Cell, code: UserCode) -> Match:
    """Ready to play: compiled, or loaded from the cache."""
    game, rules, players = prepare(cell, code)
    if not game.is_compiled:
        return PlainMatch(game, rules, players)
    from sim.engine.compiled_match import CompiledMatch

    with explaining_compile_errors():
        return CompiledMatch(game, rules, players)


def refuse_other_code(cell: Cell, code: UserCode) -> None:
    mend = "Install the same evenhand and the same add-ons on every machine."
    try:
        here = code_hash(cell.game, [entry.name for entry in cell.strategies], code)
    except InputError as error:
        raise RunError(
            f"a worker lacks some of the code, and was refused: {error} {mend}"
        ) from None
    if here != cell.code:
        raise RunError(f"a worker has another version of the code, and was refused. {mend}")


def match_for(cell: Cell, code: UserCode) -> Match:
    if getattr(_this_thread, "digest", None) != cell.digest:
        refuse_other_code(cell, code)
        _this_thread.match, _this_thread.digest = new_match(cell, code), cell.digest
    return _this_thread.match


def play_chunk(chunk: Chunk) -> Done:
    """Play in growing slices of whole deals, and stop when the time is up."""
    cell, schedule = chunk.cell, chunk.cell.schedule
    match = match_for(cell, chunk.code)
    first_deal = schedule.deals_in(chunk.first)
    started, reached, deals, slices = time.perf_counter(), chunk.first, 1, []
    while reached < chunk.end:
        end = min(schedule.games_in(first_deal + deals), chunk.end)
        fixtures = schedule.fixtures(reached, end, cell.detail_deals)
        try:
            played = match.play(fixtures, cell.seed)
        except GAME_FAULTS as error:
            _this_thread.digest = None
            raise explain_failure(error, match, fixtures, reached, chunk.number, cell) from error
        slices.append(tables_of(match, fixtures, reached, played))
        reached, seconds = end, time.perf_counter() - started
        affordable = int(deals * LONGEST_SECONDS / max(seconds, 1e-6))
        if affordable < 1.5 * deals:
            break
        deals = min(affordable, 64 * deals + 1)
    refuse_fractional_scores(match)
    part = Part(chunk.number, chunk.first, reached, first_deal, schedule.deals_in(reached))
    return Done(part, _joined(slices), time.perf_counter() - started)


def _joined(slices: list[Tables]) -> Tables:
    def join(pieces: list[Any]) -> Any:
        if isinstance(pieces[0], tuple):
            return np.concatenate([numbers for numbers, _ in pieces]), pieces[0][1]
        return np.concatenate(pieces)

    joined = {}
    for table in dict.fromkeys(name for tables in slices for name in tables):
        having = [tables[table] for tables in slices if table in tables]
        joined[table] = {column: join([it[column] for it in having]) for column in having[0]}
    return joined
