"""Finding a misspelt field in a plain game's code, on a line that a rehearsal may never reach."""

import difflib
import dis
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType

from sim.engine.records import fields_of
from sim.engine.watch import Line, stray_field

LEAST_LIKENESS = 0.75  # one wrong letter in four
READS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_CONST")  # a constant may be for `getattr`


def misspelt_fields(state: type, view: type) -> dict[Line, str]:
    """Attributes that the state's file sets and never reads, named nearly as a field is."""
    module = state.__module__
    defined = list(vars(sys.modules[module]).values()) if module in sys.modules else []
    owners = dict([*_fields_within(view), *_fields_within(state)])
    steps = [
        (it.__code__.co_filename, step)
        for it in defined
        if isinstance(it, FunctionType) and it.__module__ == module
        for step in _steps(it.__code__)
    ]
    read = {step.argval for _, step in steps if step.opname in READS}
    declared = {name for it in defined if isinstance(it, type) for name in _names_of(it)}
    found = {}
    for file, step in steps:
        if step.opname == "STORE_ATTR" and step.argval not in {*read, *declared, *owners}:
            for near in difflib.get_close_matches(step.argval, owners, 1, LEAST_LIKENESS):
                line = (step.positions and step.positions.lineno) or 0
                found[file, line] = stray_field(owners[near].__name__, step.argval, [near])
    return found


def _fields_within(kind: type) -> Iterator[tuple[str, type]]:
    for name, field in fields_of(kind).items():
        yield name, kind
        if field.holds_records and field.dtype is not None:
            yield from _fields_within(field.element)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    for step in dis.get_instructions(code):
        yield from _steps(step.argval) if isinstance(step.argval, CodeType) else [step]


def _names_of(kind: type) -> Iterator[str]:
    """All that a class of the user's own may have as an attribute."""
    yield from getattr(kind, "__annotations__", ())
    for name, member in vars(kind).items():
        yield name
        yield from member.__code__.co_names if isinstance(member, FunctionType) else ()
