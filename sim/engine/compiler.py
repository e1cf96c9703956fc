"""Compiling an entry point with all the kernels that it reaches, and keeping the result on disk."""

import dis
import functools
import hashlib
import os
import tempfile
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
from numba import types
from numba.core import ir
from numba.core.errors import NumbaExperimentalFeatureWarning, TypingError
from numba.core.registry import CPUDispatcher, cpu_target

from sim.engine import actions, native, streams
from sim.engine.reach import Reach
from sim.engine.records import dtype_of

OUR_PACKAGES = ("sim.", "strategies.")
before_compiling: list[Callable[[], None]] = []  # told when a wait is coming

_lock = threading.RLock()
_entries: dict[str, Any] = {}


def record_type(kind: type) -> Any:
    return numba.from_dtype(dtype_of(kind))


def array_type(kind: type) -> Any:
    return record_type(kind)[::1]


def _checks_all_bounds() -> bool:
    return os.environ.get("EVENHAND_BOUNDSCHECK", "0") not in ("", "0")


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    is_small = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if is_small else kind


class _Helper(CPUDispatcher):
    """Takes every whole number as an int64, and so compiles once whatever its callers pass."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        keywords = {name: _widened(kind) for name, kind in dict(kws).items()}
        try:
            return super().get_call_template(tuple(map(_widened, args)), keywords)
        except KeyError as error:  # all that numba says of a misspelt field
            code = self.py_func.__code__
            for step in dis.get_instructions(code):
                if step.opname.endswith("_ATTR") and step.argval == error.args[0]:
                    line = step.positions and step.positions.lineno
                    raise _refusal(f'there is no field "{step.argval}".', code, line) from None
            raise

    def compile(self, signature: Any) -> Any:
        entry_point = super().compile(signature)
        if not self.py_func.__module__.startswith(OUR_PACKAGES):
            for compiled in self.overloads.values():
                for line in _lines_that_truncate(compiled.type_annotation):
                    cause = "it stores a fraction in an int. Declare a float, or round with int()."
                    raise _refusal(cause, self.py_func.__code__, line)
        return entry_point


def _lines_that_truncate(typed: Any) -> Iterator[int]:
    """numba would silently cut the fraction off, where plain Python keeps it."""
    for step in (step for block in typed.blocks.values() for step in block.body):
        if isinstance(step, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            target = typed.typemap[step.target.name]
            is_field = isinstance(step, ir.SetAttr) and isinstance(target, types.Record)
            kind = target.typeof(step.attr) if is_field else getattr(target, "dtype", None)
            is_fraction = isinstance(typed.typemap[step.value.name], types.Float)
            if is_fraction and isinstance(kind, types.Integer):
                yield step.loc.line


def _refusal(cause: str, code: CodeType, line: int | None) -> Exception:
    return TypingError(f'{cause}\nFile "{code.co_filename}", line {line}')


def _renamed(function: Any, tag: str) -> Any:
    """A copy with its own symbol, for machine code from many processes is linked by name."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__qualname__ = f"{function.__name__}_{tag}"
    return twin


@functools.cache
def _teach_numba(plain: Any) -> Any:
    """Have compiled code that calls this plain function call its compiled form."""
    function = native.TWINS.get(plain, plain)
    ours = function.__module__.startswith(OUR_PACKAGES)
    options = {
        "nopython": True,
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "forceinline": getattr(function, "kernel_inline", True),
        "boundscheck": not ours or _checks_all_bounds(),
        "error_model": "numpy" if ours else "python",
        # Without numba's runtime a kernel counts no references, and cannot make or return a list.
        "_nrt": not ours or plain is actions.listed,
    }
    helper = _Helper(_renamed(function, uuid.uuid4().hex[:12]), targetoptions=options)
    cpu_target.typing_context.insert_global(plain, types.Dispatcher(helper))
    return helper


def cache_folder() -> Path | None:
    """Where machine code is kept, or None if nowhere can be written."""
    import platformdirs

    folder = Path(os.environ.get("EVENHAND_CACHE_DIR") or platformdirs.user_cache_dir("evenhand"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


@functools.cache
def _toolchain() -> bytes:
    sources = (__file__, native.__file__, streams.__file__)
    return numba.__version__.encode() + b"".join(Path(file).read_bytes() for file in sources)


def _enable_cache(dispatcher: Any, key: str) -> None:
    if root := cache_folder():
        # numba reads this setting once, when a function's cache is made.
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(root / key)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = before


def compile_entry(function: Any, signature: Any, *, releases_gil: bool = True) -> Any:
    """`function` as machine code that Python can call. It must not be a closure."""
    reach = Reach(function)
    facts = f"{reach.digest} {signature} {_checks_all_bounds()}".encode()
    key = hashlib.sha256(facts + _toolchain()).hexdigest()[:20]
    with _lock:
        if key not in _entries:
            entry = numba.njit(nogil=releases_gil, no_cfunc_wrapper=True)(_renamed(function, key))
            _enable_cache(entry, key)
            compile_afresh = entry._compiler.compile

            def on_cache_miss(arguments: Any, returns: Any) -> Any:
                for announce in before_compiling:
                    announce()
                for helper in [*native.TWINS, *list(reach.functions)[1:]]:
                    _teach_numba(helper)
                if returns != types.int64:
                    return compile_afresh(arguments, returns)
                # Told the type, numba would silently cut a float down to a whole number.
                compiled = compile_afresh(arguments, None)
                found = compiled.signature.return_type
                if _widened(found) not in (types.int64, types.uint64, types.boolean):
                    code = list(reach.functions)[:2][-1].__code__
                    cause = f"it must always return a whole number, and may return {found}."
                    raise _refusal(cause, code, code.co_firstlineno + 1)
                return compiled if found == returns else compile_afresh(arguments, returns)

            entry._compiler.compile = on_cache_miss
            with warnings.catch_warnings():  # such as of passing a record for one that it extends
                warnings.simplefilter("ignore", NumbaExperimentalFeatureWarning)
                entry.compile(signature)
            entry.disable_compile()
            _entries[key] = entry
    return _entries[key]


def address_of(entry: Any) -> int:
    (compiled,) = entry.overloads.values()
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
