"""The one channel for warnings: what is in doubt, though the command can go on.

Whoever finds the doubt calls `warn`. Whoever shows or stores warnings listens with `gathered`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listeners: ContextVar[tuple[list[str], ...]] = ContextVar("listeners", default=())


def warn(*texts: str) -> None:
    """Each text is whole sentences: the place, the doubt and the mend, without "Warning:"."""
    for heard in _listeners.get():
        heard += [text for text in dict.fromkeys(texts) if text not in heard]


@contextmanager
def gathered() -> Iterator[list[str]]:
    """A list that gains each warning given inside, once. Those who listen outside hear it too."""
    heard: list[str] = []
    token = _listeners.set((*_listeners.get(), heard))
    try:
        yield heard
    finally:
        _listeners.reset(token)


@contextmanager
def unheard() -> Iterator[None]:
    """For trying a variant of our own making, whose doubts are not the user's."""
    token = _listeners.set(())
    try:
        yield
    finally:
        _listeners.reset(token)


def warnings_so_far() -> list[str]:
    """All that the outermost listener, which is the command, has heard."""
    return [*next(iter(_listeners.get()), ())]
