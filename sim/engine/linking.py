"""Optimising an entry point once, with all its helpers.

Left alone, numba optimises each helper together with all that it calls, and makes machine code of
it that nothing ever runs.
"""

from typing import Any

from llvmlite import binding as llvm
from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary, RuntimeLinker


class HelperLibrary(JITCodeLibrary):
    """Code that is only ever linked into its callers."""

    _shared_module: Any

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """This and all that it calls. Only the helpers that an entry calls itself are asked."""
        if self._shared_module is None:
            reached = [self]
            for helper in (it for it in reached if isinstance(it, HelperLibrary)):
                reached += [
                    it for it in dict.fromkeys(helper._linking_libraries) if it not in reached
                ]
            module = self._final_module.clone()
            # numba's own functions come last, for they are linked only if already called for.
            for library in sorted(reached[1:], key=lambda it: not isinstance(it, HelperLibrary)):
                is_helper = isinstance(library, HelperLibrary)
                code = library._final_module if is_helper else library._get_module_for_linking()
                module.link_in(code, preserve=True)
                self._reload_init.update(library._reload_init)
            for function in module.functions:
                if not function.is_declaration and function.linkage == Linkage.external:
                    function.linkage = Linkage.linkonce_odr
            self._shared_module = module
        return self._shared_module


class EntryLibrary(JITCodeLibrary):
    """An entry point with a private copy of each helper."""

    has_circle = False  # of helpers that call each other by name, which the cache would lose

    def _optimize_final_module(self) -> None:
        module = self._final_module
        variables = {variable.name for variable in module.global_variables}
        for function in module.functions:
            if function.linkage == Linkage.linkonce_odr:
                is_looked_up = RuntimeLinker.PREFIX + function.name in variables
                function.linkage = Linkage.weak_odr if is_looked_up else Linkage.internal
                self.has_circle |= is_looked_up
        # Inlined first, a helper is optimised once, and not again in each caller up the chain.
        flatten = llvm.create_new_module_pass_manager()
        flatten.add_sroa_pass()
        flatten.add_simplify_cfg_pass()
        flatten.add_instruction_combine_pass()
        flatten.add_always_inliner_pass()
        flatten.run(module, self._codegen._pass_builder())
        optimise, builder = self._codegen._module_pass_manager(opt=2)
        optimise.run(module, builder)


def library_for(state: Any, kind: type) -> Any:
    library = kind(state.targetctx.codegen(), state.func_id.func_qualname)
    library.enable_object_caching()
    return library
