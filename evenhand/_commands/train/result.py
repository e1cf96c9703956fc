"""What `train` gives back."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from evenhand._commands.train.habits import Habit
from reports.figures import Exhibit, Grid, points
from reports.measure.intervals import Estimate
from reports.notebook import Displayed
from reports.page import Page, Section
from reports.words.columns import aligned, printable, wrapped
from sim.study.keys import as_toml

MOST_ROWS = 60
TO_PLAY = "To play with it, put this in a study:"
FEWEST_OFFERS = 20  # for a share to be shown


@dataclass(frozen=True)
class Trained(Displayed):
    """Weights that `train` wrote. Printing it says how well they play, and what they take.

    Attributes:
        path: The weights file.
        games: The games that they were trained on, those of any weights that they began from
            included.
        win_share: On fresh deals, as `value`, with `low` and `high` for its 95% interval.
        against: Whom it played for that, in words. It is empty if the game has no rivals.
        habits: Each has a `strategy`, the `name` of what it may take, how often that was `offered`
            and `taken`, and the `first_round` in which it typically is.
    """

    path: Path
    games: int
    win_share: Estimate
    against: str = field(repr=False)
    habits: list[Habit] = field(repr=False)
    _round_name: str = field(repr=False)

    def __fspath__(self) -> str:
        return str(self.path)

    def as_json(self) -> dict[str, Any]:
        """What `evenhand train --json` prints."""
        return {
            "weights": str(self.path),
            "games": self.games,
            "win_share": self.win_share.as_json(),
            "against": self.against or None,
            "habits": [vars(it) | {"taken_share": it.taken_share} for it in self.habits],
        }

    def __str__(self) -> str:
        lines = wrapped(self._strength)
        if grid := self._habits():
            rows = [[printable(str(cell)) for cell in row] for row in (grid.header, *grid.rows)]
            lines += ["", *wrapped(f"{grid.title}:"), *aligned(rows)]
        return "\n".join([*lines, "", TO_PLAY, self._line_up])

    def _page(self) -> Page:
        plot = points("How often it wins", {"learned": self.win_share}, axis="Games won")
        facts: list[list[object]] = [
            ["Weights", self.path],
            ["Games", f"{self.games:,}"],
            ["Wins", self.win_share],
        ]
        exhibits: list[Exhibit] = [self._habits() or Grid("The training", ["", ""], facts), plot]
        section = Section("How it plays", [self._strength], exhibits)
        return Page(
            "Trained",
            self.path.name,
            sections=[replace(section, commands={TO_PLAY: self._line_up})],
        )

    @property
    def _strength(self) -> str:
        fresh = "on fresh deals with seats rotated, where a capped game counts as lost"
        against = self.against and f" against {self.against}"
        return f"Trained on {self.games:,} games. It wins {self.win_share}{against}, {fresh}."

    @property
    def _line_up(self) -> str:
        return f'strategies = [{{ name = "learned", weights = {as_toml(self.path.as_posix())} }}]'

    def _habits(self) -> Grid | None:
        if not self.habits:
            return None
        habits = {(it.strategy, it.name): it for it in self.habits}
        labels = list(dict.fromkeys(it.strategy for it in self.habits))
        commonest = sorted(self.habits, key=lambda it: (it.strategy != labels[0], -it.offered))
        names = list(dict.fromkeys(it.name for it in commonest))[:MOST_ROWS]
        shares = {it.name: it.taken_share for it in self.habits if it.strategy == labels[0]}
        rows = [
            [name, *(self._cell(habits.get((label, name))) for label in labels)]
            for name in sorted(names, key=lambda name: -shares.get(name, -1))
        ]
        title = (
            "How often each player takes something when it can, playing against copies of itself, "
            f"and the {self._round_name} in which it typically first does"
        )
        return Grid(title, ["", *labels], rows)

    def _cell(self, habit: Habit | None) -> str:
        if habit is None or habit.offered < FEWEST_OFFERS:
            return "seldom can"
        if habit.first_round is None:
            return "never"
        return f"{habit.taken_share:4.0%}, {self._round_name} {habit.first_round:.0f}"
