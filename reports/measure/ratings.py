"""Head-to-head results and ratings.

Two strategies meet whenever both sit at a table. A's result against B is A's share of the wins
that went to either, each counted for one seat. Ratings are a Bradley-Terry fit to those results, on
the Elo scale with a mean of 0. Their intervals come from a Bayesian bootstrap over blocks of deals.
"""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from reports.measure.estimates import FINISHED
from reports.measure.folder import RunFolder
from reports.measure.intervals import LEVEL, Estimate, family_level
from reports.measure.sums import Sums

ELO_SCALE = 400 / np.log(10)
BLOCKS = 400
RESAMPLES = 1_000
PRIOR_WINS = 0.5  # for each side of each pair, so that one who never wins has a finite rating
NEWTON_STEPS = 30


@dataclass(frozen=True)
class Rating:
    strategy: str
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{round(self.value):+} ({int(np.floor(self.low)):+} to {int(np.ceil(self.high)):+})"


@dataclass(frozen=True)
class Standings:
    cell: int
    games: int
    deals: int
    ratings: list[Rating]  # best first
    results: dict[tuple[str, str], Estimate]  # for both orders of each pair

    @property
    def labels(self) -> list[str]:
        return [rating.strategy for rating in self.ratings]

    def beats(self, one: str, other: str) -> bool:
        """Beyond chance, allowing for the number of pairs."""
        level = family_level(len(self.results) // 2)
        return one != other and self.results[one, other].at(level).is_above(0.5)

    @property
    def dominant(self) -> str | None:
        """The strategy that beats every other, if one does."""
        labels = self.labels
        return next((a for a in labels if all(self.beats(a, b) for b in labels if b != a)), None)

    @property
    def dominated(self) -> str | None:
        labels = self.labels
        return next((a for a in labels if all(self.beats(b, a) for b in labels if b != a)), None)

    @property
    def circles(self) -> list[list[str]]:
        """A shortest circle through each strategy that lies on one: each beats the next."""
        beaten = {a: [b for b in self.labels if self.beats(a, b)] for a in self.labels}
        found: dict[frozenset[str], list[str]] = {}
        for start in self.labels:
            paths, seen = [[start]], {start}
            for path in paths:
                if start in beaten[path[-1]]:
                    found.setdefault(frozenset(path), path)
                    break
                paths += [[*path, label] for label in beaten[path[-1]] if label not in seen]
                seen.update(beaten[path[-1]])
        return list(found.values())

    @property
    def dominance(self) -> list[str]:
        """Who beats all, who loses to all, and the circles, in sentences."""
        lines = [f"{self.dominant} beats every other strategy."] if self.dominant else []
        lines = lines or ["No strategy is shown to beat all the others."]
        if len(self.labels) == 2:
            return lines
        if self.dominated:
            lines.append(f"{self.dominated} loses to every other strategy.")
        circles = [f"A circle: {' beats '.join([*it, it[0]])}." for it in self.circles]
        return lines + (circles or ["No strategies are shown to beat each other in a circle."])

    def rating_rows(self) -> list[dict[str, Any]]:
        counts = {"games": self.games, "deals": self.deals}
        return [
            {"cell": self.cell, "strategy": it.strategy, "rating": it.value}
            | {"low": it.low, "high": it.high, **counts}
            for it in self.ratings
        ]

    def pair_rows(self) -> list[dict[str, Any]]:
        return [
            {"cell": self.cell, "strategy": one, "opponent": other, **it.as_json()}
            | {"games": it.games, "deals": it.deals}
            for (one, other), it in self.results.items()
        ]


def standings(run: RunFolder, cell: int) -> Standings:
    labels, deals = run.cells[cell].labels, run.deals(cell)
    games, count = run.cells[cell].schedule.games_in(deals), len(labels)
    pairs = list(itertools.permutations(range(count), 2))
    sums = {pair: Sums.of(np.zeros((2, 0))) for pair in pairs}
    met = np.zeros((2, count, count), int)  # deals, then games
    blocks = np.zeros((BLOCKS, count, count))
    for window in run.windows(cell, deals):
        wins, played = _by_deal(run, cell, window)
        block = np.arange(window.start, window.stop) * BLOCKS // deals
        for one, other in pairs:
            both = (played[one] > 0) & (played[other] > 0)
            own = wins[one, both]
            sums[one, other] += Sums.of(np.stack([own, own + wins[other, both]]))
            met[:, one, other] += both.sum(), played[one, both].sum()
            blocks[:, one, other] += np.bincount(block[both], own, BLOCKS)
    results = {
        (labels[a], labels[b]): sums[a, b].estimate(
            games=int(met[1, a, b]), deals=int(met[0, a, b])
        )
        for a, b in pairs
    }
    return Standings(cell, games, deals, rate(labels, blocks), results)


def _by_deal(run: RunFolder, cell: int, window: range) -> tuple[np.ndarray, np.ndarray]:
    """For each label and deal: its wins for one seat, and its finished games."""
    labels = run.cells[cell].labels
    rows = (
        run.rows("seats", cell, window, ["game", "outcome", "strategy", "win"])
        .filter(FINISHED)
        .group_by("deal", label=pl.col("strategy").replace_strict(labels, range(len(labels))))
        .agg(win=pl.col("win").mean(), games=pl.col("game").n_unique())
    )
    wins, played = np.zeros((len(labels), len(window))), np.zeros((len(labels), len(window)), int)
    places = rows["label"].to_numpy().astype(int), rows["deal"].to_numpy() - window.start
    played[places] = rows["games"].to_numpy()
    wins[places] = rows["win"].to_numpy() * played[places]
    return wins, played


def rate(labels: list[str], blocks: np.ndarray) -> list[Rating]:
    """`blocks[k, a, b]` is a's wins against b in the k-th block of deals."""
    random = np.random.default_rng(0)
    weights = random.exponential(size=(RESAMPLES, len(blocks)))
    priors = random.gamma(PRIOR_WINS, size=(RESAMPLES, *blocks.shape[1:]))
    resampled = _bradley_terry(np.einsum("rk,kab->rab", weights, blocks) + priors)
    (values,) = _bradley_terry(blocks.sum(axis=0)[None] + PRIOR_WINS)
    lows, highs = np.quantile(resampled, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    ratings = map(Rating, labels, values.tolist(), lows.tolist(), highs.tolist())
    return sorted(ratings, key=lambda rating: -rating.value)


def _bradley_terry(wins: np.ndarray) -> np.ndarray:
    """The likeliest ratings for each of a stack of win matrices, by damped Newton steps."""
    count = wins.shape[-1]
    wins = wins * (1 - np.eye(count))
    meetings, strengths = wins + wins.swapaxes(1, 2), np.zeros(wins.shape[:2])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(strengths[:, None, :] - strengths[:, :, None]))
        slope = (wins - meetings * chances).sum(axis=2)
        spread = meetings * chances * (1 - chances)
        curvature = spread.sum(axis=2)[:, :, None] * np.eye(count) - spread + 1 / count
        step = np.linalg.solve(curvature + 1e-9 * np.eye(count), slope[..., None])[..., 0]
        strengths += step / np.maximum(abs(step).max(axis=1, keepdims=True), 1)
        if abs(step).max() < 1e-6:
            break
    return ELO_SCALE * (strengths - strengths.mean(axis=1, keepdims=True))
