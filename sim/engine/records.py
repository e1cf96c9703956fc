"""Records: named fields that are plain Python objects here, and flat memory in compiled code."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from sim.engine.kernel import native
from sim.engine.marks import Mark

Int8 = Annotated[int, "i1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
UInt64 = Annotated[int, "u8"]
Float32 = Annotated[float, "f4"]

_WIDEST = {int: "i8", float: "f8", bool: "?"}
T = TypeVar("T")
R = TypeVar("R", bound="Record")


def cached_by_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache`, under a type that lets mypy accept a record class as the argument."""
    return functools.cache(function)


class Record:
    """A set of annotated fields that all start at zero.

    A field is an `int`, `float` or `bool`, another record, or a list of a fixed size such as
    `Annotated[list[int], 4]`. A field of any other type, such as `str` or `list[str]`, exists in
    plain Python only.
    """

    def __init__(self, **values: Any) -> None:
        for name, zero in _zeros(type(self)):
            setattr(self, name, zero())
        for name, value in values.items():  # touching __dict__ would slow every later access
            setattr(self, name, value)

    def prepare(self, setup: Any) -> None:
        """For settings: check the options, and fill in the fields that follow from them."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({shown})"


@dataclass(frozen=True)
class Field:
    """A field's type: `element` is what is left inside any lists."""

    element: Any
    shape: tuple[int, ...]
    dtype: np.dtype | None  # of one element; None for a field of plain Python only
    is_list: bool = False
    marks: tuple[tuple[Mark, ...], ...] = ((),)  # of each list, outermost first, then the element

    @property
    def holds_records(self) -> bool:
        return isinstance(self.element, type) and issubclass(self.element, Record)


def _read_hint(hint: Any) -> Field:
    hint, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    own = tuple(extra for extra in extras if isinstance(extra, Mark))
    detail = next((extra for extra in extras if not isinstance(extra, Mark)), None)
    if get_origin(hint) is list:
        inner = _read_hint(get_args(hint)[0])
        marks = (own, *inner.marks)
        if detail is None:
            return Field(inner.element, (), None, True, marks)
        dtype = np.dtype("u1") if inner.element is bool else inner.dtype  # numba has no bool lists
        return Field(inner.element, (detail, *inner.shape), dtype, True, marks)
    if hint in _WIDEST:
        return Field(hint, (), np.dtype(detail or _WIDEST[hint]), marks=(own,))
    if isinstance(hint, type) and issubclass(hint, Record):
        return Field(hint, (), dtype_of(hint), marks=(own,))
    return Field(hint, (), None, marks=(own,))


@cached_by_class
def fields_of(kind: type) -> dict[str, Field]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: _read_hint(hint) for name, hint in hints.items()}


@cached_by_class
def _stored_fields(kind: type) -> dict[str, Field]:
    return {name: field for name, field in fields_of(kind).items() if field.dtype is not None}


@cached_by_class
def dtype_of(kind: type) -> np.dtype:
    layout: list[Any] = [(name, it.dtype, it.shape) for name, it in _stored_fields(kind).items()]
    return np.dtype(layout or [("nothing", "i1")], align=True)


def _zero_maker(field: Field, shape: tuple[int, ...]) -> Callable[[], Any]:
    if field.dtype is None:
        return list if field.is_list else str if field.element is str else type(None)
    if not shape:
        return field.element
    if len(shape) == 1 and not field.holds_records:
        return ([field.element()] * shape[0]).copy
    make = _zero_maker(field, shape[1:])
    return lambda: [make() for _ in range(shape[0])]


@cached_by_class
def _zeros(kind: type) -> list[tuple[str, Callable[[], Any]]]:
    return [(name, _zero_maker(field, field.shape)) for name, field in fields_of(kind).items()]


def pack(records: list[R], kind: type[R]) -> np.ndarray:
    """Plain records as the array that compiled code reads."""
    packed = np.zeros(len(records), dtype_of(kind))
    for name, field in _stored_fields(kind).items() if records else ():
        values = [getattr(record, name) for record in records]
        if field.holds_records:
            for _ in field.shape:  # not by numpy, which would take apart a record with a length
                values = [item for items in values for item in items]
            packed[name] = pack(values, field.element).reshape(packed[name].shape)
        else:
            packed[name] = values
    return packed


def unpack(packed: np.ndarray, kind: type[R]) -> list[R]:
    """Plain copies of packed records. They hold Python numbers, which never wrap."""
    records = [kind.__new__(kind) for _ in range(len(packed))]
    for name, field in fields_of(kind).items():
        if field.dtype is None:
            values = [_zero_maker(field, ())() for _ in records]
        elif field.holds_records:
            values = unpack(packed[name].ravel(), field.element)
            for size in reversed(field.shape):
                values = [values[at : at + size] for at in range(0, len(values), size)]
        else:
            values = (packed[name] != 0 if field.element is bool else packed[name]).tolist()
        for record, value in zip(records, values, strict=True):
            setattr(record, name, value)
    return records


def clone(value: Any) -> Any:
    """A deep copy of a plain record or list."""
    if isinstance(value, list):
        nested = value and isinstance(value[0], list | Record)
        return [clone(item) for item in value] if nested else value.copy()
    if isinstance(value, Record):
        twin = type(value).__new__(type(value))
        twin.__dict__.update({name: clone(item) for name, item in vars(value).items()})
        return twin
    return value


@native
def copy(target: Any, source: Any) -> None:
    """Make `target` equal to `source`: two records of one kind, or two lists of one size."""
    if isinstance(target, list):
        target[:] = clone(source)
    else:
        target.__dict__.update(vars(clone(source)))


@native
def clear(target: Any) -> None:
    """Set a record, or a list field, back to zeros."""
    if isinstance(target, Record):
        type(target).__init__(target)
    elif isinstance(target[0], list | Record):
        for item in target:
            clear(item)
    else:
        target[:] = [type(target[0])()] * len(target)
