"""Everything that a function can reach: its helpers, and a hash of them and of their constants.

numba notices an edit only in the file of the function that it caches. This hash notices one
anywhere, and ignores edits that cannot change what the function does.
"""

import hashlib
import sys
from enum import Enum, EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.engine.kernel import MARKS, is_built_in

KNOWN_TO_NUMBA = {"numpy", "numba", "scipy", "llvmlite", *sys.stdlib_module_names}


def _is_library(module_name: str | None) -> bool:
    return (module_name or "").partition(".")[0] in KNOWN_TO_NUMBA


def _is_foreign(value: Any) -> bool:
    """Whether it is a function in machine code, from elsewhere than numpy and its kin."""
    if isinstance(value, np.ufunc):
        return getattr(np, value.__name__, None) is not value
    return type(value).__module__.partition(".")[0] in ("ctypes", "_cffi_backend")


def _names_in(code: CodeType) -> list[str]:
    inner = [name for item in code.co_consts if type(item) is CodeType for name in _names_in(item)]
    return [*code.co_names, *inner]


def _without_docstring(code: CodeType, docstring: str | None) -> CodeType:
    return code.replace(co_consts=tuple(None if it is docstring else it for it in code.co_consts))


class Reach:
    """`is_complete` is False if it reaches machine code that cannot be looked into."""

    def __init__(self, function: Any) -> None:
        self.is_complete = True
        self.functions: dict[FunctionType, int] = {}
        self._hash = hashlib.sha256()
        self._visit(function, [])

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    def _note(self, *facts: object) -> None:
        self._hash.update(repr(facts).encode())

    def _visit(self, value: Any, names: list[str]) -> None:
        if isinstance(value, ModuleType):
            self._visit_module(value, names)
        elif type(value).__module__.startswith("numba.") and callable(value):
            self._visit_numbas(value, names)
        elif isinstance(value, FunctionType) and not _is_library(value.__module__):
            self._visit_function(value)
        elif isinstance(value, CodeType):
            self._note(value.co_code, value.co_names, value.co_varnames, value.co_exceptiontable)
            self._visit(value.co_consts, names)
        elif isinstance(value, tuple):
            self._note(len(value), getattr(value, "_fields", ()))
            for item in value:
                self._visit(item, names)
        elif isinstance(value, frozenset):
            self._note(sorted(map(repr, value)))
        elif isinstance(value, np.ndarray):
            self._note(value.dtype, value.shape, value.tobytes())
        elif isinstance(value, np.generic):  # printing may round it
            self._visit(np.asarray(value), names)
        elif isinstance(value, Enum):
            self._note(value.name)
            self._visit(type(value), names)
        elif isinstance(value, EnumType):
            members: Any = value.__members__  # with the aliases, which iterating leaves out
            self._visit(tuple((name, it.value) for name, it in members.items()), names)
        elif isinstance(value, type) and issubclass(value, tuple):
            self._note(getattr(value, "_fields", ()), getattr(value, "_field_defaults", ()))
        else:
            self._note(getattr(value, "__module__", ""), getattr(value, "__qualname__", value))
            self.is_complete &= not _is_foreign(value)

    def _visit_numbas(self, value: Any, names: list[str]) -> None:
        """Something that its author compiled with one of numba's own decorators."""
        dispatcher = getattr(value, "_dispatcher", value)  # as `vectorize` has
        if hasattr(dispatcher, "py_func") and not hasattr(value, "gufunc_builder"):
            # Given signatures convert the arguments. Others are only those called so far.
            is_fixed = getattr(value, "_frozen", False) or not getattr(value, "_can_compile", True)
            signatures = [it.signature for it in dispatcher.overloads.values() if is_fixed]
            self._note(dispatcher.targetoptions, dispatcher.locals, signatures)
            self._visit(dispatcher.py_func, names)
        elif hasattr(value, "_defn"):  # an intrinsic: Python that writes machine code
            source = Path(value._defn.__code__.co_filename)
            self.is_complete &= source.is_file()
            self._note(Reach(value._defn).digest, source.is_file() and source.read_bytes())
        elif type(value).__module__.startswith("numba.core.types"):
            self._note(value)
        else:
            self._note(id(value))
            self.is_complete = False

    def _visit_module(self, module: ModuleType, names: list[str]) -> None:
        self._note(module.__name__)
        if not _is_library(module.__name__):
            for name in names:
                if not name.startswith("__") and hasattr(module, name):
                    self._visit(getattr(module, name), [n for n in names if n != name])

    def _visit_function(self, function: FunctionType) -> None:
        twin = getattr(function, "twin", None)
        if twin and not twin.__module__.startswith("sim.engine."):  # those are in every key
            self._visit(twin, [])
        if function in self.functions or hasattr(function, "has_native_twin"):
            self._note(self.functions.get(function, function.__qualname__))
            return
        self.functions[function] = len(self.functions)
        self._note(function.__module__, [vars(function).get(mark) for mark in MARKS])
        code, names = function.__code__, _names_in(function.__code__)
        if is_built_in(function):  # strategies that differ only in their defaults are compiled once
            code = _without_docstring(code, function.__doc__)
        else:  # its doubts are stored with their lines
            self._note(code.co_filename, code.co_firstlineno, code.co_linetable)
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        defaults = function.__defaults__, tuple((function.__kwdefaults__ or {}).items())
        self._visit((code, defaults, cells), names)
        for name in names:
            if name in function.__globals__:
                self._visit(function.__globals__[name], names)
