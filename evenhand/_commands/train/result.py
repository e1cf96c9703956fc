"""What `train` gives back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evenhand._commands.train.habits import Habit
from reports.measure.intervals import Estimate
from reports.words.columns import aligned, printable, wrapped
from sim.study.keys import as_toml

MOST_ROWS = 60
FEWEST_OFFERS = 20  # for a share to be shown


@dataclass(frozen=True)
class Trained:
    """Weights that `train` wrote. Printing it says how well they play, and what they take.

    Attributes:
        path: The weights file.
        games: The games that they were trained on, those of any weights that they began from
            included.
    """

    path: Path
    games: int
    win_share: Estimate
    against: str = field(repr=False)
    habits: list[Habit] = field(repr=False)
    round_name: str = field(repr=False)

    def __fspath__(self) -> str:
        return str(self.path)

    def as_json(self) -> dict[str, Any]:
        """What `evenhand train --json` prints."""
        share = self.win_share
        return {
            "weights": str(self.path),
            "games": self.games,
            "win_share": {"estimate": share.value, "low": share.low, "high": share.high},
            "against": self.against.removeprefix(" against ") or None,
            "habits": [vars(it) | {"taken_share": it.taken_share} for it in self.habits],
        }

    def __str__(self) -> str:
        fresh = "on fresh deals with seats rotated, where a capped game counts as lost"
        strength = f"It wins {self.win_share}{self.against}, {fresh}."
        line_up = (
            f'strategies = [{{ name = "learned", weights = {as_toml(self.path.as_posix())} }}]'
        )
        lines = wrapped(f"Trained on {self.games:,} games. {strength}")
        return "\n".join(
            [*lines, *self._table(), "", "To play with it, put this in a study:", line_up]
        )

    def _table(self) -> Iterator[str]:
        if not self.habits:
            return
        habits = {(it.strategy, it.name): it for it in self.habits}
        labels = list(dict.fromkeys(it.strategy for it in self.habits))
        commonest = sorted(self.habits, key=lambda it: (it.strategy != labels[0], -it.offered))
        names = list(dict.fromkeys(it.name for it in commonest))[:MOST_ROWS]
        shares = {it.name: it.taken_share for it in self.habits if it.strategy == labels[0]}
        rows = [
            [printable(name), *(self._cell(habits.get((label, name))) for label in labels)]
            for name in sorted(names, key=lambda name: -shares.get(name, -1))
        ]
        yield ""
        yield from wrapped(
            "How often each player takes something when it can, among others of its own kind, and "
            f"the {self.round_name} in which it typically first does:"
        )
        yield from aligned([["", *labels], *rows])

    def _cell(self, habit: Habit | None) -> str:
        if habit is None or habit.offered < FEWEST_OFFERS:
            return "seldom can"
        if habit.first_round is None:
            return "never"
        return f"{habit.taken_share:4.0%}, {self.round_name} {habit.first_round:.0f}"
