"""Reading a user's typed function for lines that may do otherwise compiled than in plain Python.

In plain Python a list or a record is an object, which `=` shares and a slice copies. In compiled
code it is a place in memory, which `=` copies into and a slice shares. Whether that changes a game
can hang on a rare move, so no trial can show that it does not. Code with a doubt plays plainly.
"""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from numba import types
from numba.core import ir
from numba.core.errors import TypingError

from sim.engine.kernel import is_built_in
from sim.engine.records import clear, copy
from sim.engine.streams import shuffle
from sim.engine.variables import Variables, held_by, inside, is_object, item

STORES = (ir.SetAttr, ir.SetItem, ir.StaticSetItem)
TRUTH_TYPES = {types.boolean, types.uint8}  # a list of bools is stored as bytes

ASSIGNED = (
    "`=` shares a list or a record in plain Python, and would copy it in compiled code. "
    "Use evenhand.copy(target, source); to swap two, copy through a spare field."
)
SLICED = (
    "a slice is a copy in plain Python and would not be in compiled code, and this one is in use "
    "while a list is changed. Use the whole list, with indexes."
)
HELD = (
    "this moves or replaces lists or records while a variable still holds one of their kind. "
    "Look that one up again after this line."
)
WHOLE_LISTS = "this would work on each item in compiled code, and not on the list. Write a loop."
SIZES = "these lists differ in size. Copy the items one at a time."
TRUTHS = "compiled code counts otherwise with True and False. Use int() on them, or `not`."
NARROWED = "compiled code would keep only True or False of this number. Compare it, or use an int."
POWER = "a negative power of a whole number would be 0 in compiled code. Use a float, or <<."
FRACTION = "it stores a fraction in an int. Declare a float, or round with int()."


class Doubt(NamedTuple):
    file: str
    line: int
    cause: str


@dataclass
class Findings:
    """A function's doubts, and what its callers must know of it."""

    doubts: set[Doubt] = field(default_factory=set)
    moved: set[Any] = field(default_factory=set)  # kinds of which plain Python moves the objects
    written: set[Any] = field(default_factory=set)  # the item types of the lists that it changes

    def add(self, other: "Findings") -> None:
        self.doubts |= other.doubts
        self.moved |= other.moved
        self.written |= other.written


def refusal(cause: str, code: CodeType, line: int | None) -> Exception:
    return TypingError(f'{cause}\nFile "{code.co_filename}", line {line}')


