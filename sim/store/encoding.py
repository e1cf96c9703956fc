"""A part's columns as Parquet files, in memory."""

import io
from collections.abc import Callable
from typing import Any

import polars as pl

from sim.store.parts import Part
from sim.store.receipt import sealed

# From a part's tables, plain data for its receipt. It is sent to the workers, so it must pickle.
Summing = Callable[[Part, dict[str, pl.DataFrame]], dict[str, Any]]

_TYPES = {"int": pl.Int64, "float": pl.Float64, "bool": pl.Boolean, "text": pl.String}


def files_of(
    part: Part, tables: dict[str, Any], described: dict[str, Any], summing: Summing | None
) -> dict[str, bytes]:
    """By table. The `games` file comes last, and holds the part's receipt."""
    frames = {name: frame_of(part, it, schema_of(described[name])) for name, it in tables.items()}
    sums = summing(part, frames) if summing and part.is_whole else {}
    games = frames.pop("games")
    files = {name: parquet_of(frame) for name, frame in frames.items()}
    return sealed(files, sums, lambda metadata: parquet_of(games, metadata))


def schema_of(table: dict[str, Any]) -> dict[str, Any]:
    return {column: _TYPES[it["type"]] for column, it in table["columns"].items()}


def frame_of(part: Part, columns: dict[str, Any], schema: dict[str, Any]) -> pl.DataFrame:
    """A text column comes as (numbers, the names that they stand for)."""
    series = [
        pl.Series(name, values[1], pl.String).gather(values[0])
        if isinstance(values, tuple)
        else pl.Series(name, values).cast(schema[name])
        for name, values in columns.items()
    ]
    cell = pl.Series("cell", [part.cell], pl.Int64).new_from_index(0, len(series[0]))
    return pl.DataFrame([cell, *series])


def parquet_of(frame: pl.DataFrame, metadata: dict[str, str] | None = None) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(
        buffer, compression="zstd", compression_level=1, statistics=False, metadata=metadata
    )
    return buffer.getvalue()
