"""Staying in reach of Ctrl-C, and of the user, while compiled code runs.

Python acts on Ctrl-C only between two steps of its main thread, and an endless compiled loop is one
step. So such work runs on another thread, without the GIL, while the main thread waits.
"""

import contextvars
import ctypes
import functools
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.2  # on Windows, a wait with no time limit ignores Ctrl-C
SECONDS_TO_UNWIND = 0.2
SILENT_SECONDS = 10.0
LOOKS_IN_A_SILENCE = 20

_abandoned: list[threading.Thread] = []


def on_threads(calls: Iterable[Callable[[], T]]) -> list[T]:
    """Make the calls at once, each on its own thread, and return their results in order.

    Ctrl-C, or an error in any call, is raised at once. A thread that is then inside compiled code
    is abandoned there, so whatever it writes to must not be used again.
    """
    endings: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()

    def make(number: int, call: Callable[[], T]) -> None:
        try:
            endings.put((number, call(), None))
        except BaseException as error:
            endings.put((number, None, error))

    threads = [
        threading.Thread(target=contextvars.copy_context().run, args=(make, *pair), daemon=True)
        for pair in enumerate(calls)
    ]
    results: dict[int, T] = {}
    try:
        for thread in threads:
            thread.start()
        while len(results) < len(threads):
            try:
                number, results[number], error = endings.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if error:
                raise error
    except BaseException:
        _abandon([thread for at, thread in enumerate(threads) if at not in results])
        raise
    return [results[number] for number in range(len(threads))]


def interruptibly(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that may stay long in compiled code, and still answer Ctrl-C at once."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        return function(*arguments)
    return on_threads([functools.partial(function, *arguments)])[0]


def _abandon(threads: list[threading.Thread]) -> None:
    """Each stops at its next step of Python, if it ever takes one."""
    running = [thread for thread in threads if thread.is_alive()]
    _abandoned.extend(running)
    for thread in running:
        stop = ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), stop)
    deadline = time.monotonic() + SECONDS_TO_UNWIND
    for thread in running:
        thread.join(max(deadline - time.monotonic(), 0))


def has_abandoned_threads() -> bool:
    return any(thread.is_alive() for thread in _abandoned)


@contextmanager
def watching(position: Callable[[], object], when_stuck: Callable[[], None]) -> Iterator[None]:
    """Call `when_stuck`, once, if `position()` stays the same through a long silence."""
    is_over = threading.Event()

    def watch() -> None:
        last, looks = None, 0
        while not is_over.wait(SILENT_SECONDS / LOOKS_IN_A_SILENCE):
            now = position()
            last, looks = now, looks + 1 if now == last else 1
            if looks == LOOKS_IN_A_SILENCE:
                return when_stuck()
        return None

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
