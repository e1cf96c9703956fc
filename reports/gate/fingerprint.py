"""A hash of what a cell's first deals gave. Stored baselines rely on every byte of this recipe.

It reads only what the baseline's metrics and the scores are made of, so a new column or metric
changes nothing, and neither do the machine, the libraries or how the run was cut into parts.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import polars as pl

from reports.measure.folder import RunFolder
from reports.measure.limits import metric_names
from reports.measure.metrics import quantities

FIRST_RUNG = 250  # deals
DECIMALS = 9


def fingerprints(
    run: RunFolder, cell: int, metrics: Collection[str], rungs: list[int]
) -> dict[int, str]:
    """For each of the rising `rungs`, the hash of so many deals."""
    kinds = metric_names(run.facts, run.cells[cell])
    names = sorted({"score.mean", *(kinds[name] for name in metrics if name in kinds)})
    hashes: dict[tuple[str, str], Any] = defaultdict(hashlib.sha256)
    found = {}
    for deals in _stretches(run, cell, rungs):
        for name in names:
            it = quantities(run.facts)[name]
            rows = run.rows(it.table, cell, deals, sorted({"game", *it.columns}))
            columns = rows.sort("game", maintain_order=True).select(
                "game", value=it.value, where=it.where, group=it.group
            )
            for column in columns:
                hashes[name, column.name].update(_bytes(column))
        if deals.stop in rungs:
            whole = b"".join(hashes[key].digest() for key in sorted(hashes))
            found[deals.stop] = hashlib.sha256(whole).hexdigest()[:16]
    return found


def _stretches(run: RunFolder, cell: int, rungs: list[int]) -> Iterator[range]:
    ends = sorted({*rungs, *(window.stop for window in run.windows(cell, rungs[-1]))})
    return map(range, [0, *ends], ends)


def _bytes(column: pl.Series) -> bytes:
    if column.dtype == pl.String:
        return "".join((column + "\0").to_list()).encode()
    numbers = column.cast(pl.Float64).fill_nan(float("inf")).to_numpy()  # NaN has many spellings
    return ((numbers * 10**DECIMALS).round() + 0.0).astype("<f8").tobytes()
