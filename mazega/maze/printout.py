"""A maze and a route as text, for the terminal."""

import numpy as np

from mazega.engine.state import Array
from mazega.maze.grid import Maze

MAX_ROWS, MAX_COLS = 100, 160


def route_lines(maze: Maze, cells: Array) -> list[str]:
    """Draw the cells that Bob was in as `*`, and where he ended, short of an exit, as `B`."""
    if maze.rows > MAX_ROWS or maze.cols > MAX_COLS:
        return [f"({maze.rows:,} rows of {maze.cols:,} are too many to print: use --picture.)"]
    grid = np.where(maze.walls, "#", ".")
    grid.flat[cells] = "*"
    grid.flat[cells[-1]] = "B"
    grid[maze.start] = "S"
    grid[tuple(np.transpose(maze.exits))] = "E"
    return ["".join(row) for row in grid]


def abridged(text: str, limit: int = 400) -> str:
    return text if len(text) <= limit else f"{text[:60]}... ({len(text):,} in all: use --json)"
