"""A part's columns, as files and as frames. One of text comes as (numbers, names)."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from sim.errors import RunError
from sim.store.parquet import parquet_of
from sim.store.parts import Part
from sim.store.receipt import sealed

# Plain data for a part's receipt, from the run's facts and a way to get each table of the part.
# It is sent to the workers, so it must pickle.
Summing = Callable[[dict[str, Any], Part, Callable[[str], pl.DataFrame]], dict[str, Any]]

_TYPES = {"int": pl.Int64, "float": pl.Float64, "bool": pl.Boolean, "text": pl.String}


def files_of(
    part: Part, tables: dict[str, Any], facts: dict[str, Any], summing: Summing | None
) -> dict[str, bytes]:
    """By table. The `games` file comes last, and holds the part's receipt."""
    tables = {name: _completed(part, name, columns) for name, columns in tables.items()}

    def encode(name: str, metadata: dict[str, str] | None = None) -> bytes:
        types = {column: it["type"] for column, it in facts["tables"][name]["columns"].items()}
        return parquet_of(tables[name], types, metadata)

    @functools.cache
    def frame(name: str) -> pl.DataFrame:
        schema = schema_of(facts["tables"][name])
        return frame_of(tables[name], schema) if name in tables else pl.DataFrame(schema=schema)

    sums = summing(facts, part, frame) if summing and part.is_whole else {}
    files = {name: encode(name) for name in tables if name != "games"}
    return sealed(files, sums, functools.partial(encode, "games"))


def _completed(part: Part, table: str, columns: dict[str, Any]) -> dict[str, Any]:
    """With the column `cell`, and each number of a text column within its names."""
    completed = {"cell": np.full(len(columns["game"]), part.cell, np.int32), **columns}
    for column, values in columns.items():
        if isinstance(values, tuple):
            numbers, names = values
            least, most = int(numbers.min()), int(numbers.max())
            if most >= len(names) or least < -len(names):
                raise RunError(
                    f'the column "{column}" of the table "{table}" has {len(names)} labels, which '
                    f"count from 0, and the game wrote {most if most >= len(names) else least}."
                )
            if least < 0:  # from the end, as in Python
                completed[column] = numbers.astype(np.int64) % len(names), names
    return completed


def schema_of(table: dict[str, Any]) -> dict[str, Any]:
    return {column: _TYPES[it["type"]] for column, it in table["columns"].items()}


def frame_of(columns: dict[str, Any], schema: dict[str, Any]) -> pl.DataFrame:
    return pl.DataFrame(
        [
            pl.Series(name, values[1], pl.String).gather(values[0])
            if isinstance(values, tuple)
            else pl.Series(name, values).cast(schema[name])
            for name, values in columns.items()
        ]
    )
