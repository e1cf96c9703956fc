"""Zones as lists in compiled code: `len`, `in`, truth, indexing and loops."""

import operator
from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.rewrites import Rewrite, register_rewrite
from numba.core.typing.templates import AbstractTemplate, infer
from numba.extending import lower_builtin, overload, type_callable
from numba.np.arrayobj import make_array, populate_array

from sim.engine import Legal
from sim.engine.records import dtype_of, fields_of
from sim.kit import secrets, zones

CARDS = types.Array(types.int64, 1, "C")
INLINED: dict[str, Any] = {"jit_options": {"_nrt": False, "forceinline": True}, "strict": False}


def _is_zone(kind: Any) -> bool:
    return isinstance(kind, types.Record) and kind.fields.keys() >= fields_of(zones.Holding).keys()


@overload(len, **INLINED)
def _length(zone: Any) -> Any:
    return (lambda zone: zone.count + 0) if _is_zone(zone) else None


@overload(bool, **INLINED)
def _truth(zone: Any) -> Any:
    return (lambda zone: zone.count > 0) if _is_zone(zone) else None


@overload(operator.not_, **INLINED)
def _is_empty(zone: Any) -> Any:
    return (lambda zone: zone.count == 0) if _is_zone(zone) else None


@overload(operator.contains, **INLINED)
def _contains(zone: Any, card: Any) -> Any:
    return zones.holds if _is_zone(zone) else None


@overload(operator.getitem, **INLINED)
def _card_at(zone: Any, index: Any) -> Any:
    return zones.card_at if _is_zone(zone) and isinstance(index, types.Integer) else None


class _ConstantIndex(AbstractTemplate):
    """numba would take `zone[0]` for the record's first field, so this is asked before it."""

    key = "static_getitem"

    def generic(self, args: Any, kws: Any) -> Any:
        zone, index = args
        if _is_zone(zone) and isinstance(index, int | types.IntegerLiteral):
            return self.context.resolve_function_type(operator.getitem, (zone, types.int64), {})
        return None


_typing = cpu_target.typing_context
_typing._functions["static_getitem"].insert(0, _ConstantIndex(_typing))


@register_rewrite("after-inference")
class _IndexAsAnyOther(Rewrite):
    def match(self, function: Any, block: Any, kinds: Any, calls: Any) -> bool:
        found = block.find_exprs("static_getitem")
        self.block, self.kinds, self.calls = block, kinds, calls
        self.found = [
            step
            for step in found
            if _is_zone(kinds[step.value.name]) and isinstance(step.index, int)
        ]
        return bool(self.found)

    def apply(self) -> Any:
        for step in self.found:
            step.op, step.index, step.fn = "getitem", step.index_var, operator.getitem
            del self.calls[step]
            given = self.kinds[step.value.name], types.int64
            self.calls[step] = _typing.resolve_function_type(operator.getitem, given, {})
        return self.block


@infer
class _Loop(AbstractTemplate):
    key = "getiter"

    def generic(self, args: Any, kws: Any) -> Any:
        return CARDS.iterator_type(*args) if _is_zone(args[0]) else None


def _looping_over(spell_out: Callable[..., int], most: int) -> Callable[..., Any]:
    """A loop goes through a copy on the stack, and so may move the very cards that it meets."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = context.get_value_type(types.int64)
        data = cgutils.alloca_once(builder, word, size=most)

        def first(length: Any) -> Any:
            cards = make_array(CARDS)(context, builder)
            populate_array(cards, data, [length], [word(8)], word(8), meminfo=None)
            return cards._getvalue()

        spelling, room = types.int64(*signature.args, CARDS), first(word(most))
        length = context.compile_internal(builder, spell_out, spelling, [*values, room])
        return context.get_function("getiter", CARDS.iterator_type(CARDS))(builder, [first(length)])

    return build


lower_builtin("getiter", types.Record)(_looping_over(zones.spell_out, zones.MOST_CARDS))
lower_builtin(zones.distinct, types.Record)(_looping_over(zones.spell_out_distinct, zones.KINDS))
type_callable(zones.distinct)(
    lambda _: lambda zone: CARDS.iterator_type if _is_zone(zone) else None
)


def _on_the_stack(plain: Callable[[], Any], kind: type) -> None:
    record = numba.from_dtype(dtype_of(kind))
    type_callable(plain)(lambda context: lambda: record)

    @lower_builtin(plain)
    def allocate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = cgutils.alloca_once(builder, context.get_data_type(record))
        place.align = 8
        return place


_on_the_stack(secrets.new_sight, zones.Sight)
_on_the_stack(secrets.new_legal, Legal)
