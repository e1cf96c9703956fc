"""What the variables of a function hold, and for how long, once numba has typed them."""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import analysis, ir

ITEM_READS = ("getitem", "static_getitem")
# Expressions whose value is their operand, or a part of it.
PARTS = (*ITEM_READS, "getiter", "iternext", "pair_first", "exhaust_iter", "cast")


def is_object(kind: Any) -> bool:
    return isinstance(kind, types.Record | types.Array)


def item(kind: Any) -> Any:
    return kind.dtype if kind.ndim == 1 else types.Array(kind.dtype, kind.ndim - 1, "C")


def inside(kind: Any) -> Iterator[Any]:
    """The kinds of the lists and records within one, at any depth."""
    if isinstance(kind, types.Record):
        parts = [part for _, part in kind.members]
    else:
        parts = [item(kind)] if isinstance(kind, types.Array) else []
    for part in filter(is_object, parts):
        yield part
        yield from inside(part)


def held_by(kind: Any) -> Iterator[Any]:
    """The kinds of the lists and records that a variable refers to directly."""
    if is_object(kind):
        yield kind
    elif isinstance(kind, types.BaseTuple):
        yield from (held for part in kind for held in held_by(part))
    else:
        for name in ("array_type", "source_type", "source_types", "first_type", "type", "dtype"):
            if part := getattr(kind, name, None):
                yield from held_by(types.Tuple(part) if isinstance(part, tuple) else part)
                return


class Variables:
    """To numba a list field is an array. `arrays` are those that plain Python has as arrays too."""

    def __init__(self, function: Any, typemap: Any) -> None:
        self.blocks, self.code, self.typemap = function.blocks, function.func_id.code, typemap
        self.values = [
            (step.target.name, step.value)
            for block in self.blocks.values()
            for step in block.find_insts(ir.Assign)
        ]
        self.constants = {name: it.value for name, it in self.values if isinstance(it, ir.Const)}
        self.arrays = self._derived({name for name, it in self.values if self._is_array(name, it)})
        self.slices = self._derived({name for name, it in self.values if self._is_slice(it)})

    def kind(self, variable: Any) -> Any:
        return self.typemap[variable.name]

    def is_list(self, variable: Any) -> bool:
        return isinstance(self.kind(variable), types.Array) and variable.name not in self.arrays

    def _is_array(self, name: str, value: Any) -> bool:
        """Whether this makes a numpy array, which is one in plain Python too."""
        if not isinstance(self.typemap[name], types.Array):
            return False
        if not isinstance(value, ir.Expr):
            return isinstance(value, ir.Global | ir.FreeVar)
        if value.op == "getattr":
            return not isinstance(self.kind(value.value), types.Record)
        if value.op == "call":  # only a user's own function can hand back one of the game's lists
            return not (
                self.helper(value) and any(is_object(self.kind(it)) for it in value.list_vars())
            )
        return value.op in ("binop", "unary")

    def _is_slice(self, value: Any) -> bool:
        if not (isinstance(value, ir.Expr) and value.op in ITEM_READS):
            return False
        return self.is_list(value.value) and self._has_slice(value)

    def _has_slice(self, access: Any) -> bool:
        index = access.index if isinstance(access.index, ir.Var) else access.index_var
        return index is not None and isinstance(self.kind(index), types.SliceType)

    def _derived(self, names: set[str]) -> set[str]:
        """These variables, and those that hold them or their rows."""
        while True:
            more = {
                name
                for name, value in self.values
                if any(isinstance(it, types.Array) for it in held_by(self.typemap[name]))
                and names & {source.name for source in self._sources(name, value)}
            }
            if more <= names:
                return names
            names |= more

    def _sources(self, name: str, value: Any) -> list[Any]:
        if isinstance(value, ir.Var):
            return [value]
        if not isinstance(value, ir.Expr):
            return []
        wraps = not isinstance(self.typemap[name], types.Array)  # as enumerate or a tuple does
        return value.list_vars() if value.op in PARTS or wraps else []

    def steps(self) -> Iterator[tuple[Any, set[str]]]:
        """Each statement, with the earlier variables that are still used after it."""
        graph, uses = (
            analysis.compute_cfg_from_blocks(self.blocks),
            analysis.compute_use_defs(self.blocks),
        )
        live = analysis.compute_live_map(graph, self.blocks, uses.usemap, uses.defmap)
        for label, block in self.blocks.items():
            later = {name for following, _ in graph.successors(label) for name in live[following]}
            for step in reversed(block.body):
                made = {step.target.name} if isinstance(step, ir.Assign) else set()
                later -= made
                yield step, later
                later |= {variable.name for variable in step.list_vars()} - made

    def helper(self, call: Any) -> Any:
        helper = getattr(self.kind(call.func), "dispatcher", None)
        return helper if hasattr(helper, "plain") else None
