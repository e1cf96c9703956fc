"""Everything that a function can reach: its helpers, and a hash of them and of their constants.

numba notices an edit only in the file of the function that it caches. This hash notices one
anywhere, and ignores edits that cannot change what the function does.
"""

import hashlib
import sys
from enum import EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.engine.kernel import is_kernel

KNOWN_TO_NUMBA = {"numpy", "numba", "scipy", "llvmlite", *sys.stdlib_module_names}


def _is_library(module_name: str | None) -> bool:
    return (module_name or "").partition(".")[0] in KNOWN_TO_NUMBA


def _names_in(code: CodeType) -> list[str]:
    inner = [name for item in code.co_consts if type(item) is CodeType for name in _names_in(item)]
    return [*code.co_names, *inner]


class Reach:
    def __init__(self, function: Any) -> None:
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
        elif hasattr(value, "py_func"):  # already a numba function
            self._visit(value.py_func, names)
        elif isinstance(value, FunctionType) and not _is_library(value.__module__):
            self._visit_function(value)
        elif isinstance(value, CodeType):
            self._note(value.co_code, value.co_names, value.co_varnames)
            self._visit(value.co_consts, names)
        elif isinstance(value, tuple):
            self._note(len(value), getattr(value, "_fields", ()))
            for item in value:
                self._visit(item, names)
        elif isinstance(value, frozenset):
            self._note(sorted(map(repr, value)))
        elif isinstance(value, np.ndarray):
            self._note(value.dtype, value.shape, value.tobytes())
        elif isinstance(value, EnumType):
            self._note(list(value))
        else:
            self._note(getattr(value, "__qualname__", value))

    def _visit_module(self, module: ModuleType, names: list[str]) -> None:
        self._note(module.__name__)
        if not _is_library(module.__name__):
            for name in names:
                if not name.startswith("__") and hasattr(module, name):
                    self._visit(getattr(module, name), [n for n in names if n != name])

    def _visit_function(self, function: FunctionType) -> None:
        if function in self.functions or hasattr(function, "has_native_twin"):
            self._note(self.functions.get(function, function.__qualname__))
            return
        self.functions[function] = len(self.functions)
        self._note(function.__module__, is_kernel(function) and vars(function)["kernel_inline"])
        names = _names_in(function.__code__)
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        self._visit((function.__code__, function.__defaults__, cells), names)
        for name in names:
            if name in function.__globals__:
                self._visit(function.__globals__[name], names)
