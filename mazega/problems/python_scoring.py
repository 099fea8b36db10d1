"""Calling a user's objective from Python, and checking what it returns.

The objective only ever sees copies, so it may change or keep its argument.
"""

import reprlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from mazega.engine.bits import unpack
from mazega.engine.state import Array
from mazega.errors import InputError

Scorer = Callable[[Array], Array]

_NUMBERS = frozenset((float, int, bool, np.float64, np.float32, np.int64, np.bool_))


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


def as_points(genes: Array, bits: int) -> Array:
    """Give each of so many packed bits an int64, since users' sums overflow in smaller types.

    With `bits` 0 the rows are numbers, and pass as they are.
    """
    return unpack(genes, bits).astype(np.int64) if bits else genes


def python_scorer(function: Callable[[Any], Any], batch: bool, bits: int, name: str) -> Scorer:
    """Return a function from a copy of the engine's points to their scores."""
    return partial(_score_batch if batch else _score_each, function, bits, f"{name} returned")


def _score_batch(function: Callable[[Any], Any], bits: int, source: str, rows: Array) -> Array:
    count = len(rows)
    return as_scores(function(as_points(rows, bits)), count, source)


def _score_each(function: Callable[[Any], Any], bits: int, source: str, rows: Array) -> Array:
    scores = [
        value if type(value := function(point)) in _NUMBERS else as_score(value, source)
        for point in as_points(rows, bits)
    ]
    return np.array(scores, np.float64)
