"""The mazes that come with mazega. Listing them loads no heavy library."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazega.maze.formats import Reading
    from mazega.maze.grid import Cell

_TEACHING_ORDER = ("bob",)


def bundled_names() -> list[str]:
    """Return the names of the bundled mazes, in the order in which a class would meet them."""
    return list(_TEACHING_ORDER)


def bundled_path(name: str) -> Path:
    """Return the file of a bundled maze. It belongs to the installation: never write to it."""
    return Path(str(files("mazega.mazes") / f"{name}.maze"))


def open_maze(
    name_or_path: str | Path,
    *,
    start: Cell | None = None,
    exits: Sequence[Cell] = (),
    wall: str | None = None,
) -> Reading:
    """Read a bundled maze or a file. A bundled name wins, so the file `bob` is `./bob`."""
    from mazega.maze.formats import read_maze

    is_bundled = isinstance(name_or_path, str) and name_or_path in _TEACHING_ORDER
    path = bundled_path(str(name_or_path)) if is_bundled else Path(name_or_path)
    return read_maze(path, start=start, exits=exits, wall=wall)
