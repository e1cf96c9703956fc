"""Playing a chunk of games into a part's files. This is all that a worker does, with no disk."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sim.catalog import code_hash
from sim.engine.match import Match, PlainMatch, Player
from sim.errors import InputError, RunError
from sim.game import Game
from sim.interrupts import interruptibly
from sim.runner.failure import (
    GAME_FAULTS,
    explain_failure,
    explaining_compile_errors,
    refuse_fractional_scores,
)
from sim.runner.progress import tell
from sim.runner.rows import Tables, tables_of
from sim.runner.silence import naming_what_is_stuck
from sim.store.encoding import Summing, files_of
from sim.store.parts import Part
from sim.study.cell import Cell
from sim.study.prepare import prepare
from sim.user_code import UserCode
from sim.warnings import gathered

_this_thread = threading.local()


@dataclass(frozen=True)
class Job:
    """What all the chunks of a run share."""

    code: UserCode
    facts: dict[str, Any]  # as in the run's manifest
    summing: Summing | None = None
    aside: Path | None = None  # where a worker that shares the run's disk may leave the files


@dataclass(frozen=True)
class Chunk:
    job: Job
    number: int  # of the cell
    cell: Cell
    first: int
    end: int
    most_seconds: float = 1.0  # for a chunk that is interrupted is lost whole


@dataclass(frozen=True)
class Done:
    """The start of a chunk, or all of it: as much as was played in the time."""

    part: Part
    files: dict[str, Any]  # by table, in the order of committing: bytes, or a file that has them
    seconds: float  # of playing
    packing_seconds: float  # which even the smallest part costs, and so must not size the next
    warnings: list[str]


def new_match(cell: Cell, code: UserCode) -> Match:
    """Ready to play: compiled, or loaded from the cache."""
    return match_of(*prepare(cell, code))


def match_of(game: Game, rules: Any, players: list[Player]) -> Match:
    if not game.is_compiled:
        return PlainMatch(game, rules, players)
    from sim.engine.modes import fastest_match

    with explaining_compile_errors():
        return interruptibly(fastest_match, game, rules, players)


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
    """This thread's match, which is kept from chunk to chunk."""
    if getattr(_this_thread, "key", None) != (key := (cell.digest, cell.taught, code.command)):
        refuse_other_code(cell, code)
        _this_thread.match, _this_thread.key = new_match(cell, code), key
    return _this_thread.match


def play_chunk(chunk: Chunk, say: Callable[[str], None] = tell) -> Done:
    """`say` must reach the user while the chunk is still being played."""
    with gathered() as warnings:
        match, started = match_for(chunk.cell, chunk.job.code), time.perf_counter()
        try:
            part, tables = _play_in_slices(chunk, match, say)
        except BaseException:
            _this_thread.key = None  # the match is in mid-game, and may even be playing still
            raise
        refuse_fractional_scores(match)
    played = time.perf_counter()
    files = files_of(part, tables, chunk.job.facts, chunk.job.summing)
    return Done(part, files, played - started, time.perf_counter() - played, warnings)


def _play_in_slices(chunk: Chunk, match: Match, say: Callable[[str], None]) -> tuple[Part, Tables]:
    """Play growing slices of whole deals, and stop when the time is up."""
    cell, schedule = chunk.cell, chunk.cell.schedule
    first_deal = schedule.deals_in(chunk.first)
    started, reached, deals, slices = time.perf_counter(), chunk.first, 1, []
    while reached < chunk.end:
        end = min(schedule.games_in(first_deal + deals), chunk.end)
        fixtures = schedule.fixtures(reached, end, cell.detail_deals)
        try:
            with naming_what_is_stuck(match, fixtures, reached, cell, say):
                played = match.play(fixtures, cell.seed)
        except GAME_FAULTS as error:
            raise explain_failure(error, match, fixtures, reached, chunk.number, cell) from error
        slices.append(tables_of(match, fixtures, reached, played))
        reached, seconds = end, time.perf_counter() - started
        affordable = int(deals * chunk.most_seconds / max(seconds, 1e-6))
        if affordable < 1.5 * deals:
            break
        deals = min(affordable, 64 * deals + 1)
    part = Part(chunk.number, chunk.first, reached, first_deal, schedule.deals_in(reached))
    return part, _joined(slices)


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
