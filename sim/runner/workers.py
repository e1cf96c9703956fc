"""Worker processes on this machine, through joblib."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sim.console import forgive_console
from sim.runner.chunk import Chunk, Done, play_chunk


class WorkerLostError(Exception):
    """A worker died, and with it the chunks in hand. They can be played again."""


def _settle_in(parent: int) -> None:
    """Leave Ctrl-C and standard output to the coordinator, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    forgive_console()
    if os.getppid() == parent:  # a launcher stands between on some systems
        threading.Thread(target=watch, daemon=True).start()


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


def in_parallel(chunks: Iterator[Chunk], **options: Any) -> Iterator[Done]:
    import joblib

    parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1, **options)
    with _ctrl_c_held():
        results = parallel(joblib.delayed(play_chunk)(chunk) for chunk in chunks)
    try:
        yield from results
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib warns of the chunks that we abandon
            results.close()


class LocalWorkers:
    are_running = False  # joblib keeps them between calls

    def __init__(self, count: int) -> None:
        self.count = count

    def play(self, chunks: Iterator[Chunk]) -> Iterator[Done]:
        from joblib.externals.loky.process_executor import BrokenProcessPool

        LocalWorkers.are_running = True
        try:
            yield from in_parallel(
                chunks,
                n_jobs=self.count,
                backend="loky",
                max_nbytes=None,
                initializer=_settle_in,
                initargs=(os.getpid(),),
            )
        except BrokenProcessPool as error:
            raise WorkerLostError from error

    def close(self) -> None:
        pass
