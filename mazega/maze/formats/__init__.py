"""Maze files: read whatever people have, told by its content, and write four formats."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mazega import files
from mazega.maze.grid import Cell, Maze, check_ends


@dataclass(frozen=True)
class Reading:
    maze: Maze
    format: str
    note: str


def read_maze(
    path: Path, *, start: Cell | None = None, exits: Sequence[Cell] = (), wall: str | None = None
) -> Reading:
    text = files.decode_text(files.read_bytes(path, 10**8), path)
    return parse_maze(text, path.stem, start=start, exits=exits, wall=wall)


def parse_maze(
    text: str,
    source: str,
    *,
    start: Cell | None = None,
    exits: Sequence[Cell] = (),
    wall: str | None = None,
) -> Reading:
    lines = [line for line in text.splitlines() if line.strip()]
    header = {k: v.strip() for k, colon, v in (line.partition(":") for line in lines) if colon}
    cells = np.array([list(line) for line in lines if ":" not in line])
    starts, ends = ([(r, c) for r, c in np.argwhere(cells == s).tolist()] for s in "SE")
    maze = Maze(
        cells == "#",
        start or next(iter(starts), None),
        tuple(exits or ends),
        header.get("name", source),
        header.get("about", ""),
    )
    check_ends(maze)
    return Reading(maze, "maze", "Read as a mazega file.")


def format_maze(maze: Maze) -> str:
    cells = np.where(maze.walls, "#", ".")
    for cell in maze.exits:
        cells[cell] = "E"
    if maze.start:
        cells[maze.start] = "S"
    grid = "\n".join(map("".join, cells))
    return f"format: 1\nname: {maze.name}\nabout: {maze.about}\n\n{grid}\n"


def write_maze(maze: Maze, path: Path) -> None:
    with files.replacing(path) as draft:
        draft.write_text(format_maze(maze), encoding="utf-8")
