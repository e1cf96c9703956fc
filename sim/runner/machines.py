"""Where games are played, and what the coordinator asks of any workers."""

import multiprocessing
from dataclasses import dataclass
from typing import Any, Protocol

from sim.errors import InputError
from sim.runner.chunk import Chunk, Done

MOST_JOBS = 256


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
        if multiprocessing.current_process().daemon:  # which may have no children
            return 1
        if self.jobs not in (None, -1):
            return self.jobs
        import joblib

        return joblib.cpu_count()


class WorkerLostError(Exception):
    """A worker died, and with it the chunks in hand. They can be played again."""


class Workers(Protocol):
    count: int
    chunk_scale: int  # their chunks are so many times the usual size

    def submit(self, chunk: Chunk) -> Any:
        """A future, with `add_done_callback`."""

    def result(self, future: Any) -> Done:
        """Of a future that is done. Raises what its chunk raised, or WorkerLostError."""

    def check(self) -> None:
        """Called every few seconds. Raises if waiting has become hopeless."""

    def abandon(self, futures: list[Any]) -> None:
        """Stop playing these. Others may be submitted afterwards."""
