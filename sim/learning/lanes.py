"""Arithmetic on a whole vector at once, and reading memory by address, for compiled code only.

Written as loops these would leave it to the compiler whether to use the processor's vector
instructions, and they are nearly all of the learner's time.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import make_array

from sim.engine.compiler import record_type
from sim.learning import WIDTH

LINE_BYTES = 64
LARGEST_SHORT = 2**15 - 1
WHOLE, REAL, BITS = ir.IntType(32), ir.FloatType(), ir.IntType(WIDTH)


def aligned(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros that begin at a line of the processor's cache. A vector that lies across more lines
    than it must is far slower, so the learner's records also list their vectors first."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + LINE_BYTES, np.uint8)
    return np.ndarray(shape, dtype, room.data, -room.ctypes.data % LINE_BYTES)


class _Vectors:
    """Builds the instructions of one operation, on its arguments by position."""

    zeros = ir.VectorType(REAL, WIDTH)(None)

    def __init__(self, context: Any, builder: Any, kinds: Any, values: Any) -> None:
        self.context, self.builder, self.kinds, self.values = context, builder, kinds, values

    def array(self, at: int) -> Any:
        return make_array(self.kinds[at])(self.context, self.builder, self.values[at])

    def pointer(self, at: int) -> Any:
        return self.builder.bitcast(self.array(at).data, self._kind(at).as_pointer())

    def row(self, at: int, index: Any) -> Any:
        return self.builder.load(self.builder.gep(self.pointer(at), [index]), align=2)

    def _kind(self, at: int) -> Any:
        return ir.VectorType(self.context.get_data_type(self.kinds[at].dtype), WIDTH)

    def read(self, at: int, element: Any = None) -> Any:
        vector = self.builder.load(self.pointer(at), align=2)
        return vector if element is None else self.convert(vector, element)

    def write(self, at: int, vector: Any) -> None:
        self.builder.store(self.convert(vector, self._kind(at).element), self.pointer(at), align=2)

    def add_to(self, at: int, vector: Any) -> None:
        element = self._kind(at).element
        add = self.builder.fadd if element == REAL else self.builder.add
        self.write(at, add(self.read(at), self.convert(vector, element)))

    def convert(self, vector: Any, element: Any) -> Any:
        builder, kind = self.builder, ir.VectorType(element, WIDTH)
        if vector.type.element == element:
            return vector
        if vector.type.element == REAL:
            return self.convert(builder.fptosi(vector, ir.VectorType(WHOLE, WIDTH)), element)
        if element == REAL:
            return builder.sitofp(vector, kind)
        widens = vector.type.element.width < element.width
        return builder.sext(vector, kind) if widens else builder.trunc(vector, kind)

    def number(self, at: int) -> Any:
        return self.context.cast(self.builder, self.values[at], self.kinds[at], types.float32)

    def spread(self, number: Any) -> Any:
        one = self.builder.insert_element(ir.VectorType(number.type, WIDTH)(None), number, WHOLE(0))
        return self.builder.shuffle_vector(one, one, ir.VectorType(WHOLE, WIDTH)(None))

    def products(self, left: Any, right: Any) -> Any:
        """Whole ones are added in pairs, for the processor does both in one instruction."""
        if left.type.element == REAL:
            return self.builder.fmul(left, right)
        vector = self.builder.mul(left, right)
        lanes = (ir.VectorType(WHOLE, WIDTH // 2)(list(range(it, WIDTH, 2))) for it in (0, 1))
        return self.builder.add(*(self.builder.shuffle_vector(vector, vector, it) for it in lanes))

    def sum(self, vector: Any) -> Any:
        """By halves, so that floats are added in the same order everywhere."""
        add = self.builder.fadd if vector.type.element == REAL else self.builder.add
        while half := vector.type.count // 2:
            lanes = ir.VectorType(WHOLE, half)
            low, high = (lanes(list(range(first, first + half))) for first in (0, half))
            halves = (self.builder.shuffle_vector(vector, vector, it) for it in (low, high))
            vector = add(*halves)
        return self.builder.extract_element(vector, WHOLE(0))

    def positive_bits(self, at: int) -> Any:
        vector = self.read(at)
        return self.builder.bitcast(self.builder.icmp_signed(">", vector, vector.type(None)), BITS)

    @contextlib.contextmanager
    def each_positive(self, at: int) -> Iterator[Any]:
        builder, first = self.builder, self.positive_bits(at)
        left = cgutils.alloca_once_value(builder, first)
        with cgutils.for_range(builder, builder.ctpop(first)):
            bits = builder.load(left)
            builder.store(builder.and_(bits, builder.sub(bits, BITS(1))), left)
            yield builder.cttz(bits, cgutils.true_bit)

    def where_positive(self, gate: Any, vector: Any) -> Any:
        is_positive = self.builder.icmp_signed(">", gate, gate.type(None))
        return self.builder.select(is_positive, vector, vector.type(None))


def _operation(result: Any, kinds: tuple[Any, ...], build: Callable[[_Vectors], Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return build(_Vectors(context, builder, kinds, values))

    return result(*kinds), generate


@intrinsic
def add(typing: Any, target: Any, source: Any) -> Any:
    """target += source. A target of whole numbers gets the source's whole part."""
    return _operation(types.none, (target, source), lambda it: it.add_to(0, it.read(1)))


