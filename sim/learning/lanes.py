"""Arithmetic on a whole vector at once, and reading memory by address, for compiled code only.

Written as loops these would leave it to the compiler whether to use the processor's vector
instructions, and they are nearly all of the learner's time.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import make_array

from sim.engine.compiler import record_type
from sim.learning import WIDTH

LINE_BYTES = 64
WHOLE, REAL = ir.IntType(32), ir.FloatType()


class _Vectors:
    """Builds the instructions of one operation, on its arguments by position."""

    zeros = ir.VectorType(REAL, WIDTH)(None)

    def __init__(self, context: Any, builder: Any, kinds: Any, values: Any) -> None:
        self.context, self.builder, self.kinds, self.values = context, builder, kinds, values

    def pointer(self, at: int) -> Any:
        array = make_array(self.kinds[at])(self.context, self.builder, self.values[at])
        return self.builder.bitcast(array.data, self._kind(at).as_pointer())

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
        one = self.builder.insert_element(self.zeros, number, WHOLE(0))
        return self.builder.shuffle_vector(one, one, ir.VectorType(WHOLE, WIDTH)(None))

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
def transform(typing: Any, target: Any, source: Any, matrix: Any) -> Any:
    """target = the sum of the matrix's rows, each times its number in source. All are floats."""

    def build(vectors: _Vectors) -> None:
        builder, rows, total = vectors.builder, vectors.pointer(2), vectors.zeros
        numbers = builder.bitcast(vectors.pointer(1), REAL.as_pointer())
        for lane in map(WHOLE, range(WIDTH)):
            row = builder.load(builder.gep(rows, [lane]), align=4)
            number = vectors.spread(builder.load(builder.gep(numbers, [lane])))
            total = builder.fadd(total, builder.fmul(row, number))
        vectors.write(0, total)

    return _operation(types.none, (target, source, matrix), build)


@intrinsic
def keep_where_positive(typing: Any, target: Any, source: Any, gate: Any) -> Any:
    """target = source where gate > 0, and 0 elsewhere."""

    def build(vectors: _Vectors) -> None:
        vectors.write(0, vectors.where_positive(vectors.read(2), vectors.read(1)))

    return _operation(types.none, (target, source, gate), build)


@intrinsic
def dot(typing: Any, left: Any, right: Any) -> Any:
    """The sum of the products of two vectors of whole numbers."""

    def build(vectors: _Vectors) -> Any:
        builder = vectors.builder
        products = builder.mul(vectors.read(0, WHOLE), vectors.read(1, WHOLE))
        kind, name = ir.FunctionType(WHOLE, [products.type]), f"llvm.vector.reduce.add.v{WIDTH}i32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])

    return _operation(types.int32, (left, right), build)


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
