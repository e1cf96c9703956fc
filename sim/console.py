"""Standard output and error that cannot fail a command."""

import os
import sys
from collections.abc import Callable
from typing import Any, TextIO


class _Forgiving:
    """A stream whose reader may leave, as `head` does. What is written after that is dropped."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., Any], *arguments: str) -> None:
        try:
            action(*arguments)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


def forgiving(stream: Any) -> Any:
    """The stream, made to survive a closed pipe and a name that the console cannot show."""
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors="backslashreplace")
    return stream and _Forgiving(stream)


def forgive_console() -> None:
    """For the rest of this process."""
    sys.stdout, sys.stderr = forgiving(sys.stdout), forgiving(sys.stderr)