@intrinsic
def exchange(typing: Any, target: Any, less: Any, more: Any) -> Any:
    """target += more - less, in whole numbers."""

    def build(vectors: _Vectors) -> None:
        vectors.add_to(0, vectors.builder.sub(vectors.read(2), vectors.read(1)))

    return _operation(types.none, (target, less, more), build)


@intrinsic
def add_scaled(typing: Any, target: Any, source: Any, factor: Any) -> Any:
    """target += source * factor. A target of whole numbers gets the product's whole part."""

    def build(vectors: _Vectors) -> None:
        vectors.add_to(
            0, vectors.builder.fmul(vectors.read(1, REAL), vectors.spread(vectors.number(2)))
        )

    return _operation(types.none, (target, source, factor), build)


@intrinsic
def transform(typing: Any, target: Any, source: Any, rows: Any) -> Any:
    """target = the sum of the rows, each times its number in source. All are floats."""

    def build(vectors: _Vectors) -> None:
        builder, numbers = vectors.builder, vectors.array(1)
        total = cgutils.alloca_once_value(builder, vectors.zeros)
        with cgutils.for_range(builder, numbers.nitems) as loop:
            at = cgutils.get_item_pointer(vectors.context, builder, source, numbers, [loop.index])
            part = builder.fmul(vectors.row(2, loop.index), vectors.spread(builder.load(at)))
            builder.store(builder.fadd(builder.load(total), part), total)
        vectors.write(0, builder.load(total))

    return _operation(types.none, (target, source, rows), build)


@intrinsic
def mix(typing: Any, target: Any, source: Any, rows: Any, bits: Any) -> Any:
    """target = source + (the sum of the rows, each times its number in source) >> bits, in whole
    numbers, and held between 0 and the most that fits. Source has none below zero."""

    def build(vectors: _Vectors) -> None:
        builder, own = vectors.builder, vectors.read(1, WHOLE)
        total = cgutils.alloca_once_value(builder, own.type(None))
        with vectors.each_positive(1) as lane:
            number = builder.load(builder.gep(vectors.array(1).data, [lane]))
            factor = vectors.spread(builder.and_(builder.zext(number, WHOLE), WHOLE(LARGEST_SHORT)))
            part = builder.mul(vectors.convert(vectors.row(2, lane), WHOLE), factor)
            builder.store(builder.add(builder.load(total), part), total)
        shift = vectors.spread(builder.trunc(vectors.values[3], WHOLE))
        mixed = builder.add(own, builder.ashr(builder.load(total), shift))
        most = vectors.spread(WHOLE(LARGEST_SHORT))
        mixed = builder.select(builder.icmp_signed("<", mixed, most), mixed, most)
        vectors.write(0, vectors.where_positive(mixed, mixed))

    return _operation(types.none, (target, source, rows, types.int64), build)


@intrinsic
def positives(typing: Any, source: Any) -> Any:
    """A bit for each number above zero."""
    return _operation(types.int64, (source,), lambda it: it.positive_bits(0))


@intrinsic
def keep_where_positive(typing: Any, target: Any, source: Any, gate: Any) -> Any:
    """target = source where gate > 0, and 0 elsewhere."""

    def build(vectors: _Vectors) -> None:
        vectors.write(0, vectors.where_positive(vectors.read(2), vectors.read(1)))

    return _operation(types.none, (target, source, gate), build)


@intrinsic
def dot(typing: Any, left: Any, right: Any) -> Any:
    """The sum of the products of two vectors. It is of floats if the left one is."""
    result, element = (types.float32, REAL) if left.dtype == types.float32 else (types.int32, WHOLE)

    def build(vectors: _Vectors) -> Any:
        return vectors.sum(vectors.products(vectors.read(0, element), vectors.read(1, element)))

    return _operation(result, (left, right), build)


@intrinsic
def catch_up(typing: Any, seen: Any, current: Any) -> Any:
    """Make one line of bytes equal to another, and return a bit for each byte that differed."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        line = ir.VectorType(ir.IntType(8), LINE_BYTES).as_pointer()
        old, new = (
            builder.bitcast(make_array(kind)(context, builder, value).data, line)
            for kind, value in zip(signature.args, values, strict=True)
        )
        now = builder.load(new, align=1)
        differs = builder.icmp_unsigned("!=", builder.load(old, align=1), now)
        builder.store(now, old, align=1)
        return builder.bitcast(differs, ir.IntType(LINE_BYTES))

    return types.int64(seen, current), generate


@intrinsic
def fetch(typing: Any, target: Any, address: Any, size: Any) -> Any:
    """Copy so many bytes from an address to the start of a list."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start = make_array(target)(context, builder, values[0]).data
        cgutils.raw_memcpy(builder, start, builder.inttoptr(values[1], start.type), values[2], 1)

    return types.none(target, types.int64, types.int64), generate


@intrinsic
def address_of_record(typing: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), generate


@intrinsic
def word_at(typing: Any, address: Any) -> Any:
    """The eight bytes at an address."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.inttoptr(values[0], ir.IntType(64).as_pointer()), align=1)

    return types.int64(types.int64), generate


def record_at(kind: type) -> Any:
    """A compiled function that gives the record of this kind at an address."""
    record = record_type(kind)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(record))

    return intrinsic(lambda typing, address: (record(types.int64), generate))
