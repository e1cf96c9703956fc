"""Playing a backlog: here while the rest is short, and otherwise on workers."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import Any

from sim.errors import InputError, RunError
from sim.runner.backlog import Backlog
from sim.runner.chunk import Chunk, Done, play_chunk
from sim.runner.machines import Machines, WorkerLostError, Workers
from sim.runner.progress import Progress, tell
from sim.runner.workers import LocalWorkers
from sim.study.cell import Cell
from sim.user_code import UserCode
from sim.warnings import warn

SECONDS_WORTH_NEW_WORKERS = 3.0
SECONDS_WORTH_RUNNING_WORKERS = 0.3
CHUNKS_IN_HAND = 2  # for each worker: one to play, and one so that it never waits
MOST_LOSSES_IN_A_ROW = 3
SECONDS_BETWEEN_CHECKS = 5.0
POLL_SECONDS = 1.0  # on Windows, Ctrl-C is seen only when a wait ends


@contextmanager
def cluster_of(machines: Machines, cells: list[Cell], code: UserCode) -> Iterator[Workers | None]:
    """The cluster that was asked for, if any, once it is known to have the cells' code."""
    if not machines.scheduler:
        yield None
        return
    try:
        from sim.runner.cluster import Cluster
    except ImportError:
        raise InputError(
            "--scheduler needs Dask. Install evenhand again with its extra, as evenhand[dask]."
        ) from None
    with closing(Cluster(machines.scheduler, cells, code)) as cluster:
        yield cluster


class Dispatcher:
    """`receive` is given each part as it comes. `workers`, if given, play everything."""

    def __init__(
        self,
        backlog: Backlog,
        receive: Callable[[Done], None],
        progress: Progress,
        machines: Machines,
        workers: Workers | None,
    ) -> None:
        self._backlog, self._receive, self._progress = backlog, receive, progress
        self._machines, self._workers = machines, workers
        self._losses = 0

    def finish(self) -> Workers | None:
        """Returns the workers that played, if any did."""
        try:
            while self._backlog.games and not self._workers:
                if self._wants_workers():
                    self._workers = LocalWorkers(self._machines.cores)
                else:
                    chunk = self._backlog.take(workers=1)
                    self._accept(chunk, play_chunk(chunk))
            while self._backlog.games and self._workers:
                self._survive_a_loss(self._workers)
        finally:
            self._progress.close()
        return self._workers

    def _wants_workers(self) -> bool:
        is_warm = LocalWorkers.are_running() or self._machines.more_to_come
        enough = SECONDS_WORTH_RUNNING_WORKERS if is_warm else SECONDS_WORTH_NEW_WORKERS
        is_long = self._machines.chunk_games or self._backlog.seconds > enough
        return bool(is_long) and self._machines.cores > 1

    def _survive_a_loss(self, workers: Workers) -> None:
        in_hand: dict[Any, Chunk] = {}
        try:
            self._play_on(workers, in_hand)
        except WorkerLostError as error:
            self._losses += 1
            if self._losses >= MOST_LOSSES_IN_A_ROW:
                raise RunError(
                    "workers keep dying. They may be short of memory, "
                    "or a strategy may end its process; --jobs 1 shows which."
                ) from error
            tell("A worker was lost. Its games will be played again.")
            for chunk in reversed(in_hand.values()):
                self._backlog.settle(chunk, None)
        finally:
            if in_hand or self._backlog.games:
                workers.abandon(list(in_hand))

    def _play_on(self, workers: Workers, in_hand: dict[Any, Chunk]) -> None:
        ended: SimpleQueue[Any] = SimpleQueue()
        checked = time.monotonic()
        while self._backlog.games or in_hand:
            while self._backlog.games and len(in_hand) < CHUNKS_IN_HAND * workers.count:
                self._hand_out(workers, in_hand).add_done_callback(ended.put)
            if time.monotonic() - checked > SECONDS_BETWEEN_CHECKS:
                workers.check()
                checked = time.monotonic()
            try:
                future = ended.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            done, self._losses = workers.result(future), 0
            self._accept(in_hand.pop(future), done)

    def _hand_out(self, workers: Workers, in_hand: dict[Any, Chunk]) -> Any:
        chunk = self._backlog.take(workers.count, workers.chunk_scale)
        try:
            future = workers.submit(chunk)
        except WorkerLostError:
            self._backlog.settle(chunk, None)
            raise
        in_hand[future] = chunk
        return future

    def _accept(self, chunk: Chunk, done: Done) -> None:
        self._backlog.settle(chunk, done)
        warn(*done.warnings)
        self._receive(done)
        self._progress.advance(done.part.games)
        if self._workers or not self._wants_workers():
            sharing = self._workers.count if self._workers else 1
            self._progress.expect(self._backlog.seconds / sharing)
