"""What playing would cost, from a short trial of some cells. Nothing is written."""

from dataclasses import dataclass
from typing import Any

from sim.runner.chunk import Chunk, Job, play_chunk
from sim.runner.coordinator import Machines, compile_plan
from sim.runner.progress import duration
from sim.store.facts import facts_of
from sim.study.plan import Plan

MOST_TRIALS = 4  # for each plan
TRIAL_DEALS = 1_000
MOST_CELLS_SHOWN = 40


@dataclass(frozen=True)
class Forecast:
    cells: list[dict[str, Any]]  # each with its swept keys and its games
    seconds: float
    bytes: int

    @property
    def games(self) -> int:
        return sum(cell["games"] for cell in self.cells)

    def as_json(self) -> dict[str, Any]:
        return {"dry_run": True, **vars(self), "games": self.games}

    def __str__(self) -> str:
        lines = [
            f"  {', '.join(filter(None, [cell['study'], cell['title']]))}: {cell['games']:,} games"
            for cell in self.cells[:MOST_CELLS_SHOWN]
        ]
        if len(self.cells) > MOST_CELLS_SHOWN:
            lines.append(f"  ... and {len(self.cells) - MOST_CELLS_SHOWN:,} more")
        cells = f"{len(self.cells):,} cell{'s' * (len(self.cells) != 1)}"
        cost = f"{duration(self.seconds)} and {self.bytes / 1e6:,.1f} MB of disk"
        head = f"This would play {self.games:,} games in {cells}: {cost}, by a short trial."
        return "\n".join([head, *lines, "Nothing was written."])


def forecast(plans: list[Plan], machines: Machines) -> Forecast:
    cells, seconds, size = [], 0.0, 0.0
    for plan in plans:
        compile_plan(plan)
        tried = range(0, len(plan.cells), -(-len(plan.cells) // MOST_TRIALS))
        costs = [_cost(plan, number) for number in tried]
        scale = sum(plan.games) / sum(plan.games[number] for number in tried)
        seconds += scale * sum(cost[0] for cost in costs)
        size += scale * sum(cost[1] for cost in costs)
        cells += [
            {"study": plan.name, "cell": at, "title": cell.title, "keys": cell.keys, "games": games}
            for at, (cell, games) in enumerate(zip(plan.cells, plan.games, strict=True))
        ]
    return Forecast(cells, seconds / machines.cores, int(size))


def _cost(plan: Plan, number: int) -> tuple[float, float]:
    """A whole cell's seconds on one core, and its bytes."""
    cell, games, facts = plan.cells[number], plan.games[number], facts_of(plan.game)
    trial = min(games, cell.schedule.games_in(TRIAL_DEALS))
    done = play_chunk(Chunk(Job(plan.code, facts), number, cell, 0, trial))
    detailed = min(games, cell.schedule.games_in(min(cell.detail_deals, games)))
    size = sum(
        len(content)
        * (
            detailed / min(detailed, done.part.games)
            if facts["tables"][name]["detail"]
            else games / done.part.games
        )
        for name, content in done.files.items()
    )
    return (done.seconds + done.packing_seconds) * games / done.part.games, size
