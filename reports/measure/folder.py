"""Reading a run folder. This needs none of the code that played, and runs none."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from sim.declared.stored import declared_in
from sim.errors import InputError, suggest
from sim.store.manifest import Manifest
from sim.store.parts import EMPTY_PART, Part, parts_in
from sim.store.receipt import receipt_of, sums_of

GAMES_IN_A_WINDOW = 25_000  # a game may have dozens of rows in a table


class RunFolder:
    """The parts that were committed when it was opened."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.manifest = Manifest.read(self.path)
        self.cells, self.facts = self.manifest.cells, self.manifest.facts
        self.declared = declared_in(self.facts)
        self.parts = parts_in(self.path / "games")

    def stored_games(self, cell: int) -> int:
        return sum(part.games for part in self.parts[cell])

    @property
    def missing_games(self) -> int:
        """How many an unfinished run still lacks."""
        return sum(self.manifest.games) - sum(map(self.stored_games, range(len(self.cells))))

    def whole_parts(self, cell: int) -> Iterator[Part]:
        """The unbroken run of whole deals from 0. Quick games must not count for more."""
        reached = 0
        for part in self.parts[cell]:
            if part.first_deal != reached or not part.is_whole:
                return
            reached = part.end_deal
            yield part

    def deals(self, cell: int, table: str = "games") -> int:
        """How many deals an estimate from this table can use."""
        deals = max((part.end_deal for part in self.whole_parts(cell)), default=0)
        is_detail = self.describe(table)["detail"]
        return min(deals, self.cells[cell].detail_deals) if is_detail else deals

    def describe(self, table: str) -> dict[str, Any]:
        if table not in self.facts["tables"]:
            mend = suggest(table, ["cells", *self.facts["tables"]])
            raise InputError(f'{self.path} has no table "{table}". {mend}')
        return self.facts["tables"][table]

    def windows(self, cell: int, deals: int) -> Iterator[range]:
        """The first `deals` deals, in stretches that are small enough to hold in memory."""
        start = games = 0
        for part in self.whole_parts(cell):
            games += part.games
            if start < deals and (games >= GAMES_IN_A_WINDOW or part.end_deal >= deals):
                yield range(start, min(part.end_deal, deals))
                start, games = part.end_deal, 0

    def kept_sums(self, cell: int, deals: int, keys: set[str]) -> list[dict[str, Any]]:
        """These sums from each part of the first `deals` deals, or else nothing at all."""
        found = []
        for part in self.whole_parts(cell):
            if part.end_deal > deals or not keys <= (sums := sums_of(self.path, part)).keys():
                break
            found.append({key: sums[key] for key in keys})
            if part.end_deal == deals:
                return found
        return []

    def rows(
        self, table: str, cell: int, deals: range, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """A table's rows for a stretch of whole deals."""
        parts = [
            part
            for part in self.whole_parts(cell)
            if part.first_deal < deals.stop and part.end_deal > deals.start
        ]
        wanted = columns and list(dict.fromkeys(["deal", *columns]))
        frame = self.read(table, parts, wanted)
        if parts and (parts[0].first_deal < deals.start or parts[-1].end_deal > deals.stop):
            return frame.filter(pl.col("deal").is_between(deals.start, deals.stop, closed="left"))
        return frame

    def files(self, table: str, parts: Iterable[Part]) -> list[Path]:
        """A part with no rows for one of a game's own tables has no file there."""
        self.describe(table)
        files = [self.path / table / part.name for part in parts if self._has(table, part)]
        return files or [self.path / table / EMPTY_PART]

    def _has(self, table: str, part: Part) -> bool:
        """Or should have: a file that was lost must not pass for one that had no rows."""
        if table in ("games", "seats") or (self.path / table / part.name).exists():
            return True
        receipt = receipt_of(self.path, part)
        return receipt is not None and table in receipt.files

    def read(
        self, table: str, parts: Iterable[Part], columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        files = [file.resolve() for file in self.files(table, parts)]
        try:
            return pl.read_parquet(files, columns=list(columns) if columns else None, glob=False)
        except (OSError, pl.exceptions.ComputeError) as error:
            raise InputError(
                f"a file of {self.path / table} is missing or damaged ({error}). "
                "Restore it, or play the study again into another folder."
            ) from None
