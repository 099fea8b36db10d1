"""How mazega uses numba: inlined helpers, kernels cached on disk, and calls by address."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, cast

import numba
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

from mazega.engine.cache import open_cache, sources
from mazega.engine.inlining import HelperCompiler
from mazega.engine.pins import typeof

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

compile_log = logging.getLogger("mazega.compile")
"""Gets one record before each kernel that has to be compiled, so that a front end can say so."""


def inline[F: Callable[..., Any]](function: F) -> F:
    """Mark a helper that kernels call. It is compiled into each of them."""
    mark = register_jitable(forceinline=True, pipeline_class=HelperCompiler, **_OPTIONS)
    return cast(F, mark(function))


class _Loaded(NamedTuple):
    entry: Callable[..., Any]
    address: int
    types: tuple[Any, ...]  # kept, so that their ids stay theirs


class Kernel[**P, R]:
    """A function compiled on first use for its arguments' types, and cached on disk.

    It releases the GIL, checks no index and cannot allocate: callers validate and bring the arrays.
    A `foreign` kernel wraps a user's code, so it may allocate and is never cached. With a
    `first_type`, the first argument is taken for that type, whatever is passed.
    """

    def __init__(
        self, function: Callable[P, R], foreign: bool = False, first_type: Any = None
    ) -> None:
        self.function, self.arity = function, function.__code__.co_argcount
        self._foreign, self._first_type = foreign, first_type
        # Read now, while the files are still the code that is running.
        self._sources = () if foreign else sources(Path(function.__code__.co_filename))
        self._loaded: dict[tuple[int, ...], _Loaded] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.entry(*map(typeof, args))(*args, **kwargs)

    def entry(self, *types: Any) -> Callable[P, R]:
        """Return the function for these numba types. It skips type checks, so calls are cheap."""
        return self._load(types).entry

    def address(self, *types: Any) -> int:
        """Return where the machine code for these numba types is, for `call`."""
        if not (address := self._load(types).address):
            raise TypeError(f"To be called by address, {self.function} must return None or an int")
        return address

    def _load(self, types: tuple[Any, ...]) -> _Loaded:
        if self._first_type is not None:
            types = self._first_type, *types[1:]
        key = tuple(map(id, types))  # numba interns its types, and hashes them slowly
        if key not in self._loaded:
            with global_compiler_lock, _interrupts_deferred():
                result = self._compile(types)
                address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
                plain = result.signature.return_type in (numba.none, numba.int64)
                self._loaded.setdefault(key, _Loaded(result.entry_point, address * plain, types))
        return self._loaded[key]

    def _compile(self, types: tuple[Any, ...]) -> Any:
        options = _OPTIONS | {"_nrt": self._foreign}
        dispatcher = numba.njit(nogil=True, **options)(self.function)
        cache = None if self._foreign else open_cache(self.function, self._sources, types)
        if cache and (found := cache.load_overload(types, dispatcher.targetctx)):
            return found
        compile_log.info("compiling %s", self.function.__name__)
        dispatcher.compile(types)
        if cache:
            cache.save_overload(types, dispatcher.overloads[types])
        return dispatcher.overloads[types]


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """LLVM calls back into Python, where a KeyboardInterrupt would be lost, or leave it broken."""
    handler, caught = signal.getsignal(signal.SIGINT), []
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda *arguments: caught.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            handler(*caught[0])


def kernel[**P, R](function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function that Python or the run loop calls. See `Kernel`."""
    return Kernel(function)


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a function that emits LLVM instructions where numba has no spelling for them."""
    return cast(Callable[..., Any], intrinsic(typer))


@primitive
def call(typing: Any, address: Any, arguments: Any) -> Any:
    """In compiled code, call the kernel at `address` with a tuple of arguments, for its int.

    Unlike numba's function arguments this costs nothing on entry from Python, and lets a plain
    array hold any number of kernels. Exceptions pass through.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, types = context.call_conv, tuple(arguments)
        shape = convention.get_function_type(numba.int64, types)
        function = builder.inttoptr(values[0], shape.as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, result = convention.call_function(builder, function, numba.int64, types, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return numba.int64(address, arguments), emit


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
