"""Teaching numba the plain functions that an entry point calls."""

import dis
import os
import uuid
from types import CodeType, FunctionType
from typing import Any

from numba import types
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typed_passes import PreLowerStripPhis
from numba.core.untyped_passes import InlineClosureLikes, MakeFunctionToJitFunction

from sim.engine import actions, native
from sim.engine.doubts import Findings, Reading, refusal
from sim.engine.kernel import is_built_in
from sim.engine.linking import HelperLibrary, library_for
from sim.engine.reach import Reach

# For a built-in kernel with no inner function.
NEEDLESS_PASSES = (InlineClosureLikes, MakeFunctionToJitFunction)

_taught: dict[Any, tuple[str, "Helper"]] = {}


def checks_all_bounds() -> bool:
    return os.environ.get("EVENHAND_BOUNDSCHECK", "0") not in ("", "0")


def widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    is_small = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if is_small else kind


def renamed(function: Any, tag: str) -> Any:
    """A copy with its own symbol, for machine code from many processes is linked by name."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__qualname__, twin.__kwdefaults__ = f"{function.__name__}_{tag}", function.__kwdefaults__
    return twin


@register_pass(mutates_CFG=False, analysis_only=True)
class _FindDoubts(AnalysisPass):
    _name = "find_doubts"

    def __init__(self) -> None:
        AnalysisPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        state.metadata["findings"] = Reading(state.func_ir, state.typemap).findings()
        return False


class _Pipeline(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = library_for(self.state, HelperLibrary)
        (passes,) = super().define_pipelines()
        function = self.state.func_id.func
        if not is_built_in(function):
            passes.add_pass_after(_FindDoubts, PreLowerStripPhis)
        elif CodeType not in map(type, function.__code__.co_consts):
            passes.passes = [step for step in passes.passes if step[0] not in NEEDLESS_PASSES]
        passes.finalize()
        return [passes]


class Helper(CPUDispatcher):
    """A function that only compiled code calls, and so has no machine code of its own."""

    def __init__(self, plain: Any) -> None:
        function = native.TWINS.get(plain, plain)
        ours = is_built_in(function)
        options = {
            "nopython": True,
            "no_cpython_wrapper": True,
            "no_cfunc_wrapper": True,
            "forceinline": getattr(function, "kernel_inline", True),
            "boundscheck": not ours or checks_all_bounds(),
            "error_model": "numpy" if ours else "python",
            # Without numba's runtime a kernel counts no references, and cannot make a list.
            "_nrt": not ours or plain is actions.listed,
        }
        function = renamed(function, uuid.uuid4().hex[:12])
        super().__init__(function, targetoptions=options, pipeline_class=_Pipeline)
        self._compiler._customize_flags = _without_machine_code
        self.plain, self.findings = plain, Findings()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Take every whole number as an int64, and so compile once whatever the callers pass."""
        keywords = {name: widened(kind) for name, kind in dict(kws).items()}
        try:
            return super().get_call_template(tuple(map(widened, args)), keywords)
        except KeyError as error:  # all that numba says of a misspelt field
            code = self.py_func.__code__
            for step in dis.get_instructions(code):
                if step.opname.endswith("_ATTR") and step.argval == error.args[0]:
                    line = step.positions and step.positions.lineno
                    raise refusal(f'there is no field "{step.argval}".', code, line) from None
            raise

    def add_overload(self, compiled: Any) -> None:
        self.findings.add(compiled.metadata.get("findings", Findings()))
        if hasattr(self.plain, "is_rare"):
            function = compiled.library.get_function(compiled.fndesc.llvm_func_name)
            function.add_function_attribute("cold")
            function.add_function_attribute("noinline")
        compiled.library.finalize()
        # numba knows each form of a function by its entry point, so any unique object serves.
        compiled = compiled._replace(entry_point=compiled.fndesc)
        self.targetctx.insert_user_function(compiled.fndesc, compiled.fndesc, [compiled.library])
        self.overloads[tuple(compiled.signature.args)] = compiled


def _without_machine_code(flags: Any) -> Any:
    flags.no_compile = True
    return flags


def teach_numba(plain: Any) -> Helper:
    """Have compiled code that calls this plain function call its compiled form, as it is today."""
    digest, typing = Reach(plain).digest, cpu_target.typing_context
    if plain in _taught and _taught[plain][0] != digest:  # a constant has been changed since
        typing._remove_global(plain)
        del _taught[plain]
    if plain not in _taught:
        _taught[plain] = digest, Helper(plain)
        typing.insert_global(plain, types.Dispatcher(_taught[plain][1]))
    return _taught[plain][1]
