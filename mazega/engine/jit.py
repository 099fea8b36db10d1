"""How mazega uses numba: inlined helpers, kernels cached on disk, and calls by address."""

import hashlib
import logging
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
import platformdirs
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from mazega\.([\w.]+) import (\w*)", re.MULTILINE)

compile_log = logging.getLogger("mazega.compile")
"""Gets one record before each kernel that has to be compiled, so that a front end can say so."""


def inline(function: F) -> F:
    """Mark a helper that kernels call. It is compiled into each of them."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


class Kernel(Generic[P, R]):
    """A function compiled on first use for its arguments' types, and cached on disk.

    It releases the GIL, checks no index and cannot allocate: callers validate and bring the arrays.
    """

    def __init__(self, function: Callable[P, R], cached: bool = True) -> None:
        self.function = function
        self.parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        self._cached = cached
        self._compiled: dict[tuple[Any, ...], Any] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.entry(*map(numba.typeof, args))(*args, **kwargs)

    def entry(self, *types: Any) -> Callable[P, R]:
        """Return the function for these numba types. It skips type checks, so calls are cheap."""
        return cast(Callable[P, R], self._compile(types, from_python=True).entry_point)

    def address(self, *types: Any) -> int:
        """Return where the machine code for these numba types is, for `call`."""
        result = self._compile(types, from_python=False)
        if result.signature.return_type != numba.none:
            raise TypeError(f"{self.function.__name__} is called by address: it must return None")
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def _compile(self, types: tuple[Any, ...], from_python: bool) -> Any:
        key = (from_python, *types)
        if key not in self._compiled:
            dispatcher = numba.njit(
                nogil=True, no_cfunc_wrapper=True, no_cpython_wrapper=not from_python, **_OPTIONS
            )(self.function)
            with global_compiler_lock:
                folder = _cache_folder(self.function, key) if self._cached else None
                if folder is None or not any(folder.iterdir()):
                    compile_log.info("compiling %s", self.function.__name__)
                if folder is not None:
                    shared, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
                    try:
                        dispatcher.enable_caching()
                    finally:
                        numba.config.CACHE_DIR = shared
                dispatcher.compile(types)
                self._compiled.setdefault(key, dispatcher.overloads[types])
        return self._compiled[key]


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function that Python or the run loop calls. See `Kernel`."""
    return Kernel(function)


def _cache_folder(function: Callable[..., Any], key: tuple[Any, ...]) -> Path | None:
    """Return a folder for this one compilation, or None where nothing can be written.

    numba's own cache misses edits to a helper in another file, and two processes that compile
    one function for different types can swap their entries. A folder named after the sources and
    the types has neither fault.
    """
    digest = hashlib.sha256(repr((key, numba.config.BOUNDSCHECK)).encode())
    for source in _sources(Path(function.__code__.co_filename)):
        digest.update(source.encode())
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("mazega", appauthor=False)
    name = f"{function.__name__}-{digest.hexdigest()[:16]}"
    folder = Path(root, f"kernels-{sys.implementation.cache_tag}-{numba.__version__}", name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder


@cache
def _sources(path: Path) -> tuple[str, ...]:
    """Return the text of a module, and of every mazega module that it imports at any depth."""
    text = path.read_text(encoding="utf-8")
    found = {text}
    for module, name in _IMPORT.findall(text):
        stem = _PACKAGE.joinpath(*module.split("."))
        for imported in (stem.with_suffix(".py"), stem / f"{name}.py"):
            if imported.is_file():
                found.update(_sources(imported))
    return tuple(sorted(found))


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
