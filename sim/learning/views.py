"""Where the numbers in a view are: at fixed places in a compiled game, and found as they come in a
plain one, whose views may hold text and lists of any length."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from sim.engine.marks import RowOf
from sim.engine.records import dtype_of, fields_of
from sim.learning.network import (
    BYTE_BITS,
    FLOAT32,
    FLOAT64,
    LEVELS_IN_A_UNIT,
    WHOLE_NUMBER,
    WORD_BYTES,
)
from sim.learning.vocabulary import Path

DEEPEST = 8
LARGEST = 2**62


@dataclass(frozen=True)
class Number:
    """A number at a fixed place. It is read only while `count` is at least `position`."""

    offset: int
    dtype: np.dtype
    count: "Number | None" = None
    position: int = 0

    @property
    def bytes(self) -> list[int]:
        """The offsets of all the bytes that it hangs on."""
        own = range(self.offset, self.offset + self.dtype.itemsize)
        return [*own, *(self.count.bytes if self.count else ())]

    @property
    def place(self) -> tuple[int, int, int, bool, int]:
        """The fields of a `Place`."""
        word, before = divmod(self.offset, WORD_BYTES)
        unused = WORD_BYTES - self.dtype.itemsize
        form = {"<f4": FLOAT32, "<f8": FLOAT64}.get(self.dtype.str, WHOLE_NUMBER)
        return (
            word,
            (unused - before) * BYTE_BITS,
            unused * BYTE_BITS,
            self.dtype.kind in "ub",
            form,
        )


def numbers_in(kind: type, start: int = 0, path: Path = ()) -> Iterator[tuple[Path, Number]]:
    """Every number in a compiled record."""
    layout: Any = dtype_of(kind).fields
    for name, field in fields_of(kind).items():
        if field.dtype is None:
            continue
        counts = [it.count for marks in field.marks for it in marks if isinstance(it, RowOf)]
        for index, at in enumerate(np.ndindex(*field.shape)):
            offset = start + layout[name][1] + index * field.dtype.itemsize
            if field.holds_records:
                yield from numbers_in(field.element, offset, (*path, name, *at))
            elif at and any(counts):
                dtype, first = layout[counts[0]][0].base, start + layout[counts[0]][1]
                count = Number(first + index // field.shape[-1] * dtype.itemsize, dtype)
                yield (*path, name, *at), Number(offset, field.dtype, count, at[-1] + 1)
            else:
                yield (*path, name, *at), Number(offset, field.dtype)


def flatten(value: Any, found: Counter[Path], path: Path = ()) -> None:
    """Add the numbers in a plain value to `found`. Text is counted, whatever its position."""
    kind = type(value)
    if kind is int or kind is bool or isinstance(value, Integral | np.bool_):
        if value:
            found[path] = max(min(int(value), LARGEST), -LARGEST)
    elif isinstance(value, str):
        found[(*(it for it in path if isinstance(it, str)), f"={value}")] += 1
    elif len(path) >= DEEPEST or value is None:
        return
    elif isinstance(value, list | tuple | np.ndarray):
        found[(*path, "length")] = len(value)
        for index, item in enumerate(value):
            flatten(item, found, (*path, index))
    elif isinstance(value, Real):
        with contextlib.suppress(ValueError, OverflowError):
            flatten(round(float(value) * LEVELS_IN_A_UNIT), found, path)
    elif isinstance(value, set | frozenset):
        found.update((*path, f"={item}") for item in value)
    else:
        named = value if isinstance(value, Mapping) else _in_use(value)
        for name, item in named.items():
            flatten(item, found, (*path, str(name)))


def _in_use(record: Any) -> dict[str, Any]:
    """A record's fields, with each list cut to the count that its mark names."""
    values = dict(getattr(record, "__dict__", {}))
    for name, field in fields_of(type(record)).items():
        for mark in field.marks[0]:
            if isinstance(mark, RowOf) and mark.count:
                values[name] = values[name][: values[mark.count]]
    return values
