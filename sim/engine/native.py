"""The compiled twins of the few functions that cannot be written once for both Python and numba."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numba.np.arrayobj import make_array, populate_array

from sim.engine import actions, bits, loop, records, streams

ACTIONS = types.Array(types.int64, 1, "C", readonly=True)
WORD = ir.IntType(64)
GAMMA = np.uint64(streams.GAMMA)
TWINS: dict[Any, Any] = {}


def twin_of(plain: Callable[..., Any]) -> Callable[[Any], Any]:
    def register(compiled: Any) -> Any:
        TWINS[plain] = vars(plain)["twin"] = compiled
        return compiled

    return register


def _word_operation(build: Callable[..., Any], result: Any, arity: int = 1) -> Any:
    """An intrinsic on 64-bit words, from a function that builds its instructions."""

    def typed(typing: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return build(builder, *cgutils.unpack_tuple(builder, values[0]))

        return result(types.UniTuple(types.uint64, arity)), generate

    return intrinsic(typed)


def _build_scramble(builder: Any, word: Any) -> Any:
    for shift, multiplier in ((30, streams.FIRST_MULTIPLIER), (27, streams.SECOND_MULTIPLIER)):
        word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(multiplier))
    return builder.xor(word, builder.lshr(word, WORD(31)))


def _build_high_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.sext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), WORD)


_scramble = _word_operation(_build_scramble, types.uint64)
_high_product = _word_operation(_build_high_product, types.int64, arity=2)
_count_bits = _word_operation(lambda builder, word: builder.ctpop(word), types.int64)
_lowest_bit = _word_operation(
    lambda builder, word: builder.cttz(word, cgutils.false_bit), types.int64
)


@twin_of(streams.below)
def _below(stream: Any, limit: int) -> int:
    stream.position += GAMMA
    return _high_product((_scramble((stream.position,)), np.uint64(limit)))


@twin_of(streams.mix)
def _mix(key: int, value: int) -> Any:
    word = _scramble((np.uint64(key) + GAMMA * np.uint64(value + 1),))
    return np.int64(word >> np.uint64(1))


twin_of(bits.bit)(lambda index: 1 << index)
twin_of(bits.count_bits)(lambda word: _count_bits((np.uint64(word),)))
twin_of(bits.lowest_bit)(lambda word: _lowest_bit((np.uint64(word),)))
twin_of(bits.without_lowest_bit)(
    lambda word: np.int64(np.uint64(word) & (np.uint64(word) - np.uint64(1)))
)


def _memory(context: Any, builder: Any, kind: Any, value: Any) -> tuple[Any, Any]:
    """Where a record or a contiguous array starts, and how many bytes it has."""
    if isinstance(kind, types.Record):
        return builder.bitcast(value, cgutils.voidptr_t), WORD(kind.size)
    array = make_array(kind)(context, builder, value)
    item_size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    size = builder.mul(array.nitems, WORD(item_size))
    return builder.bitcast(array.data, cgutils.voidptr_t), size


def _is_flat(kind: Any) -> bool:
    return isinstance(kind, types.Record) or (isinstance(kind, types.Array) and kind.layout == "C")


@intrinsic
def _copy(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        to, room = _memory(context, builder, target, values[0])
        start, size = _memory(context, builder, source, values[1])
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", room, size)):
            context.call_conv.return_user_exc(builder, ValueError, ("copy needs equal sizes",))
        cgutils.raw_memcpy(builder, to, start, size, 1)

    alike = target == source or getattr(target, "dtype", 0) == getattr(source, "dtype", 1)
    writable = getattr(target, "mutable", True)
    fits = alike and writable and _is_flat(target) and _is_flat(source)
    return (types.none(target, source), generate) if fits else None


@intrinsic
def _clear(typing: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.memset(builder, *_memory(context, builder, target, values[0]), 0)

    return (types.none(target), generate) if _is_flat(target) else None


@intrinsic
def _clear_bytes(typing: Any, address: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.memset(builder, builder.inttoptr(values[0], cgutils.voidptr_t), values[1], 0)

    return types.none(types.int64, types.int64), generate


@intrinsic
def _exchange(typing: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        (left, size), (right, _) = (_memory(context, builder, one, value) for value in values)
        with cgutils.for_range(builder, size) as byte:
            here, there = builder.gep(left, [byte.index]), builder.gep(right, [byte.index])
            kept = builder.load(here)
            builder.store(builder.load(there), here)
            builder.store(kept, there)

    return (types.none(one, other), generate) if _is_flat(one) else None


def _swap(items: Any, one: int, other: int) -> None:
    """A name for the overload below."""


@overload(_swap, inline="always")
def _swap_by_kind(items, one, other):  # type: ignore[no-untyped-def]
    """A record or a row is a place in memory, so assigning would copy one over the other."""
    if isinstance(items, types.Array) and (items.ndim > 1 or _is_flat(items.dtype)):
        return lambda items, one, other: _exchange(items[one], items[other])

    def swap_values(items, one, other):  # type: ignore[no-untyped-def]
        items[one], items[other] = items[other], items[one]

    return swap_values


twin_of(streams.swap)(lambda items, one, other: _swap(items, one, other))
twin_of(records.copy)(lambda target, source: _copy(target, source))
twin_of(records.clear)(lambda target: _clear(target))


@intrinsic
def _first(typing: Any, items: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole = make_array(items)(context, builder, values[0])
        part = make_array(ACTIONS)(context, builder)
        size = whole.itemsize
        populate_array(part, whole.data, [values[1]], [size], size, meminfo=None)
        return part._getvalue()

    return ACTIONS(items, types.int64), generate


twin_of(actions.listed)(lambda legal: _first(legal.actions, legal.count))


@intrinsic
def _call(typing: Any, address: Any, arguments: Any) -> Any:
    """Call a compiled function by its address, passing on any exception.

    This is what numba's first-class functions do, without their need for one signature: each
    strategy has its own kinds of parameters and memory, and a record is passed as its address.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds, convention = tuple(arguments), context.call_conv
        pointer = convention.get_function_type(types.int64, kinds).as_pointer()
        function = builder.inttoptr(values[0], pointer)
        given = cgutils.unpack_tuple(builder, values[1])
        status, action = convention.call_function(builder, function, types.int64, kinds, given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return action

    return types.int64(types.int64, arguments), generate


@twin_of(loop.decide)
def _decide(bot: Any, seat: int, view: Any, legal: Any, rules: Any, rng: Any) -> int:
    memory = bot.memories + seat * bot.memory_size
    return _call(bot.address, (view, actions.listed(legal), rules, rng, bot.params, memory))


@twin_of(loop.forget)
def _forget(bot: Any, seat: int) -> None:
    _clear_bytes(bot.memories + seat * bot.memory_size, bot.memory_size)


@twin_of(loop.is_offered)
def _is_offered(legal: Any, action: int) -> bool:
    for index in range(legal.count):
        if legal.actions[index] == action:
            return True
    return False
