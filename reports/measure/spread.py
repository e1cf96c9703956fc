"""How a column's values are spread."""

import itertools
from collections import Counter

from reports.measure.folder import RunFolder


def counts_of(run: RunFolder, cell: int, table: str, column: str) -> Counter[int]:
    """How often each value came up, in the same deals as the estimates."""
    counts: Counter[int] = Counter()
    for window in run.windows(cell, run.deals(cell)):
        counts.update(dict(run.rows(table, cell, window, [column])[column].value_counts().rows()))
    return counts


def quantile(counts: Counter[int], share: float) -> int:
    values, needed = sorted(counts), share * counts.total()
    reached = itertools.accumulate(counts[value] for value in values)
    return next(value for value, so_far in zip(values, reached, strict=True) if so_far >= needed)
