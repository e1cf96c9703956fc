"""What the rows show of who wins together, in a game that declares no sides."""

from collections.abc import Iterable
from enum import Enum

import numpy as np
import polars as pl

from reports.measure.estimates import FINISHED
from reports.measure.folder import RunFolder

DEALS_READ = 2_000
FEWEST_GAMES = 30  # in fewer, seats may always have won together by chance
RARE = 0.02  # a share of shared wins that moves no figure, whatever they mean
MOST_KIN = 4


class Contest(Enum):
    """Who plays against whom."""

    INDIVIDUAL = "each seat for itself"
    TEAMS = "side against side"
    COOPERATIVE = "the table against the game"
    UNKNOWN = "wins are shared, perhaps in ties and perhaps by teams"


class Winners:
    """The first finished games of a cell, with a row for each game and a column for each seat."""

    def __init__(self, run: RunFolder, cell: int) -> None:
        self.run, self.cell, self.players = run, cell, run.cells[cell].players
        deals = range(min(run.deals(cell), DEALS_READ))
        rows = run.rows("seats", cell, deals, ["game", "seat", "outcome", "score", "win"])
        rows = rows.filter(FINISHED).sort(pl.col("game"), pl.col("seat"))
        self.won = rows["win"].to_numpy().reshape(-1, self.players) > 0
        self.scores = rows["score"].to_numpy().reshape(-1, self.players)
        self.counts = self.won.sum(axis=1)

    @property
    def contest(self) -> Contest:
        has_wins = self.run.declared.has_wins
        if self._is_all_or_none and not any(it._splits for it in self._other_line_ups()):
            if has_wins:
                return Contest.COOPERATIVE if self._has_enough else Contest.UNKNOWN
            # With no way to lose, a common score that varies is a table's own achievement.
            return Contest.UNKNOWN if np.ptp(self.scores) else Contest.INDIVIDUAL
        if self.players == 2 or (self.counts > 1).sum() <= RARE * len(self.counts):
            return Contest.INDIVIDUAL
        teams = self.teams
        if len(teams) > 1 and any(team[1:] and self.won[:, team[0] - 1].any() for team in teams):
            return Contest.TEAMS if self._has_enough else Contest.UNKNOWN
        is_individual = not has_wins or self._scores_are_own
        return Contest.INDIVIDUAL if is_individual else Contest.UNKNOWN

    @property
    def teams(self) -> list[list[int]]:
        """The seats, from 1, that won and lost together in every game."""
        by_record: dict[bytes, list[int]] = {}
        for seat, record in enumerate(self.won.T, 1):
            by_record.setdefault(record.tobytes(), []).append(seat)
        return list(by_record.values())

    @property
    def _has_enough(self) -> bool:
        return len(self.counts) >= FEWEST_GAMES

    @property
    def _splits(self) -> bool:
        """Whether some game had both a winner and a loser."""
        return bool(((self.counts > 0) & (self.counts < self.players)).any())

    @property
    def _is_all_or_none(self) -> bool:
        return len(self.counts) > 0 and not self._splits

    @property
    def _scores_are_own(self) -> bool:
        """Winners always have equal scores, and yet no rule gives two seats the same."""
        first = self.scores[np.arange(len(self.won)), self.won.argmax(axis=1)]
        are_level = ((self.scores == first[:, None]) | ~self.won).all()
        all_differ = np.diff(np.sort(self.scores), axis=1).all(axis=1)
        return bool(are_level and all_differ.any())

    def _other_line_ups(self) -> Iterable["Winners"]:
        """Perfect players may always draw a game that weaker ones win and lose."""
        own = self.run.cells[self.cell]
        kin = [
            number
            for number, other in enumerate(self.run.cells)
            if (other.players, other.rules, other.edits) == (own.players, own.rules, own.edits)
        ]
        return (Winners(self.run, number) for number in kin[:MOST_KIN])
