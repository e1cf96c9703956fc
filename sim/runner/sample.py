"""Playing some of a folder's stored games again, to see whether they come out the same."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sim.runner.backlog import Backlog, Stretch
from sim.runner.chunk import Done, Job
from sim.runner.dispatch import Dispatcher
from sim.runner.machines import Machines, Workers
from sim.runner.progress import Progress
from sim.store.parts import Part
from sim.study.cell import Cell

PLACES = 4  # a sample is spread over at least so many parts, if there are so many


class DifferentRowsError(Exception):
    def __init__(self, cell: int, game: int) -> None:
        super().__init__(cell, game)
        self.cell, self.game = cell, game


class Sample:
    """About `size` games of these parts, with at least a deal of each cell."""

    def __init__(
        self, folder: Path, cells: list[Cell], parts: dict[int, list[Part]], size: float
    ) -> None:
        self._folder, self._cells, self._parts = folder, cells, parts
        places = math.ceil(PLACES / len(parts))
        stored = games_in(parts)
        self.stretches = [
            stretch
            for number, own in parts.items()
            for stretch in _spread(cells[number], own, min(size / stored, 1), places)
        ]
        self.games = sum(end - first for _, first, end in self.stretches)

    def play_again(self, job: Job, machines: Machines, workers: Workers | None) -> None:
        """Raises DifferentRowsError, with a game that differs."""
        tables = job.facts["tables"]

        def compare(done: Done) -> None:
            # Detail tables are slow to read, and one cell's show a change in how they are written.
            is_first = done.part.cell == self.stretches[0][0]
            for table in (name for name in tables if is_first or not tables[name]["detail"]):
                if (game := _first_difference(*self._both(table, done))) is not None:
                    raise DifferentRowsError(done.part.cell, game)

        backlog = Backlog(Job(job.code, job.facts), self._cells, self.stretches, None)
        progress = Progress(f"checking {self._folder}", self.games)
        Dispatcher(backlog, compare, progress, machines, workers).finish()

    def _both(self, table: str, done: Done) -> tuple[pl.DataFrame, pl.DataFrame]:
        """These games' rows as they are stored, and as they were just played."""
        played = done.part
        part = next(it for it in self._parts[played.cell] if played.first_game < it.end_game)
        file = self._folder / table / part.name
        again = _rows(done.files.get(table))
        enough = again.height + 1 if played.first_game == part.first_game else None
        stored = _rows(file.exists() and file.read_bytes(), enough)
        first, end = np.searchsorted(
            stored["game"].to_numpy(), [played.first_game, played.end_game]
        ).tolist()
        return stored[first:end], again


def _rows(content: Any, most: int | None = None) -> pl.DataFrame:
    """A table with no rows has no file."""
    if not content:
        return pl.DataFrame(schema={"game": pl.Int64})
    return pl.read_parquet(content, n_rows=most)


def games_in(parts: dict[int, list[Part]]) -> int:
    return sum(part.games for own in parts.values() for part in own)


def _spread(cell: Cell, parts: list[Part], share: float, places: int) -> list[Stretch]:
    """The first games of evenly spaced parts. The last is always one, for it may be the newest."""
    count = min(max(places, math.ceil(2 * share * len(parts))), len(parts))
    parts = [it for it in parts if it.is_whole] if count < len(parts) else parts
    step = (len(parts) - 1) / max(count - 1, 1)
    chosen = sorted({parts[-1 - round(place * step)] for place in range(count)})
    share *= sum(part.games for part in parts) / sum(part.games for part in chosen)
    stretches = []
    for part in chosen:
        deals = max(math.ceil(share * (part.end_deal - part.first_deal)), 1)
        end = min(cell.schedule.games_in(part.first_deal + deals), part.end_game)
        stretches.append((part.cell, part.first_game, end))
    return stretches


def _first_difference(one: pl.DataFrame, other: pl.DataFrame) -> int | None:
    """The game of the first row that differs."""
    if one.equals(other) or one.height == other.height == 0:
        return None
    row = both = min(one.height, other.height)
    for name in one.columns if both else ():
        row = min([row, *one[name][:both].ne_missing(other[name][:both]).arg_true()[:1]])
    return min(frame["game"][row] for frame in (one, other) if row < frame.height)
