"""Checking the Python API's arguments, in Python's own words."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from mazega.api import Target
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.maze.grid import Maze, check_size
from mazega.problems.python.problem import Bounds, Function
from mazega.settings import SETTINGS, check_setting, option

_KEYWORDS = {option(name): name for name in SETTINGS}


@contextmanager
def keywords_in_errors() -> Iterator[None]:
    """Have refusals name `mutation_rate`, as Python spells it, and not `--mutation-rate`."""
    try:
        yield
    except InputError as error:
        error.args = (re.sub(r"--[a-z-]+", lambda m: _KEYWORDS.get(m[0], m[0]), str(error)),)
        raise


def function_problem(
    function: Callable[[Any], Any] | None,
    bounds: Bounds | None,
    bits: int | None,
    settings: dict[str, Any],
    **details: Any,
) -> tuple[Function, dict[str, Any]]:
    """Return a problem and its settings. Beside bounds, `bits` is the setting that codes them."""
    if bounds is not None and bits is not None:
        bits, settings = None, {"bits": bits, **settings}
    with keywords_in_errors():
        return Function(function, bounds, bits=bits, **details), settings


def checked_target(target: object) -> Target:
    if not isinstance(target, Target):
        raise InputError(
            "The target must be a name, a path, a Maze or a Function, not "
            f"{type(target).__name__}. To search on a function, use minimize or maximize."
        )
    return _checked_maze(target) if isinstance(target, Maze) else target


def _checked_maze(maze: Maze) -> Maze:
    """Return a copy in the types that kernels trust. The caller's may be built from lists."""
    try:
        walls: Array = np.asarray(maze.walls)
    except ValueError:  # ragged
        walls = np.empty(0)
    if walls.ndim != 2 or not ((walls == 0) | (walls == 1)).all():
        raise InputError(
            "A maze's walls must be rows of equal length, with 1 for wall, 0 for floor."
        )
    check_size(*walls.shape)
    return replace(
        maze,
        walls=walls.astype(bool, order="C"),
        start=None if maze.start is None else check_setting("start", maze.start),
        exits=check_setting("exit", maze.exits),
    )
