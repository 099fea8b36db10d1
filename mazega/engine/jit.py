"""How mazega uses numba: inlined helpers, kernels cached on disk, and calls by address."""

import logging
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

from mazega.engine.cache import open_cache

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_TYPES: dict[Any, Any] = {}

compile_log = logging.getLogger("mazega.compile")
"""Gets one record before each kernel that has to be compiled, so that a front end can say so."""


def inline(function: F) -> F:
    """Mark a helper that kernels call. It is compiled into each of them."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def typeof(value: Any) -> Any:
    """Return numba's type for a value. Asking numba each time would cost as much as a short run."""
    if (shape := _shape(value)) not in _TYPES:
        _TYPES[shape] = numba.typeof(value)
    return _TYPES[shape]


def _shape(value: Any) -> Any:
    """Return something that differs wherever numba's type for the value does."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    if isinstance(value, tuple):
        return type(value), *map(_shape, value)
    return value.dtype if isinstance(value, np.generic) else type(value)


class Kernel(Generic[P, R]):
    """A function compiled on first use for its arguments' types, and cached on disk.

    It releases the GIL, checks no index and cannot allocate: callers validate and bring the arrays.
    A `foreign` kernel wraps a user's code, so it may allocate and is never cached.
    """

    def __init__(self, function: Callable[P, R], foreign: bool = False) -> None:
        self.function = function
        self.parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        self._foreign = foreign
        self._loaded: dict[tuple[int, ...], tuple[Any, int, Any]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.entry(*map(typeof, args))(*args, **kwargs)

    def entry(self, *types: Any) -> Callable[P, R]:
        """Return the function for these numba types. It skips type checks, so calls are cheap."""
        return cast(Callable[P, R], self._load(types, from_python=True)[0].entry_point)

    def address(self, *types: Any) -> int:
        """Return where the machine code for these numba types is, for `call`."""
        # A step's entry from Python is slow to compile and never used. Others share `entry`'s.
        result, address, _ = self._load(types, from_python=self.parameters[:1] != ("state",))
        if result.signature.return_type is not numba.none:
            raise TypeError(f"{self.function.__name__} is called by address: it must return None")
        return address

    def _load(self, types: tuple[Any, ...], from_python: bool) -> tuple[Any, int, Any]:
        key = (from_python, *map(id, types))  # numba interns its types, and hashes them slowly
        if key not in self._loaded:
            with global_compiler_lock:
                result = self._compile(types, from_python)
                address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
            self._loaded.setdefault(key, (result, address, types))  # the types must keep their ids
        return self._loaded[key]

    def _compile(self, types: tuple[Any, ...], from_python: bool) -> Any:
        options = _OPTIONS | {"_nrt": self._foreign, "no_cpython_wrapper": not from_python}
        dispatcher = numba.njit(nogil=True, **options)(self.function)
        cache = None if self._foreign else open_cache(self.function, (from_python, *types))
        if cache and (found := cache.load_overload(types, dispatcher.targetctx)):
            return found
        compile_log.info("compiling %s", self.function.__name__)
        dispatcher.compile(types)
        if cache:
            cache.save_overload(types, dispatcher.overloads[types])
        return dispatcher.overloads[types]


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function that Python or the run loop calls. See `Kernel`."""
    return Kernel(function)


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a function that emits LLVM instructions where numba has no spelling for them."""
    return cast(Callable[..., Any], intrinsic(typer))


@primitive
def call(typing: Any, address: Any, arguments: Any) -> Any:
    """In compiled code, call the kernel at `address` with a tuple of arguments.

    Unlike numba's function arguments this costs nothing on entry from Python, and lets a plain
    array hold any number of kernels. Exceptions pass through.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, types = context.call_conv, tuple(arguments)
        shape = convention.get_function_type(numba.none, types)
        function = builder.inttoptr(values[0], shape.as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, _ = convention.call_function(builder, function, numba.none, types, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return numba.none(address, arguments), emit


@primitive
def call_python(typing: Any, address: Any, first: Any, last: Any) -> Any:
    """In compiled code, take the GIL and call the Python function whose `id` is `address`.

    That costs a tenth of leaving the loop and entering it again. Exceptions pass through.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        arguments = [python.long_from_longlong(value) for value in values[1:]]
        function = builder.inttoptr(values[0], python.pyobj)
        result = python.call_function_objargs(function, arguments)
        for reference in (*arguments, result):
            python.decref(reference)  # which allows NULL
        python.gil_release(gil)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)
        return context.get_dummy_value()

    return numba.none(numba.int64, numba.int64, numba.int64), emit
