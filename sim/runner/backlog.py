"""The games that are still to be played, handed out in chunks sized by the speed seen so far."""

from collections import deque
from collections.abc import Iterable

from sim.runner.chunk import Chunk, Done, Job
from sim.study.cell import Cell

CHUNK_SECONDS = 1.0
SHORTEST_CHUNK_SECONDS = 0.2
FIRST_CHUNK_GAMES, FIRST_CHUNK_SECONDS = 2_000, 0.5
MOST_CHUNK_GAMES = 50_000  # these two bound a chunk's memory
MOST_DETAILED_GAMES = 5_000

Stretch = tuple[int, int, int]  # a cell's number, the first game, and the end


class Backlog:
    def __init__(
        self, job: Job, cells: list[Cell], stretches: Iterable[Stretch], chunk_games: int | None
    ) -> None:
        self._job, self._cells, self._chunk_games = job, cells, chunk_games
        self._stretches = deque(stretches)
        self._rates: dict[int, float] = {}  # games a second on one core, by cell
        self._latest_rate: float | None = None
        self.games = sum(end - first for _, first, end in self._stretches)

    @property
    def seconds(self) -> float:
        """A guess at how long the rest would take on one core."""
        return self.games / self._latest_rate if self._latest_rate else 0.0

    def take(self, workers: int, scale: int = 1) -> Chunk:
        """Whole deals, or else a cell's last and incomplete one. `scale` multiplies the limits."""
        number, first, end = self._stretches.popleft()
        cell = self._cells[number]
        schedule, first_deal = cell.schedule, cell.schedule.deals_in(first)
        wanted = first + self._size(number, first_deal < cell.detail_deals, workers, scale)
        stop = min(schedule.games_in(max(schedule.deals_in(min(wanted, end)), first_deal + 1)), end)
        if stop < end:
            self._stretches.appendleft((number, stop, end))
        self.games -= stop - first
        most_seconds = 2 * scale * CHUNK_SECONDS if self._latest_rate else FIRST_CHUNK_SECONDS
        return Chunk(self._job, number, cell, first, stop, most_seconds)

    def settle(self, chunk: Chunk, done: Done | None) -> None:
        """Take back whatever of a chunk there was no time for, or all of one that was lost."""
        reached = done.part.end_game if done else chunk.first
        if reached < chunk.end:
            self._stretches.appendleft((chunk.number, reached, chunk.end))
            self.games += chunk.end - reached
        if done and done.part.is_whole:
            rate = done.part.games / max(done.seconds, 1e-6)
            self._latest_rate = self._rates[chunk.number] = rate

    def _size(self, number: int, is_detailed: bool, workers: int, scale: int) -> int:
        if self._chunk_games:
            return self._chunk_games
        rate = self._rates.get(number, self._latest_rate)
        if rate is None:
            return FIRST_CHUNK_GAMES
        # Chunks shrink near the end, so that the workers finish together.
        longest = scale * CHUNK_SECONDS
        share = self.seconds / (2 * workers) if workers > 1 else longest
        seconds = min(max(share, SHORTEST_CHUNK_SECONDS), longest)
        most_games = MOST_DETAILED_GAMES if is_detailed else MOST_CHUNK_GAMES
        return min(int(rate * seconds), scale * most_games)
