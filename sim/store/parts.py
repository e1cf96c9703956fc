"""Parts: the files of a run's tables, each named by the games and the whole deals that it holds."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

EMPTY_PART = "columns.parquet"  # in every table, so that one with no rows still opens
_NAME = re.compile(r"cell(\d+)_games(\d+)-(\d+)_deals(\d+)-(\d+)\.parquet")


@dataclass(frozen=True, order=True)
class Part:
    """Ranges leave out their ends. A last, incomplete deal is a part of its own, with no deals."""

    cell: int
    first_game: int
    end_game: int
    first_deal: int
    end_deal: int

    @property
    def name(self) -> str:
        games = f"{self.first_game:010}-{self.end_game:010}"
        return f"cell{self.cell:05}_games{games}_deals{self.first_deal}-{self.end_deal}.parquet"

    @property
    def games(self) -> int:
        return self.end_game - self.first_game

    @property
    def is_whole(self) -> bool:
        return self.end_deal > self.first_deal


def parts_in(table: Path) -> dict[int, list[Part]]:
    """Each cell's parts, in order."""
    matches = (_NAME.fullmatch(file.name) for file in table.glob("*.parquet"))
    by_cell = defaultdict(list)
    for part in sorted(Part(*map(int, match.groups())) for match in matches if match):
        by_cell[part.cell].append(part)
    return by_cell


def gaps(parts: list[Part], games: int) -> list[tuple[int, int]]:
    """The stretches of the first `games` games that these parts of one cell lack."""
    ends = [0, *(part.end_game for part in parts)]
    starts = [*(min(part.first_game, games) for part in parts), games]
    return [(end, start) for end, start in zip(ends, starts, strict=True) if end < start]
