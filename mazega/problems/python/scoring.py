"""Calling a user's objective from Python, and checking what it returns.

The objective only ever sees copies, so it may change or keep its argument.
"""

import reprlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.problems.python.kernels import spell_out

Scorer = Callable[[Array], Array]

_SPELLING = numba.uint64[:, ::1], numba.int64[:, ::1]
_NUMBERS = frozenset((float, int, bool, np.float64, np.float32, np.int64, np.bool_))


def as_score(value: Any, source: str) -> float:
    """Return one real number, or an array's only item. `source` begins the complaint."""
    with suppress(TypeError, ValueError, OverflowError):
        item = _as_array(value).item()
        if not isinstance(item, str | bytes):
            return float(item)
    hint = " Is a `return` missing?" if value is None else ""
    raise InputError(f"{source} {_shown(value)}, but a score is one real number.{hint}")


def as_scores(values: Any, count: int, source: str) -> Array:
    """Return `count` real numbers, given as a row or a column."""
    try:
        scores = _as_array(values)
    except ValueError:  # ragged
        scores = np.empty(0)
    if scores.shape not in ((count,), (count, 1)):
        raise InputError(f"{source} {_shown(values)} for {count:,} points. Each needs one score.")
    if scores.dtype.kind not in "fiub":
        return np.array([as_score(value, source) for value in values])
    return scores if scores.ndim == 1 else scores[:, 0]


def _as_array(values: Any) -> Array:
    """A masked score is no score, whatever number lies under the mask."""
    masked = isinstance(values, np.ndarray) and hasattr(values, "mask")  # without importing np.ma
    return np.where(values.mask, np.nan, values) if masked else np.asarray(values)


def _shown(value: Any) -> str:
    many = isinstance(value, np.ndarray) and value.size != 1
    return f"an array of shape {value.shape}" if many else reprlib.repr(value)


def as_points(rows: Array, bits: int) -> Array:
    """Return a new array: of so many bits from each row, or with `bits` 0 of the rows' numbers."""
    if not bits:
        return rows.copy()
    points = np.empty((len(rows), bits), np.int64)
    spell_out.entry(*_SPELLING)(np.ascontiguousarray(rows), points)
    return points


def python_scorer(function: Callable[[Any], Any], batch: bool, bits: int, name: str) -> Scorer:
    """Return a function from the engine's points to their scores."""
    source = f"{name} returned"

    def score_batch(rows: Array) -> Array:
        return as_scores(function(as_points(rows, bits)), len(rows), source)

    def score_each(rows: Array) -> Array:
        scores = [
            value if type(value := function(point)) in _NUMBERS else as_score(value, source)
            for point in as_points(rows, bits)
        ]
        return np.frombuffer(array("d", scores))  # numpy converts its own integers slowly

    return score_batch if batch else score_each
