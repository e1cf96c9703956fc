"""Playing a plan into a run folder. Whoever plays a part encodes it, and this only commits it."""

import functools
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sim.errors import RunError, command_line
from sim.rehearsal import warn_of_mistakes
from sim.runner import reuse
from sim.runner.backlog import Backlog
from sim.runner.chunk import Done, Job, match_for
from sim.runner.dispatch import Dispatcher, cluster_of
from sim.runner.failure import GameError
from sim.runner.machines import Machines, Workers
from sim.runner.progress import Progress, tell
from sim.runner.sample import DifferentRowsError, Sample, games_in
from sim.store.encoding import Summing
from sim.store.parts import Part
from sim.store.writer import WARNINGS, Writer, stored_manifest, writing
from sim.study.plan import Plan
from sim.warnings import gathered, warn

__all__ = ["Interrupted", "Machines", "compile_plan", "play", "resumable"]

REPEATED_GAMES = 2  # times the square root of the games that were played


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a message that says what is kept."""


def compile_plan(plan: Plan) -> None:
    """Compile and rehearse the plan's code, before anything is written and any worker starts."""
    if plan.game.is_compiled:
        announce_compiling()
    by_code = {
        frozenset(entry.name for entry in cell.strategies): cell for cell in plan.cells[::-1]
    }
    for cell in by_code.values():
        warn_of_mistakes(match_for(cell, plan.code), cell, plan.code)


def announce_compiling() -> None:
    from sim.engine import compiler

    compiler.before_compiling[:] = [_say_compiling]


@functools.cache
def _say_compiling() -> None:
    tell("Compiling. This takes up to a minute, and is repeated only for new or edited code.")


def play(plan: Plan, folder: Path, machines: Machines, summing: Summing | None = None) -> None:
    """Play whatever of the plan the folder lacks. What it holds must still play as it did."""
    with gathered() as warnings, resumable(folder):
        compile_plan(plan)
        if stored_manifest(folder, plan):
            reuse.folder_to_continue(folder, [(".", plan.code)], machines)
        with (
            cluster_of(machines, plan.cells, plan.code) as cluster,
            _explaining(folder, plan),
            writing(folder, plan) as writer,
        ):
            if reuse.trust(folder, plan.code) and (games := writer.remove_damaged()):
                tell(f"{games:,} games in {folder} had a damaged file, and are played again.")
            warn(*writer.manifest.notes.get(WARNINGS, ()))
            job = Job(plan.code, writer.manifest.facts, summing, writer.aside)
            try:
                played, workers = _play_missing(writer, job, machines, cluster)
                warn_unless_repeated(writer, job, played, machines, workers)
            except BaseException:
                writer.remove_uncommitted()
                raise
            writer.keep_warnings(warnings)


def _play_missing(
    writer: Writer, job: Job, machines: Machines, cluster: Workers | None
) -> tuple[list[Part], Workers | None]:
    played = []

    def commit(done: Done) -> None:
        if done.warnings:
            writer.keep_warnings(done.warnings)
        writer.commit(done.part, done.files)
        played.append(done.part)

    backlog = Backlog(job, writer.manifest.cells, writer.missing(), machines.chunk_games)
    progress = Progress(writer.manifest.name, backlog.games)
    return played, Dispatcher(backlog, commit, progress, machines, cluster).finish()


def warn_unless_repeated(
    writer: Writer, job: Job, played: list[Part], machines: Machines, workers: Workers | None
) -> None:
    """Play a few of the new games again, from one cell for each set of strategies."""
    cells = writer.manifest.cells
    kinds = {frozenset(it.name for it in cells[part.cell].strategies): part.cell for part in played}
    parts: dict[int, list[Part]] = {number: [] for number in kinds.values()}
    for part in sorted(part for part in played if part.cell in parts):
        parts[part.cell].append(part)
    if not parts:
        return
    size = REPEATED_GAMES * math.sqrt(games_in(parts))
    try:
        Sample(writer.folder, cells, parts, size).play_again(job, machines, workers)
    except DifferentRowsError as error:
        warn(
            f"The games of {reuse.suspects(cells[error.cell])} do not repeat: one was played "
            "twice, and came out differently. So they cannot be replayed or resumed, and a "
            "comparison loses its pairing. Draw chance only from `rng` or the game's streams, not "
            "from `random` or the clock; keep what is remembered in `memory`, not in a global; and "
            "change no file that the code reads while it plays."
        )


@contextmanager
def resumable(folder: Path) -> Iterator[None]:
    """Answer Ctrl-C by saying where the work is kept. Of nested folders, the outermost is named."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(f"Interrupted. {_kept_in(folder)}") from None


def _kept_in(folder: Path) -> str:
    return f"Finished games are kept in {folder}. Run the same command again to go on."


@contextmanager
def _explaining(folder: Path, plan: Plan) -> Iterator[None]:
    kept = _kept_in(folder)
    try:
        yield
    except GameError as error:
        cell = ["--cell", error.cell] if len(plan.cells) > 1 else []
        replay = command_line("replay", folder, error.game, *cell)
        told = f"{error}\nTo see the game up to that point: {replay}"
        raise GameError(told, error.cell, error.game) from error.__cause__
    except RunError as error:
        raise RunError(f"{error}\n{kept}") from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise RunError(f"cannot write to {folder}: {cause}. Make room there.\n{kept}") from error
