"""Watching plain records while a game is played, for stores that are likely mistakes.

Checking every store would slow a plain game, so only the few games of a rehearsal are
watched, and records are ordinary objects the rest of the time.
"""

import linecache
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any

import numpy as np

from sim.engine import loop
from sim.engine.kernel import OUR_PACKAGES
from sim.engine.records import Field, Record, fields_of
from sim.engine.streams import Stream, below
from sim.errors import suggest

Line = tuple[str, int]

UNSEEDED = (
    "this draws from a stream that was never seeded, so every game gets the same numbers. In "
    "`start`, call evenhand.seed(stream, evenhand.derive(deal, PURPOSE)). A strategy has `rng`."
)
SEEDED_ALIKE = (
    "this draws the same numbers in different deals. Seed its stream from `deal`, or, if every "
    "game is meant to be alike here, work that out once in the rules' `prepare`."
)

_watch: ContextVar["Watch | None"] = ContextVar("watch", default=None)
_lock = threading.RLock()


def remark(file: str, line: int, sentence: str) -> str:
    """The code comes last, so that it stands apart even where a warning is rewrapped."""
    return f"{file}, line {line}: {sentence} The line is: {linecache.getline(file, line).strip()}"


def stray_field(kind: str, name: str, fields: Iterable[str]) -> str:
    return f'{kind} has no field "{name}", so this makes a stray one. {suggest(name, fields)}'


class OutOfTime(BaseException):
    """Not an Exception, for a game's own `except` must not catch it."""


class Watch:
    """`mistakes` would be refused in compiled code or spoil a result. `oddities` may be meant."""

    def __init__(self, seconds: float) -> None:
        self.mistakes: dict[Line, str] = {}
        self.oddities: dict[Line, str] = {}
        self.last_written: dict[str, Line] = {}  # by the name of the field
        self._seconds, self._deadline, self._deal = seconds, 0.0, 0
        self._deal_that_drew: dict[int, int] = {}  # by a stream's position

    @contextmanager
    def over(self, deal: int) -> Iterator[None]:
        with _lock:
            self._deal, self._deadline = deal, time.process_time() + self._seconds
            token = _watch.set(self)
            Record.__setattr__ = _set_field  # type: ignore[assignment, method-assign]
            try:
                yield
            finally:
                del Record.__setattr__
                _watch.reset(token)

    def see_store(self, name: str, field: Field, value: Any) -> None:
        if line := _users_line():
            self.last_written[name] = line
            if field.element is int and _has_fraction(value):
                mend = "Declare a float, or round with int() or //."
                self.blame(f'this stores a fraction in "{name}", which holds whole numbers. {mend}')

    def see_draw(self, position: int) -> None:
        if not position:
            self.blame(UNSEEDED)
        elif self._deal_that_drew.setdefault(position, self._deal) != self._deal:
            line = _users_line()
            if line and UNSEEDED not in self.mistakes.values():
                self.oddities.setdefault(line, SEEDED_ALIKE)

    def blame(self, cause: str) -> None:
        if line := _users_line():
            self.mistakes.setdefault(line, cause)

    def check_time(self) -> None:
        if time.process_time() > self._deadline:
            raise OutOfTime


def _users_line() -> Line | None:
    """The innermost line that the game loop has called: a user's, or else a built-in game's."""
    frame: FrameType | None = sys._getframe(2)
    built_in = None
    while frame and frame.f_globals is not vars(loop):
        module = frame.f_globals.get("__name__", "")
        if not module.startswith(OUR_PACKAGES):
            return frame.f_code.co_filename, frame.f_lineno
        if not built_in and not module.startswith("sim.engine."):
            built_in = frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back
    return built_in


def _has_fraction(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_fraction, value))
    return isinstance(value, float | np.floating) and not float(value).is_integer()


class _WatchedList(list[Any]):
    name: str
    field: Field

    def __setitem__(self, index: Any, value: Any) -> None:
        if watch := _watch.get():
            watch.see_store(self.name, self.field, value)
        super().__setitem__(index, value)

    def append(self, value: Any) -> None:
        if (watch := _watch.get()) and hasattr(self, "field"):
            watch.see_store(self.name, self.field, value)
        super().append(value)


def _watched(name: str, field: Field, items: list[Any]) -> list[Any]:
    watched = _WatchedList(_watched(name, field, it) if type(it) is list else it for it in items)
    watched.name, watched.field = name, field
    return watched


def _is_zeroing() -> bool:
    """Whether the value is a new record's own zero. A list handed to it must stay itself."""
    return "value" not in sys._getframe(2).f_locals


def _set_field(record: Record, name: str, value: Any) -> None:
    if watch := _watch.get():
        watch.check_time()
        caller, fields = sys._getframe(1).f_code, fields_of(type(record))
        if name not in fields:
            if not hasattr(type(record), name) and not name.startswith("_"):
                watch.blame(stray_field(type(record).__name__, name, fields))
        elif caller is below.__code__ and isinstance(record, Stream):
            watch.see_draw(record.position)
        elif caller is Record.__init__.__code__ and _is_zeroing():
            if type(value) is list:
                value = _watched(name, fields[name], value)
        else:
            watch.see_store(name, fields[name], value)
    object.__setattr__(record, name, value)
