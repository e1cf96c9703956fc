"""What a command gives to whoever ran it: an exit status, and its standard output and error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from sim.console import forgiving

BAD_INPUT, FAILED, INTERRUPTED = 2, 4, 130

_real_output: list[TextIO] = []


def standard_output() -> TextIO:
    return _real_output[-1] if _real_output else sys.stdout


@contextmanager
def console() -> Iterator[None]:
    """With --json, sys.stdout leads to standard error, so that a bot's print cannot spoil it."""
    output, errors = forgiving(sys.stdout), forgiving(sys.stderr)
    _real_output.append(output)
    try:
        with redirect_stderr(errors), redirect_stdout(errors if "--json" in sys.argv else output):
            yield
    finally:
        for stream in filter(None, (_real_output.pop(), errors)):
            with suppress(OSError):
                stream.flush()
