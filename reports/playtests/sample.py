"""Games at one number of players, as arrays. Real and simulated ones take the same form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from reports.measure.estimates import FINISHED
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder
from reports.measure.winners import Contest
from reports.playtests.log import SIDE, LoggedGame
from reports.playtests.results import Winning

MOST_DEALS = 50_000


@dataclass(frozen=True)
class Sample:
    """A row for each game, and a column for each player. What is unknown is NaN, or empty text."""

    seats: np.ndarray
    scores: np.ndarray
    won: np.ndarray
    dealt: Mapping[str, np.ndarray]
    rounds: np.ndarray  # one for each game, as is the next
    winning_side: np.ndarray

    def __len__(self) -> int:
        return len(self.rounds)

    @property
    def players(self) -> int:
        return self.seats.shape[1]


def logged(games: Sequence[LoggedGame]) -> dict[int, Sample]:
    """By the number of players."""
    counts = sorted({len(game.players) for game in games})
    return {n: _logged([game for game in games if len(game.players) == n]) for n in counts}


def _logged(games: Sequence[LoggedGame]) -> Sample:
    people = [game.players for game in games]
    kinds = {kind for table in people for it in table for kind in it.dealt} - {SIDE}
    return Sample(
        np.array([[it.seat for it in table] for table in people], float),
        np.array([[it.score for it in table] for table in people], float),
        np.array([[it.won for it in table] for table in people], float),
        {k: np.array([[it.dealt.get(k, "") for it in table] for table in people]) for k in kinds},
        np.array([game.rounds for game in games], float),
        np.array([game.winning_side or "" for game in games]),
    )


def simulated(run: RunFolder, cell: int) -> Sample:
    """The finished games, since a log's unfinished ones are skipped."""
    deals, players = range(min(run.deals(cell), MOST_DEALS)), run.cells[cell].players
    games = run.rows("games", cell, deals).filter(FINISHED).sort("game")
    seats = run.rows("seats", cell, deals).filter(FINISHED).sort("game", "seat")

    def by_seat(column: str, kind: type = float) -> np.ndarray:
        return seats[column].to_numpy().astype(kind).reshape(-1, players)

    sides = np.full(len(games), "")
    if run.declared.sides:  # of the first round, if they last only one
        first = pl.col("round") == pl.col("round").min()
        winners = run.rows("sides", cell, deals).filter(first, pl.col("win") == 1)
        joined = games.select("game").join(winners, on="game", how="left", maintain_order="left")
        sides = joined["side"].fill_null("").to_numpy().astype(str)
    kinds = [it.name for it in run.declared.assignments if it.to == "seat"]
    return Sample(
        by_seat("seat"),
        by_seat("score"),
        (by_seat("win") > 0).astype(float),
        {kind: by_seat(kind, str) for kind in kinds},
        games["rounds"].to_numpy().astype(float),
        sides,
    )


def winning_in(run: RunFolder, samples: Sequence[Sample], low_wins: bool) -> Winning:
    """`run` is at the largest number of players, where teams and co-operation show."""
    sign, sides = -1 if low_wins else 1, run.declared.sides
    contests = {fairness_of(run, cell).contest for cell in range(len(run.cells))}
    best = [(sign * it.scores).max(axis=1, keepdims=True) for it in samples]
    pairs = [(it.won > 0, sign * it.scores == top) for it, top in zip(samples, best, strict=True)]
    is_cooperative = contests == {Contest.COOPERATIVE}
    return Winning(
        sign,
        best_score_wins=not any((won & ~leads).any() for won, leads in pairs),
        breaks_ties=any((leads & ~won).any() for won, leads in pairs),
        always_has_winner=all(won.any(axis=1).all() for won, _ in pairs),
        is_individual=not is_cooperative and Contest.TEAMS not in contests,
        is_cooperative=is_cooperative,
        least_to_win=min(top.min(initial=np.inf) for top in best),
        sides=tuple(sides.names) if sides and not sides.is_cooperative else (),
        sides_last_a_round=bool(sides and sides.each_round),
    )
