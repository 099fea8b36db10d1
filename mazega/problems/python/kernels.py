"""Calling a user's numba objective from inside the compiled loop."""

from functools import lru_cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.errors import NumbaError
from numba.extending import is_jitted

from mazega.engine.jit import Kernel, inline, kernel
from mazega.engine.lanes import LANES, load, repeat, store
from mazega.engine.state import Array
from mazega.errors import InputError

_NUMBERS = (numba.types.Float, numba.types.Integer, numba.types.Boolean)
_SHIFTS = np.arange(64, dtype=np.uint64)[::-1].copy()
_BLOCK = 2**12
"""Variables in one call of a batch objective. So many stay in the processor's nearest cache."""


class Width(NamedTuple):
    """A kernel's data."""

    variables: int


def compiled_scorer(function: Any, batch: bool, bits: bool) -> Kernel[..., None] | None:
    """Return a kernel that calls a numba function, if it is one and returns plain numbers.

    Any other is left to Python, where a call raises numba's own error or shows what came back.
    """
    if not is_jitted(function) or not function.targetoptions.get("nopython"):
        return None
    if not _returns_numbers(function, batch, bits):
        return None
    versions = tuple(compiled.entry_point for compiled in function.overloads.values())
    return _kernel_for(function, batch, bits, versions)


@inline
def _copy_numbers(row: Array, point: Array) -> None:
    for column in range(len(point)):
        point[column] = row[column]


@inline
def _spell_out(words: Array, point: Array) -> None:
    """Give each bit an int64, since users' sums overflow in smaller types."""
    digits, whole = point.view(np.uint64), len(point) >> 6
    for word in range(whole):
        for first in range(0, 64, LANES):
            store(digits, 64 * word + first, repeat(words[word]) >> load(_SHIFTS, first) & 1)
    rest = digits[64 * whole :]
    for bit in range(len(rest)):
        rest[bit] = words[whole] >> np.uint64(63 - bit) & np.uint64(1)


@kernel
def spell_out(genes: Array, points: Array) -> None:
    for row in range(len(genes)):
        _spell_out(genes[row], points[row])


@lru_cache(maxsize=64)
def _kernel_for(function: Any, batch: bool, bits: bool, versions: object) -> Kernel[..., None]:
    """The function gets copies, so it may change them. `versions` changes when it is recompiled."""
    dtype, fill = (np.int64, _spell_out) if bits else (np.float64, _copy_numbers)
    whole = bool(function.targetoptions.get("parallel"))  # its threads need all the rows at once

    def score_batch(rows: Array, scores: Array, width: Width) -> None:
        size = max(1, len(rows) if whole else _BLOCK // width.variables)
        room = np.empty((min(size, len(rows)), width.variables), dtype)
        for first in range(0, len(rows), size):
            points = room[: len(rows) - first]
            for row in range(len(points)):
                fill(rows[first + row], points[row])
            values = function(points)
            if len(values) != len(points):
                raise InputError("A batch objective must return one score for each row.")
            for row in range(len(points)):
                scores[first + row] = values[row]

    def score_each(rows: Array, scores: Array, width: Width) -> None:
        point = np.empty(width.variables, dtype)
        for row in range(len(rows)):
            fill(rows[row], point)
            scores[row] = function(point)

    return Kernel(score_batch if batch else score_each, foreign=True)


@lru_cache(maxsize=64)
def _returns_numbers(function: Any, batch: bool, bits: bool) -> bool:
    """Say whether the function compiles, and gives a number for a point or a row for a batch."""
    argument = np.zeros((1, 1) if batch else 1, np.int64 if bits else np.float64)
    context = function.typingctx
    context.refresh()
    try:
        call = context.resolve_function_type(numba.typeof(function), (numba.typeof(argument),), {})
    except NumbaError, TypeError:
        return False
    returned: Any = call and call.return_type
    if batch:
        returned = getattr(returned, "ndim", 0) == 1 and returned.dtype
    return isinstance(returned, _NUMBERS)
