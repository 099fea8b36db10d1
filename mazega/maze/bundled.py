"""The mazes that come with mazega. Listing them loads no heavy library."""

import os
from collections.abc import Sequence
from pathlib import Path

from mazega.errors import InputError
from mazega.files import shipped
lazy from mazega.maze.formats import Reading, read_maze
lazy from mazega.maze.grid import Cell

_TEACHING_ORDER = (
    "bob",
    "field",
    "fork",
    "exits",
    "detour",
    "trap",
    "spiral",
    "rooms",
    "labyrinth",
)


def bundled_names() -> list[str]:
    """Return the names of the bundled mazes, in the order in which a class would meet them."""
    return list(_TEACHING_ORDER)


def bundled_path(name: str) -> Path:
    """Return the file of a bundled maze. It belongs to the installation: never write to it."""
    return shipped("mazes") / f"{name}.maze"


def bundled_about(name: str) -> str:
    """Return a bundled maze's line of description, without reading its grid."""
    lines = bundled_path(name).read_text(encoding="utf-8").splitlines()
    return next(line.removeprefix("about: ") for line in lines if line.startswith("about: "))


def open_maze(
    name_or_path: str | Path,
    *,
    start: Cell | None = None,
    exits: Sequence[Cell] = (),
    wall: str | None = None,
) -> Reading:
    """Read a bundled maze or a file. A bundled name wins, so the file `bob` is `./bob`."""
    is_bundled = isinstance(name_or_path, str) and name_or_path in _TEACHING_ORDER
    path = bundled_path(str(name_or_path)) if is_bundled else Path(name_or_path)
    if isinstance(name_or_path, str) and name_or_path.isalnum() and not os.path.lexists(path):
        raise InputError(
            f"There is no file or bundled maze {name_or_path!r}. "
            f"The bundled ones are {', '.join(_TEACHING_ORDER)}."
        )
    return read_maze(path, start=start, exits=exits, wall=wall)
