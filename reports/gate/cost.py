"""What watching sides and assignments adds to a baseline. One that is rarely dealt adds most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reports.gate import sizing
from reports.gate.watch import Watch
from reports.measure.intervals import Estimate
from sim.study import Cell


@dataclass(frozen=True)
class WatchingCost:
    patterns: list[str]  # the dearest last
    games: int  # that the tolerances need, in all cells
    games_without: int

    def __str__(self) -> str:
        watching = f"Watching {' and '.join(self.patterns)} costs"
        if self.games <= self.games_without:
            return f"{watching} no more games."
        return (
            f"{watching} about {self.games - self.games_without:,} games: {self.games:,} are "
            f"needed, and {self.games_without:,} would be without. To play fewer, give "
            f'[check.metrics."{self.patterns[-1]}"] a wider tolerance.'
        )


def cost_of(
    cells: Sequence[Cell], figures: Sequence[Mapping[str, Estimate]], watch: Watch
) -> WatchingCost | None:
    """None if the game declares neither. `figures` has each cell's."""

    def games(*patterns: str) -> int:
        """With only these of the sides and assignments watched."""
        kinds = None, *patterns
        limits = [
            {name: limit for name, limit in cell.items() if watch.dealt.get(name) in kinds}
            for cell in watch.limits
        ]
        deals = sizing.deals_needed_in_each(figures, limits)
        each = (cell.schedule.games_in(count) for cell, count in zip(cells, deals, strict=True))
        return sizing.round_up(sum(each))

    patterns = sorted(dict.fromkeys(watch.dealt.values()), key=games)
    return WatchingCost(patterns, games(*patterns), games()) if patterns else None
