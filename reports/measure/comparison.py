"""What moved between two variants that were played on the same deals."""

import math
from dataclasses import dataclass, replace
from typing import Any

from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate, family_level
from reports.measure.metrics import as_row, changes, metrics
from sim.study.cell import differences

VARIANT, FIRST, SECOND = "variant", "first", "second"


@dataclass(frozen=True)
class Change:
    metric: str
    first: Estimate
    second: Estimate
    difference: Estimate
    has_moved: bool  # beyond chance, allowing for the number of metrics

    @property
    def size(self) -> float:
        """Shares in their own units, and means relative to where they were."""
        change = abs(self.difference.value or 0)
        return change if self.first.is_share else change / max(abs(self.first.value or 0), 1)


@dataclass(frozen=True)
class Comparison:
    first_cell: int
    second_cell: int
    title: str  # the swept values that both share, if any
    settings: list[str]  # how the variants differ, in words
    changes: list[Change]  # those that moved come first, largest first
    one_sided: list[str]  # metrics that only one variant has
    has_like_scores: bool  # not if a low score wins in one variant, and a high one in the other

    @property
    def games(self) -> int:
        return self.changes[0].difference.games

    @property
    def games_saved(self) -> int | None:
        """How many more games separate deals would have needed for win shares as precise.

        None if pairing left no error to compare with.
        """
        wins = [it.difference for it in self.changes if it.metric.startswith("win_share")]
        paired = sum(it.error**2 for it in wins)
        if math.sqrt(paired) < 1e-9:
            return None
        return max(round(self.games * (sum(it.unpaired_error**2 for it in wins) / paired - 1)), 0)

    @property
    def capped(self) -> list[Estimate]:
        """Each variant's share of capped games."""
        change = next(it for it in self.changes if it.metric == "capped_share")
        return [change.first, change.second]

    @property
    def pairing(self) -> list[str]:
        """How the differences were measured, in sentences."""
        saved = self.games_saved
        saving = f", which saved about {float(f'{saved:.2g}'):,.0f} games" if saved else ""
        return [
            f"Both variants played the same {self.changes[0].difference.deals:,} deals{saving}.",
            f'"Moved" allows for looking at {len(self.changes)} metrics at once.',
        ]

    @property
    def left_out(self) -> list[str]:
        """What was not compared, in sentences."""
        found = [f"In one variant only: {', '.join(self.one_sided)}."] if self.one_sided else []
        unlike = "Scores are not compared, for a low score wins in only one of the variants."
        return found if self.has_like_scores else [*found, unlike]

    def rows(self) -> list[dict[str, Any]]:
        return [
            as_row(self.second_cell, it.metric, it.difference)
            | {FIRST: it.first.value, SECOND: it.second.value, "moved": it.has_moved}
            for it in self.changes
        ]


def comparisons(run: RunFolder) -> list[Comparison]:
    """One for each pair of cells that differ only in their variant."""
    pairs: dict[str, dict[str, int]] = {}
    for number, cell in enumerate(run.cells):
        shared = replace(cell, keys={k: it for k, it in cell.keys.items() if k != VARIANT}).title
        pairs.setdefault(shared, {})[cell.keys[VARIANT]] = number
    return [_compare(run, it[FIRST], it[SECOND], title, len(pairs)) for title, it in pairs.items()]


def _compare(run: RunFolder, first: int, second: int, title: str, pairs: int) -> Comparison:
    deals = min(run.deals(first), run.deals(second))
    before, after = metrics(run, first, deals), metrics(run, second, deals)
    paired = changes((run, first), (run, second), deals)
    one_sided = [name for name in before | after if name not in paired]
    has_like_scores = run.cells[first].low_score_wins == run.cells[second].low_score_wins
    if not has_like_scores:
        del paired["score.mean"]
    level = family_level(len(paired) * pairs)
    found = [
        Change(name, before[name], after[name], it, it.at(level).differs_from(0))
        for name, it in paired.items()
    ]
    # Win shares leave out capped games, so a change in those is the first thing to know.
    found.sort(key=lambda it: (0, it.metric != "capped_share", -it.size) if it.has_moved else (1,))
    settings = differences(run.cells[first], run.cells[second])
    if run.cells[first].game != run.cells[second].game:
        settings.insert(0, f"game went from {run.cells[first].game} to {run.cells[second].game}")
    return Comparison(first, second, title, settings, found, one_sided, has_like_scores)