class Reading(Variables):
    """Each `_of` method gives the doubts about one kind of statement."""

    def findings(self) -> Findings:
        found = Findings()
        for step, later in self.steps():
            effects = self._effects(step)
            found.add(effects)
            for cause in self._of_step(step, effects, later):
                found.doubts.add(Doubt(self.code.co_filename, step.loc.line, cause))
        return found

    def _arguments(self, call: Any) -> dict[str, Any]:
        code = self.helper(call).plain.__code__
        return dict(zip(code.co_varnames, call.args, strict=False)) | dict(call.kws)

    def _effects(self, step: Any) -> Findings:
        value = step.value if isinstance(step, ir.Assign) else None
        if isinstance(step, STORES) and self.is_list(step.target):
            return Findings(written={self.kind(step.target).dtype})
        if not isinstance(value, ir.Expr):
            return Findings()
        if value.op == "getattr" and value.attr == "sort" and self.is_list(value.value):
            return Findings(written={self.kind(value.value).dtype})
        if value.op != "call" or not (helper := self.helper(value)):
            return Findings()
        if helper.plain not in (shuffle, copy, clear):
            return helper.findings
        kind = self.kind(self._arguments(value)["items" if helper.plain is shuffle else "target"])
        lists = [it for it in (kind, *inside(kind)) if isinstance(it, types.Array)]
        return Findings(moved={*inside(kind)}, written={it.dtype for it in lists})

    def _of_step(self, step: Any, effects: Findings, later: set[str]) -> Iterator[str]:
        if isinstance(step, STORES):
            yield from self._of_store(step)
        elif isinstance(step, ir.Assign) and isinstance(step.value, ir.Expr):
            yield from self._of_expression(step.value)
        elif isinstance(step, ir.Return) and step.value.name in self.slices:
            yield SLICED
        if effects.moved & self._held_by(later):
            yield HELD
        slices = self._held_by((later | self._open_to_change(step)) & self.slices)
        if effects.written & {getattr(kind, "dtype", None) for kind in slices}:
            yield SLICED

    def _held_by(self, names: set[str]) -> set[Any]:
        return {kind for name in names for kind in held_by(self.typemap[name])}

    def _open_to_change(self, step: Any) -> set[str]:
        if isinstance(step, STORES):
            return {step.target.name}
        value: Any = getattr(step, "value", None)
        if getattr(value, "op", "") == "call" and getattr(self.helper(value), "plain", 0) is copy:
            return {self._arguments(value)["target"].name}
        return {variable.name for variable in step.list_vars()}

    def _of_store(self, store: Any) -> Iterator[str]:
        target, given = self.kind(store.target), self.kind(store.value)
        if isinstance(store, ir.SetAttr) and isinstance(target, types.Record):
            place = target.typeof(store.attr)
        elif not isinstance(store, ir.SetAttr) and self.is_list(store.target):
            is_cell = isinstance(self.kind(store.value), types.Number | types.Boolean)
            place = target.dtype if is_cell else item(target)
            given = getattr(given, "dtype", given)
        elif isinstance(target, types.List) and not is_object(target.dtype):
            place = target.dtype
        else:
            return
        if is_object(place):
            yield ASSIGNED
        elif isinstance(given, types.Float) and isinstance(place, types.Integer):
            raise refusal(FRACTION, self.code, store.loc.line)
        elif place in TRUTH_TYPES and self.constants.get(store.value.name) not in (0, 1):
            yield from [] if types.unliteral(given) in TRUTH_TYPES else [NARROWED]

    def _of_expression(self, value: Any) -> Iterator[str]:
        if value.op in ("binop", "inplace_binop", "unary"):
            yield from self._of_operator(value)
        elif value.op == "call" and (helper := self.helper(value)):
            yield from self._of_call(helper.plain, self._arguments(value), value.loc.line)
        elif value.op == "call" and getattr(self.kind(value.func), "typing_key", 0) is bool:
            yield from (WHOLE_LISTS for given in value.args if self.is_list(given))

    def _of_operator(self, value: Any) -> Iterator[str]:
        operation, operands = value.fn, value.list_vars()
        if value.op == "inplace_binop":
            operation = value.immutable_fn
        kinds = {types.unliteral(self.kind(operand)) for operand in operands}
        if operation in (operator.is_, operator.is_not) and types.none in kinds:
            return
        if any(map(self.is_list, operands)):
            with_array = any(operand.name in self.arrays for operand in operands)
            if operation is not operator.contains and not with_array:
                yield WHOLE_LISTS
        elif operation is operator.invert and kinds <= TRUTH_TYPES:
            yield TRUTHS
        elif operation in (operator.sub, operator.neg) and kinds <= TRUTH_TYPES:
            yield from [TRUTHS] if types.uint8 in kinds else []
        elif operation is operator.pow and all(isinstance(it, types.Integer) for it in kinds):
            yield from [POWER] if self.constants.get(value.rhs.name, 0) < 0 else []

    def _of_call(self, plain: Any, arguments: dict[str, Any], line: int) -> Iterator[str]:
        kinds = {name: self.kind(given) for name, given in arguments.items()}
        if plain is copy and all(isinstance(it, types.NestedArray) for it in kinds.values()):
            yield from [SIZES] if kinds["target"].shape != kinds["source"].shape else []
        for name, kind in kinds.items() if is_built_in(plain) else ():
            if plain.__annotations__.get(name) is int and isinstance(kind, types.Float):
                cause = f"`{plain.__name__}` needs a whole number as `{name}`. Round it with int()."
                raise refusal(cause, self.code, line)
