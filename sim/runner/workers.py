"""Worker processes on this machine, through joblib's executor."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from sim.console import forgive_console
from sim.runner.chunk import Chunk, Done, play_chunk
from sim.runner.machines import WorkerLostError

IDLE_SECONDS = 300  # workers are kept so long for the next run
# Each worker has one core, so a library's own threads would only get in the way.
_ONE_THREAD = dict.fromkeys(
    ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"
)


def _settle_in(lifeline: Any) -> None:
    """Leave Ctrl-C and standard output to the coordinator, and do not outlive it."""

    def watch() -> None:
        with suppress(EOFError, OSError):  # on every system, a pipe closes when its writer dies
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    forgive_console()  # first, for it would seek in what it takes to be a file
    os.dup2(2, 1)
    threading.Thread(target=watch, daemon=True).start()


def _play_and_write(chunk: Chunk) -> Done:
    """So that the files' bytes never pass through the coordinator, which only renames them."""
    done, aside = play_chunk(chunk), chunk.job.aside
    if aside is None:
        return done
    files = {table: aside / f"{os.getpid()}-{table}-{done.part.name}" for table in done.files}
    for table, file in files.items():
        file.write_bytes(done.files[table])
    return replace(done, files=files)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers inherit this, and so print no traceback if Ctrl-C comes while they start."""
    if sys.platform == "win32":  # which has no signal masks
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Pool:
    def __init__(self, count: int) -> None:
        from joblib.externals import loky

        # It retires a worker that has been idle or has grown, starts another, and loses nothing.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
        self.conditions = _conditions(count)
        lifeline, self._held = multiprocessing.Pipe(duplex=False)
        self.executor = loky.ProcessPoolExecutor(
            count,
            timeout=IDLE_SECONDS,
            initializer=_settle_in,
            initargs=(lifeline,),
            env={name: os.environ.get(name, one) for name, one in _ONE_THREAD.items()},
        )


def _conditions(count: int) -> tuple[Any, ...]:
    """What a worker takes from this process as it starts. A game's code may read any of it."""
    return count, dict(os.environ), os.getcwd(), list(sys.path)  # noqa: PTH109


class LocalWorkers:
    chunk_scale = 1
    _pool: _Pool | None = None

    def __init__(self, count: int) -> None:
        self.count = count
        if self._pool and self._pool.conditions != _conditions(count):
            self.abandon([])

    @classmethod
    def are_running(cls) -> bool:
        return cls._pool is not None

    def submit(self, chunk: Chunk) -> Any:
        LocalWorkers._pool = pool = self._pool or _Pool(self.count)
        with _ctrl_c_held(), _noticing_a_loss():
            return pool.executor.submit(_play_and_write, chunk)

    def result(self, future: Any) -> Done:
        with _noticing_a_loss():
            return future.result()

    def check(self) -> None:
        """There is nothing to ask, for the executor itself notices a death."""

    @classmethod
    def abandon(cls, futures: list[Any]) -> None:
        pool, cls._pool = cls._pool, None
        if pool:
            pool.executor.shutdown(kill_workers=True)


@contextmanager
def _noticing_a_loss() -> Iterator[None]:
    from joblib.externals.loky.process_executor import BrokenProcessPool, ShutdownExecutorError

    try:
        yield
    except (BrokenProcessPool, ShutdownExecutorError) as error:  # the second, by another thread
        raise WorkerLostError from error
