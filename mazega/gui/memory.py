"""Keeping a window that is open all day small, and free of pauses for garbage collection.

glibc gives threads heaps of their own, and keeps much of what is freed in each. As pictures and
populations come and go, that grows to more than the window uses. Other systems need no help.
"""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBC if hasattr(_LIBC, "malloc_trim") else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Return what has been freed to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextmanager
def loading() -> Iterator[None]:
    """Collect no garbage during the block, and never look again at what it has made.

    numba leaves so many objects that a collection among them takes a fifth of a second.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
