"""Compiling an entry point with all the kernels that it reaches, and keeping the result on disk."""

import functools
import gc
import hashlib
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba import types
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaExperimentalFeatureWarning
from numba.core.registry import cpu_target
from numba.core.sigutils import normalize_signature

from sim.engine import cache, doubts, helpers, linking, native, streams, variables
from sim.engine.helpers import checks_all_bounds, renamed, teach_numba, widened
from sim.engine.reach import Reach
from sim.engine.records import dtype_of
from sim.engine.unsupported import refuse_unsupported
from sim.kit import native as kit_native
from sim.kit import zones

before_compiling: list[Callable[[], None]] = []  # told when a wait is coming

_lock = threading.RLock()
_entries: dict[str, Any] = {}

# numba spells out a record, with all that is in it, for each overload that it tries and rejects.
types.Record.__repr__ = functools.cache(types.Record.__repr__)


def record_type(kind: type) -> Any:
    return numba.from_dtype(dtype_of(kind))


def array_type(kind: type) -> Any:
    return record_type(kind)[::1]


@functools.cache
def _toolchain() -> bytes:
    """All but the function itself that decides what machine code it becomes."""
    modules = [sys.modules[__name__], doubts, helpers, linking, native, streams, variables]
    modules += [kit_native, zones]
    versions = [library.__version__ for library in (numba, llvmlite, np)]
    processor = cpu_target.target_context.codegen().magic_tuple()
    facts = repr((sys.version, versions, processor, numba.config.BOUNDSCHECK)).encode()
    return facts + b"".join(Path(str(module.__file__)).read_bytes() for module in modules)


class _Pipeline(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = linking.library_for(self.state, linking.EntryLibrary)
        return super().define_pipelines()


def compile_entry(function: Any, signature: Any, *, releases_gil: bool = True) -> Any:
    """`function` as machine code that Python can call. It must not be a closure.

    Its `doubts` are the users' lines that may do otherwise than they do in plain Python.
    """
    reach = Reach(function)
    facts = f"{reach.digest} {signature} {releases_gil} {checks_all_bounds()}".encode()
    key = hashlib.sha256(facts + _toolchain()).hexdigest()[:20]
    with _lock, global_compiler_lock:
        if key not in _entries:
            options = {"nogil": releases_gil, "no_cfunc_wrapper": True, "pipeline_class": _Pipeline}
            entry = numba.njit(**options)(renamed(function, key))
            compiled, entry.doubts = _load(key) or _compile(entry, signature, reach, key)
            entry.add_overload(compiled)
            entry.disable_compile()
            _entries[key] = entry
    return _entries[key]


def _load(key: str) -> Any:
    if not (stored := cache.load(key)):
        return None
    context = cpu_target.target_context
    context.refresh()
    compiled = CompileResult._rebuild(context, *stored[0])
    context.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
    return compiled, stored[1]


def _compile(entry: Any, signature: Any, reach: Reach, key: str) -> Any:
    refuse_unsupported(reach.functions)
    for announce in before_compiling:
        announce()
    with _undisturbed():
        taught = [teach_numba(plain) for plain in [*native.TWINS, *list(reach.functions)[1:]]]
        compiled = _compile_as(entry, signature, reach)
    for environment in compiled._find_referenced_environments():  # `print` needs its helper's
        compiled.codegen.set_env(environment.env_name, environment)
    found = sorted({doubt for helper in taught for doubt in helper.findings.doubts})
    has_addresses = compiled.library.has_dynamic_globals or compiled.library.has_circle
    if reach.is_complete and not has_addresses and all(it.can_cache for it in compiled.lifted):
        cache.save(key, (compiled._reduce(), found))
    return compiled, found


def _compile_as(entry: Any, signature: Any, reach: Reach) -> Any:
    arguments, returns = normalize_signature(signature)
    if returns != types.int64:
        return entry._compiler.compile(arguments, returns)
    # Told the type, numba would silently cut a float down to a whole number.
    compiled = entry._compiler.compile(arguments, None)
    found = compiled.signature.return_type
    if widened(found) not in (types.int64, types.uint64, types.boolean):
        code = list(reach.functions)[:2][-1].__code__
        cause = f"it must always return a whole number, and may return {found}."
        raise doubts.refusal(cause, code, code.co_firstlineno + 1)
    return compiled if found == returns else entry._compiler.compile(arguments, returns)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Pause the garbage collector, which would search numba's objects over and over."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with warnings.catch_warnings():  # such as of passing a record for one that it extends
            warnings.simplefilter("ignore", NumbaExperimentalFeatureWarning)
            yield
    finally:
        if was_collecting:
            if not gc.get_freeze_count():  # count them all as old, or it would start at once
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def address_of(entry: Any) -> int:
    (compiled,) = entry.overloads.values()
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
