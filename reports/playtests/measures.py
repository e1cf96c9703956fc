"""What is compared: each a number for each game, worked out alike for real and simulated ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from reports.playtests.results import Winning
from reports.playtests.sample import Sample

# The chance of a false surprise is shared equally among families, and then within each.
PACE, SEATS, SIDES = "pace", "seats", "sides"


@dataclass(frozen=True)
class Measure:
    key: str
    family: str  # one of the above, or the name of something that is dealt
    name: str  # "seat 1's share of the wins"
    label: str  # on a plot
    of: Callable[[Sample], np.ndarray]  # NaN for a game that does not bear on it
    is_share: bool = True
    findings: Sequence[str] = ()  # the keys of the audit's that it tests, with {} for the players

    @property
    def shows_skill(self) -> bool:
        """Who is dealt what is left out, for few games have each."""
        return self.family in (PACE, SEATS, SIDES)

    def said(self, value: float) -> str:
        return f"{value:.0%}" if self.is_share else f"{round(value, 1) + 0:,g}"


def measures_for(
    winning: Winning, players: int, round_name: str, dealt: Mapping[str, Sequence[str]]
) -> list[Measure]:
    """For games of up to so many players."""
    return [*_of_pace(winning, f"{round_name}s"), *_of_wins(winning, players, dealt)]


def _of_pace(winning: Winning, rounds: str) -> Iterator[Measure]:
    length = f"the average number of {rounds}"
    yield Measure("rounds", PACE, length, rounds.capitalize(), lambda it: it.rounds, False)
    best = partial(_best_score, winning.sign)
    yield Measure("score", PACE, "the average best score", "Best score", best, False)
    if winning.is_cooperative:
        name, found = "the share of games won", ["difficulty.{}"]
        yield Measure("difficulty", PACE, name, "games won", lambda it: it.won[:, 0], True, found)
        return
    name, lead = "the average lead of the best score over the rest", partial(_lead, winning.sign)
    yield Measure("lead", PACE, name, "Lead over the rest", lead, False)
    if winning.is_individual:
        yield Measure("ties", PACE, "the share of tied games", "tied games", _tied, True, ["ties"])


def _of_wins(
    winning: Winning, players: int, dealt: Mapping[str, Sequence[str]]
) -> Iterator[Measure]:
    for seat in range(1, 1 + players * (not winning.is_cooperative)):
        wins, found = partial(_seat_wins, winning, seat), [f"seat.{seat}.of.{{}}"]
        name = f"seat {seat}'s share of the wins"
        yield Measure(f"seat.{seat}", SEATS, name, f"seat {seat}", wins, True, found)
    for side in winning.sides:
        found = [f"side.{side}.of.{{}}"]
        name = f'the share of wins for the side "{side}"'
        yield Measure(f"side.{side}", SIDES, name, side, partial(_side_wins, side), True, found)
    for kind, rows in dealt.items():
        for row in rows:
            key, wins = f"{kind}.{row}", partial(_dealt_wins, winning, kind, row)
            name = f"the share of wins with the {kind} {row}"
            yield Measure(key, kind, name, row, wins, True, [key])


def _best_score(sign: int, sample: Sample) -> np.ndarray:
    return sign * (sign * sample.scores).max(axis=1)


def _lead(sign: int, sample: Sample) -> np.ndarray:
    if sample.players == 1:
        return np.full(len(sample), np.nan)
    behind = sign * (_best_score(sign, sample)[:, None] - sample.scores)
    return behind.sum(axis=1) / (sample.players - 1)


def _tied(sample: Sample) -> np.ndarray:
    winners = sample.won.sum(axis=1)
    return np.where(np.isnan(winners), np.nan, winners > 1)


def _wins_of(winning: Winning, sample: Sample, chosen: np.ndarray) -> np.ndarray:
    """The mean credit of some players in each game. Rivals who tie share one win."""
    sharers = np.maximum(sample.won.sum(axis=1), 1) if winning.is_individual else 1
    count = np.where(chosen.any(axis=1), chosen.sum(axis=1), np.nan)
    return (sample.won * chosen).sum(axis=1) / sharers / count


def _seat_wins(winning: Winning, seat: int, sample: Sample) -> np.ndarray:
    return _wins_of(winning, sample, sample.seats == seat)


def _dealt_wins(winning: Winning, kind: str, row: str, sample: Sample) -> np.ndarray:
    return _wins_of(winning, sample, sample.dealt.get(kind, np.full(sample.won.shape, "")) == row)


def _side_wins(side: str, sample: Sample) -> np.ndarray:
    return np.where(sample.winning_side == "", np.nan, sample.winning_side == side)
