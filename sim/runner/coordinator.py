"""Playing a plan into a run folder: here, on worker processes, or on a cluster."""

import functools
import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.errors import InputError, RunError, command_line
from sim.runner.backlog import Backlog
from sim.runner.chunk import Chunk, Done, match_for, play_chunk
from sim.runner.failure import GameError
from sim.runner.progress import Progress, tell
from sim.runner.workers import LocalWorkers, WorkerLostError
from sim.store.writer import Writer, writing
from sim.study.plan import Plan

MOST_JOBS = 256
SECONDS_WORTH_NEW_WORKERS = 3.0
SECONDS_WORTH_RUNNING_WORKERS = 0.3
MOST_CHUNKS_IN_HAND = 6  # for each worker; joblib would let results pile up without limit
MOST_LOSSES_IN_A_ROW = 3


@dataclass(frozen=True)
class Machines:
    """Where to play. None of this changes a row."""

    jobs: int | None = None  # at most so many worker processes; all cores if None or -1
    scheduler: str | None = None
    chunk_games: int | None = None  # a fixed chunk size, which also starts workers for any run
    more_to_come: bool = False  # short runs follow, so starting workers pays sooner

    def __post_init__(self) -> None:
        if self.jobs not in (None, -1) and self.jobs not in range(1, MOST_JOBS + 1):
            raise InputError(f"--jobs must be from 1 to {MOST_JOBS}, not {self.jobs}.")

    @property
    def cores(self) -> int:
        if self.jobs not in (None, -1):
            return self.jobs
        import joblib

        return joblib.cpu_count()


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a message that says what is kept."""


def compile_plan(plan: Plan) -> None:
    """Compile all that the plan uses, once, before anything is written and any worker starts."""
    if plan.game.is_compiled:
        from sim.engine import compiler

        compiler.before_compiling[:] = [_say_compiling]
    by_code = {
        frozenset(entry.name for entry in cell.strategies): cell for cell in plan.cells[::-1]
    }
    for cell in by_code.values():
        match_for(cell, plan.code)


@functools.cache
def _say_compiling() -> None:
    tell("Compiling. This takes up to a minute, and is needed only once.")


def play(plan: Plan, folder: Path, machines: Machines) -> None:
    """Play whatever of the plan the folder lacks."""
    compile_plan(plan)
    kept = f"Finished games are kept in {folder}. Run the same command again to go on."
    workers = _cluster(machines.scheduler, plan) if machines.scheduler else None
    try:
        with writing(folder, plan) as writer:
            try:
                _Coordinator(plan, writer, machines, workers).finish()
            except BaseException:
                writer.remove_uncommitted()
                raise
    except KeyboardInterrupt:
        raise Interrupted(f"Interrupted. {kept}") from None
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
    finally:
        if workers:
            workers.close()


def _cluster(address: str, plan: Plan) -> Any:
    try:
        from sim.runner.cluster import Cluster
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. Install the extra: pip install ".[dask]"'
        ) from None
    return Cluster(address, plan)


class _Coordinator:
    def __init__(self, plan: Plan, writer: Writer, machines: Machines, workers: Any) -> None:
        self.writer, self.machines, self.workers = writer, machines, workers
        self.backlog = Backlog(writer.manifest.cells, plan.code, machines.chunk_games)
        self.backlog.refill(writer.missing())
        self.progress = Progress(plan.name, self.backlog.games)
        self.taken = self.stored = 0

    def finish(self) -> None:
        """Play in waves. What a wave leaves, cut short or lost with a worker, joins the next."""
        losses = 0
        with closing(self.progress):
            while self.backlog.games:
                self.taken = self.stored = 0
                try:
                    self._play_here()
                    if self.backlog.games:
                        self._play_on_workers()
                except WorkerLostError as error:
                    losses = 1 if self.stored else losses + 1
                    if losses >= MOST_LOSSES_IN_A_ROW:
                        raise RunError(
                            "workers keep dying. They may be short of memory, "
                            "or a strategy may end its process; --jobs 1 shows which."
                        ) from error
                    tell("A worker was lost. Its games will be played again.")
                self.backlog.refill(self.writer.missing())

    def _play_here(self) -> None:
        while self.backlog.games and not self._wants_workers():
            chunk = self.backlog.take(workers=1)
            done = play_chunk(chunk)
            self.backlog.put_back(chunk, done)
            self._store(done)

    def _wants_workers(self) -> bool:
        is_warm = LocalWorkers.are_running or self.machines.more_to_come
        enough = SECONDS_WORTH_RUNNING_WORKERS if is_warm else SECONDS_WORTH_NEW_WORKERS
        is_long = self.machines.chunk_games or self.backlog.seconds > enough
        if not self.workers and is_long and self.machines.cores > 1:
            self.workers = LocalWorkers(self.machines.cores)
        return self.workers is not None

    def _play_on_workers(self) -> None:
        self.taken = self.stored = 0
        with closing(self.workers.play(self._wave(self.workers.count))) as results:
            for done in results:
                self._store(done)

    def _wave(self, workers: int) -> Iterator[Chunk]:
        while self.backlog.games and self.taken - self.stored < MOST_CHUNKS_IN_HAND * workers:
            self.taken += 1
            yield self.backlog.take(workers)

    def _store(self, done: Done) -> None:
        self.writer.commit(done.part, done.tables)
        self.stored += 1
        self.backlog.note(done)
        self.progress.advance(done.part.games)
        if self.workers or not self._wants_workers():
            self.progress.expect(self.backlog.seconds / (self.workers.count if self.workers else 1))
