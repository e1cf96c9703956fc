"""What our writer writes, two independent readers read back."""

import io

import numpy as np
import polars as pl
import pyarrow.parquet
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.store.parquet import parquet_of


@st.composite
def columns(draw, rows):
    """A kind, what the writer is given, and the values that are meant."""
    kind = draw(st.sampled_from(["int", "int", "text", "float", "bool"]))
    chance = np.random.default_rng(draw(st.integers(0, 99)))
    span = draw(st.sampled_from([1, 2, 256, 257, 65_536, 65_537, 2**64]))
    if kind == "text":
        names = draw(st.lists(st.text(), min_size=1, max_size=3))
        names += map(str, range(len(names), min(span, 70_000)))
        numbers = chance.integers(0, len(names), rows)
        return kind, (numbers, names), [names[number] for number in numbers]
    if kind == "int":
        limits = np.iinfo(draw(st.sampled_from([np.int8, np.int16, np.int32, np.int64])))
        least = draw(st.sampled_from([limits.min, -3, 0, limits.max - 1]))
        most = min(least + span - 1, limits.max)
        values = chance.integers(least, most, 2 * rows, limits.dtype, endpoint=True)[::2]
        values[0], values[-1] = least, most
    else:
        values = chance.normal(size=rows) if kind == "float" else chance.random(rows) < 0.5
    return kind, values, values.tolist()


@settings(max_examples=60)
@given(st.data(), st.sampled_from([1, 7, 8, 9, 300, 300, 70_001]), st.text())
def test_any_columns_come_back(data, rows, note):
    drawn = data.draw(st.lists(columns(rows), min_size=1, max_size=17 if rows < 999 else 2))
    named = {f"é{at}": column for at, column in enumerate(drawn)}
    kinds, values, meant = ({name: it[at] for name, it in named.items()} for at in range(3))
    file = parquet_of(values, kinds, {"note": note})
    frame = pl.read_parquet(file)
    assert frame.to_dict(as_series=False) == meant
    wide = {"int": pl.Int64, "float": pl.Float64, "bool": pl.Boolean, "text": pl.String}
    assert frame.dtypes == [wide[kind] for kind in kinds.values()]
    table = pyarrow.parquet.ParquetFile(io.BytesIO(file))
    assert table.read().to_pydict() == meant
    assert table.metadata.metadata[b"note"] == note.encode()
