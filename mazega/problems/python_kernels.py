"""Calling a user's numba objective from inside the compiled loop."""

from functools import lru_cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.errors import NumbaError
from numba.extending import is_jitted

from mazega.engine.jit import Kernel, inline
from mazega.engine.state import Array
from mazega.errors import InputError

_NUMBERS = (numba.types.Float, numba.types.Integer, numba.types.Boolean)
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
    return _kernel_for(function, batch, bits)


@inline
def _copy_numbers(row: Array, point: Array) -> None:
    for column in range(len(point)):
        point[column] = row[column]


@inline
def _spell_out(words: Array, point: Array) -> None:
    for word in range(len(words)):
        value, part = words[word], point[64 * word : 64 * word + 64]
        for bit in range(len(part)):
            part[bit] = (value << np.uint64(bit)) >> np.uint64(63)


@lru_cache(maxsize=64)
def _kernel_for(function: Any, batch: bool, bits: bool) -> Kernel[..., None] | None:
    """The function gets copies, so it may change them."""
    dtype, fill = (np.int64, _spell_out) if bits else (np.float64, _copy_numbers)
    if not _returns_numbers(function, np.zeros((1, 1) if batch else 1, dtype)):
        return None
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


def _returns_numbers(function: Any, argument: Array) -> bool:
    """Say whether the function compiles, and gives a number for a point or a row for a batch."""
    context = function.typingctx
    context.refresh()
    try:
        call = context.resolve_function_type(numba.typeof(function), (numba.typeof(argument),), {})
    except (NumbaError, TypeError):
        return False
    returned: Any = call and call.return_type
    if argument.ndim == 2:
        returned = getattr(returned, "ndim", 0) == 1 and returned.dtype
    return isinstance(returned, _NUMBERS)
