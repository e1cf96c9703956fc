"""Progress on standard error: a bar on a terminal, and occasional plain lines elsewhere."""

import sys
import time
from typing import Any

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 15.0
LONG_SECONDS = 90.0


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {seconds:.0f} seconds" if seconds >= 1.5 else "about a second"


class Progress:
    def __init__(self, name: str, total: int) -> None:
        self.name, self.total, self.done = name, total, 0
        self.remark = ""  # on how it is going
        self._started = self._last_line = time.monotonic()
        self._bar: Any = None
        self._has_warned = False
        self._seconds_left = 0.0

    def expect(self, seconds: float, what: str = "This") -> None:
        """Say early that this will be long."""
        self._seconds_left = seconds
        if seconds >= LONG_SECONDS and not self._has_warned:
            self._has_warned = True
            tell(f"{what} will take {duration(seconds)}. Ctrl-C stops it and keeps what is done.")

    def advance(self, games: int) -> None:
        self.done += games
        now = time.monotonic()
        if sys.stderr.isatty():
            if self._bar is None and now - self._started > QUIET_SECONDS:
                self._bar = self._start_bar()
            if self._bar is not None:
                self._bar.update(
                    self._bar.task_ids[0], completed=self.done, total=self.total, remark=self.remark
                )
        elif now - self._last_line > SECONDS_BETWEEN_LINES:
            self._last_line = now
            by_pace_so_far = (now - self._started) * (self.total / self.done - 1)
            left = duration(max(by_pace_so_far, self._seconds_left))  # later cells may be slower
            tell(f"{self.name}: {self.done:,} of {self.total:,} games, {left} left{self.remark}")

    def _start_bar(self) -> Any:
        from rich import console, progress

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn(
                "{task.completed:,} of {task.total:,} games{task.fields[remark]}", markup=False
            ),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(self.name, total=self.total, completed=self.done, remark=self.remark)
        bar.start()
        return bar

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
