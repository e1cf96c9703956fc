"""What numba never compiles. It stops at the first such thing, so all are looked for beforehand."""

import dis
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any

from sim.engine.kernel import is_built_in
from sim.engine.records import Record
from sim.errors import InputError
from sim.user_code import quote_line

LOOP = "Write it as a `for` loop."
FUNCTIONS = {"any": LOOP, "all": LOOP}


def refuse_unsupported(functions: Iterable[Any]) -> None:
    found: dict[tuple[str, int], str] = {}
    for function in functions:
        if not is_built_in(function):
            for line, cause in _unsupported(function.__code__, function.__globals__):
                found.setdefault((function.__code__.co_filename, line), cause)
    if found:
        raise InputError(
            *(f"{quote_line(*at)}\nThis does not compile: {found[at]}" for at in sorted(found)),
            "Without @evenhand.kernel it runs as plain Python, where anything goes.",
        )


def _unsupported(code: CodeType, names: dict[str, Any]) -> Iterator[tuple[int, str]]:
    value = None
    for step in dis.get_instructions(code):
        line = (step.positions and step.positions.lineno) or code.co_firstlineno
        if step.opname == "LOAD_GLOBAL":
            value = names.get(step.argval)
            if step.argval in FUNCTIONS and step.argval not in names:
                yield line, f"compiled code has no `{step.argval}`. {FUNCTIONS[step.argval]}"
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            value = getattr(value, step.argval, None) if isinstance(value, type(dis)) else None
        else:
            value = step.argval if step.opname == "LOAD_CONST" else None
        if isinstance(value, type) and issubclass(value, Record):
            mend = "Make it a field of the state, or of the strategy's memory."
            yield line, f"compiled code cannot make a new {value.__name__}. {mend}"
        elif isinstance(value, CodeType):
            if value.co_name == "<genexpr>":
                yield line, f"compiled code has no `(... for ...)`. Put it in [ ]. Or: {LOOP}"
            yield from _unsupported(value, names)
