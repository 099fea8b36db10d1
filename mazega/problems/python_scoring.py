"""Calling a user's objective, whether plain, batch or numba, and checking what it returns.

The objective only ever sees copies, so it may change or keep its argument.
"""

import reprlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError
from numba.extending import is_jitted

from mazega.engine.jit import Kernel
from mazega.engine.state import Array
from mazega.errors import InputError

Scorer = Callable[[Array], Array]

_NUMBERS = (float, int, np.floating, np.integer, np.bool_)
_NUMBA_NUMBERS = (numba.types.Float, numba.types.Integer, numba.types.Boolean)


def as_score(value: Any, source: str) -> float:
    """Return one real number, or an array's only item. `source` begins the complaint."""
    with suppress(TypeError, ValueError, OverflowError):
        item = np.asarray(value).item()
        if not isinstance(item, str | bytes):
            return float(item)
    hint = " Is a `return` missing?" if value is None else ""
    raise InputError(f"{source} {_shown(value)}, but a score is one real number.{hint}")


def as_scores(values: Any, count: int, source: str) -> Array:
    """Return `count` real numbers, given as a row or a column."""
    try:
        scores = np.asarray(values)
    except ValueError:  # ragged
        scores = np.empty(0)
    if scores.shape not in ((count,), (count, 1)):
        raise InputError(f"{source} {_shown(values)} for {count:,} points. Each needs one score.")
    if scores.dtype.kind not in "fiub":
        return np.array([as_score(value, source) for value in values])
    return scores.reshape(count)


def _shown(value: Any) -> str:
    many = isinstance(value, np.ndarray) and value.size != 1
    return f"an array of shape {value.shape}" if many else reprlib.repr(value)


def python_scorer(function: Callable[[Any], Any], batch: bool, name: str) -> Scorer:
    """Return a function from points, which it may spoil, to their scores."""
    return partial(_score_batch if batch else _score_each, function, f"{name} returned")


def _score_batch(function: Callable[[Any], Any], source: str, points: Array) -> Array:
    count = len(points)
    return as_scores(function(points), count, source)


def _score_each(function: Callable[[Any], Any], source: str, points: Array) -> Array:
    scores = np.empty(len(points))
    for row, point in enumerate(points):
        value = function(point)
        scores[row] = value if isinstance(value, _NUMBERS) else as_score(value, source)
    return scores


def compiled_scorer(function: Any, batch: bool, dtype: type) -> Kernel[..., None] | None:
    """Return a kernel that calls a numba function, if it is one and returns plain numbers.

    Any other is left to Python, where a call raises numba's own error or shows what came back.
    """
    if not is_jitted(function) or not function.targetoptions.get("nopython"):
        return None
    return _kernel_for(function, batch, dtype)


@lru_cache(maxsize=64)
def _kernel_for(function: Any, batch: bool, dtype: type) -> Kernel[..., None] | None:
    argument = numba.typeof(np.zeros((1, 1) if batch else 1, dtype))
    function.typingctx.refresh()
    try:
        signature = function.typingctx.resolve_function_type(
            numba.typeof(function), (argument,), {}
        )
    except (NumbaError, TypeError):
        return None
    returned = getattr(signature, "return_type", None)
    if batch:
        returned = returned.dtype if returned and getattr(returned, "ndim", 0) == 1 else None
    if not isinstance(returned, _NUMBA_NUMBERS):
        return None

    def score_batch(points: Array, scores: Array, data: Any) -> None:
        values = function(points.copy())
        if len(values) != len(scores):
            raise InputError("A batch objective must return one score for each row.")
        for row in range(len(scores)):
            scores[row] = values[row]

    def score_each(points: Array, scores: Array, data: Any) -> None:
        point = np.empty(points.shape[1], points.dtype)
        for row in range(len(scores)):
            for column in range(len(point)):
                point[column] = points[row, column]
            scores[row] = function(point)

    return Kernel(score_batch if batch else score_each, foreign=True)
