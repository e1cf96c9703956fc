"""A run, as a notebook sees it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from reports.measure import context
from reports.measure.comparison import comparisons
from reports.measure.folder import RunFolder
from reports.measure.metrics import as_row, metrics
from reports.measure.ratings import standings
from reports.notebook import Displayed
from sim.errors import InputError
from sim.given import as_path
from sim.store.writer import cells_frame

if TYPE_CHECKING:
    import pandas

    from reports.page import Page

_ESTIMATES = {
    "cell": pl.Int64,
    "metric": pl.String,
    "estimate": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "games": pl.Int64,
    "deals": pl.Int64,
}


class Run(Displayed):
    """The results in a run folder. Each frame is polars, or pandas with `pandas=True`, and has a
    column for each swept key."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._folder = RunFolder(as_path(path))

    def __repr__(self) -> str:
        return f"<evenhand.Run {self.path}>"

    def _page(self) -> "Page":
        from reports.run_report.whole import page_of

        return page_of(self._folder)

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def path(self) -> Path:
        """The run's folder."""
        return self._folder.path

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return ["cells", *self._folder.facts["tables"]]

    @property
    def is_finished(self) -> bool:
        """Whether every game that was asked for has been played."""
        return self._folder.missing_games == 0

    @property
    def warnings(self) -> list[str]:
        """Anything that makes the numbers mean less than they seem to."""
        return context.warnings(self._folder)

    def table(self, name: str, *, pandas: bool = False) -> "pl.DataFrame | pandas.DataFrame":
        """A whole table, in order of cell and game."""
        folder = self._folder
        if name == "cells":
            return self._framed(pl.DataFrame({"cell": range(len(folder.cells))}), pandas)
        parts = [part for cell in range(len(folder.cells)) for part in folder.parts[cell]]
        return self._framed(folder.read(name, parts), pandas)

    def estimates(self, *, pandas: bool = False) -> "pl.DataFrame | pandas.DataFrame":
        """Every metric of every cell, with its 95% interval."""
        rows = [
            as_row(cell, name, estimate)
            for cell in range(len(self._folder.cells))
            for name, estimate in metrics(self._folder, cell).items()
        ]
        return self._framed(pl.DataFrame(rows, _ESTIMATES), pandas)

    def differences(self, *, pandas: bool = False) -> "pl.DataFrame | pandas.DataFrame":
        """Of a comparison: the second variant less the first, on the same deals."""
        self._require("compare")
        rows = [row for it in comparisons(self._folder) for row in it.rows()]
        return self._framed(pl.DataFrame(rows, infer_schema_length=None), pandas)

    def ratings(self, *, pandas: bool = False) -> "pl.DataFrame | pandas.DataFrame":
        """Of a tournament: each strategy's rating, best first."""
        self._require("tournament")
        cells = range(len(self._folder.cells))
        rows = [row for cell in cells for row in standings(self._folder, cell).rating_rows()]
        return self._framed(pl.DataFrame(rows), pandas)

    def head_to_head(self, *, pandas: bool = False) -> "pl.DataFrame | pandas.DataFrame":
        """Of a tournament: a strategy's share of the wins that went to it or to the opponent."""
        self._require("tournament")
        cells = range(len(self._folder.cells))
        rows = [row for cell in cells for row in standings(self._folder, cell).pair_rows()]
        return self._framed(pl.DataFrame(rows, infer_schema_length=None), pandas)

    def _require(self, kind: str) -> None:
        if self._folder.manifest.kind != kind:
            raise InputError(f"{self.path} was not made by `evenhand {kind}`, so it has none.")

    def _framed(self, frame: pl.DataFrame, as_pandas: bool) -> Any:
        keys = cells_frame(self._folder.cells)
        if keys.width > 1:
            frame = frame.join(keys, on="cell", maintain_order="left", suffix="_swept")
        return frame.to_pandas() if as_pandas else frame


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open a run folder. This runs no game's code, and works on an unfinished run too."""
    return Run(path)
