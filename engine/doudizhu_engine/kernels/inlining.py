"""Numba's `register_jitable`, without the work that it does more than once.

That builds machine code for each function on its own, and again for each set of options among its
callers. Here a function is typed once, and only the kernels that call it are optimized and built.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numba
from numba import types
from numba.core import codegen, compiler
from numba.core.typing import templates


class _Unbuilt(codegen.JITCodeLibrary):  # type: ignore[misc]
    codegen = SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to hold one

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Unbuilt(target.codegen(), "inner"), *rest)


def register(function: Callable[..., Any], **options: bool | str) -> None:
    """Let kernels call `function`, compiled with these options."""
    compiled = numba.njit(pipeline_class=_Compiler, no_cpython_wrapper=True, **options)(function)

    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, keywords: Any) -> Any:
            return types.Dispatcher(compiled).get_call_type(self.context, args, keywords)

        def get_impl_key(self, signature: Any) -> Any:
            return types.Dispatcher(compiled).get_overload(signature)

    templates.infer_global(function, types.Function(Template))
