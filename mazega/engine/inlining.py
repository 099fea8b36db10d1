"""Compiling helpers only as far as the kernels that take them in need.

numba would optimise and assemble each helper by itself too, with all the helpers that it calls,
which is a quarter of a first launch.
"""

from collections.abc import Callable
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        state = self.state
        state.library = _Unfinished(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)
        key = [].clear  # numba knows a compiled function by a built-in one, which nothing calls
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)
