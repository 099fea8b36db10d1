"""Compiled kernels on disk, in the user's cache folder.

numba's own cache misses edits to a helper in another file, and two processes that compile one
function for different types can swap their entries. A folder for each compilation, named after its
sources and types, has neither fault.
"""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numba
import platformdirs
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from mazega\.([\w.]+) import (\w*)", re.MULTILINE)
_UNREADABLE = EOFError, UnpicklingError, ImportError, AttributeError
"""A power cut has left a file short, or an upgrade has moved the class of an argument."""


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, types: tuple[Any, ...], context: Any) -> Any:
        """numba would first import all that it can compile, which is a third of our start-up."""
        rtsys.initialize(context)
        with suppress(OSError):
            try:
                return self._load_overload(types, context)
            except _UNREADABLE:
                self.flush()

    def save_overload(self, types: tuple[Any, ...], result: Any) -> None:
        with suppress(OSError):  # a full disk costs the next launch its time, and no more
            super().save_overload(types, result)


def open_cache(function: Callable[..., Any], texts: Iterable[str], key: Any) -> _Cache | None:
    """Return the cache of one compilation, or None where nothing can be written."""
    digest = hashlib.sha256(repr((key, numba.config.BOUNDSCHECK)).encode())
    for text in texts:
        digest.update(text.encode())
    chosen = numba.config.CACHE_DIR
    root = chosen or platformdirs.user_cache_dir("mazega", appauthor=False)
    name = f"{function.__name__}-{digest.hexdigest()[:16]}"
    folder = Path(root, f"kernels-{sys.implementation.cache_tag}-{numba.__version__}", name)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        return None
    numba.config.CACHE_DIR = str(folder)
    try:
        return _Cache(function)
    finally:
        numba.config.CACHE_DIR = chosen


@cache
def sources(path: Path) -> tuple[str, ...]:
    """Return the text of a module, and of every mazega module that it imports at any depth."""
    text = path.read_text(encoding="utf-8")
    found = {text}
    for module, name in _IMPORT.findall(text):
        stem = _PACKAGE.joinpath(*module.split("."))
        for imported in (stem.with_suffix(".py"), stem / f"{name}.py"):
            if imported.is_file():
                found.update(sources(imported))
    return tuple(sorted(found))
