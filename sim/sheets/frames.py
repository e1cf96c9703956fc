"""A pandas or polars frame, standing where a file's name can."""

import hashlib
import math
import numbers
import re
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from sim.errors import InputError
from sim.sheets.cells import Unreadable, is_empty
from sim.sheets.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Grid

FRAME_NAME = re.compile("frame [0-9a-f]{8}")
_NOT_SINGLE = Unreadable("the cell is not a single value. Give a number, a text, or yes or no.")


class Frame(str):
    """A copy of a frame's cells. As text it is a name that changes whenever they do, so it can be
    shown, compared and stored like a file's name."""

    rows: list[list[Any]]  # the first holds the headings

    @property
    def grid(self) -> Grid:
        rows = enumerate(self.rows, 1)
        return Grid(str(self), {n: cells for n, cells in rows if not all(map(is_empty, cells))})


def is_frame(value: Any) -> bool:
    """Told by the type's name, so that neither library has to be imported."""
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}
    return bool(kinds & {("pandas", "DataFrame"), ("polars", "DataFrame"), ("polars", "LazyFrame")})


def frame_of(table: Any) -> Frame:
    table = table.collect() if type(table).__name__ == "LazyFrame" else table
    height, width = table.shape
    if height > MOST_ROWS or width > MOST_COLUMNS or height * width > MOST_CELLS:
        raise InputError(
            f"a frame of {height:,} rows and {width:,} columns is too large. It may have "
            f"{MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells in all."
        )
    is_polars = hasattr(type(table), "iter_rows")
    rows = _polars_rows(table) if is_polars else _pandas_rows(table)
    cells = [[*map(_cell, row)] for row in rows]
    frame = Frame(f"frame {hashlib.sha256(repr(cells).encode()).hexdigest()[:8]}")
    frame.rows = cells
    return frame


def _polars_rows(table: Any) -> list[Any]:
    import polars as pl

    # By way of text, a 32-bit 0.1 stays 0.1.
    exact = table.with_columns(pl.col(pl.Float32).cast(pl.String).cast(pl.Float64))
    return [table.columns, *exact.iter_rows()]


def _pandas_rows(table: Any) -> list[Any]:
    """A named index is a column, and the levels of a heading are its words."""
    if any(name is not None and name not in table.columns for name in table.index.names):
        table = table.reset_index(allow_duplicates=True)
    levels = (it if isinstance(it, tuple) else (it,) for it in table.columns)
    headings = [" ".join(str(w) for w in it if not str(w).startswith("Unnamed:")) for it in levels]
    columns = [
        ["" if is_missing else cell for cell, is_missing in zip(it.array, it.isna(), strict=True)]
        for _, it in table.items()
    ]
    return [headings, *zip(*columns, strict=True)]


def _cell(value: Any) -> Any:
    """As a workbook would hold it."""
    if isinstance(value, numbers.Real | Decimal) and not isinstance(value, numbers.Integral):
        number = float(value if isinstance(value, numbers.Rational) else str(value))
        return "" if math.isnan(number) else number
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return value.item()
    if value is None:
        return ""
    return value if isinstance(value, str | int | date | time | timedelta) else _NOT_SINGLE
