"""A maze, and the four moves that Bob can make in it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazega.errors import InputError

Cell = tuple[int, int]
"""A row and a column, counted from 0 at the top left."""
Walls = NDArray[np.bool_]

MOVE_LETTERS = "NSEW"
"""A move is a 2-bit gene: 00 north, 01 south, 10 east, 11 west."""
MOVE_NAMES = ("north", "south", "east", "west")
MOVE_STEPS: tuple[Cell, ...] = ((-1, 0), (1, 0), (0, 1), (0, -1))

MAX_SIDE = 5000


@dataclass(frozen=True, eq=False)
class Maze:
    """A grid of walls and floor. An unfinished maze may lack its start or its exits."""

    walls: Walls
    start: Cell | None = None
    exits: tuple[Cell, ...] = ()
    name: str = ""
    about: str = ""

    @property
    def rows(self) -> int:
        return int(self.walls.shape[0])

    @property
    def cols(self) -> int:
        return int(self.walls.shape[1])


def check_size(rows: int, cols: int) -> None:
    """Refuse a grid with no cells or too many. Call it before allocating one."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise InputError(
            f"{rows:,} × {cols:,} cells is outside the limits: "
            f"a maze has 1 to {MAX_SIDE:,} rows and columns."
        )


def check_ends(maze: Maze) -> None:
    """Refuse a start or an exit that is off the grid, inside a wall, or on the other."""
    ends = [("exit", cell) for cell in maze.exits]
    if maze.start is not None:
        ends.insert(0, ("start", maze.start))
    for role, (row, col) in ends:
        if not (0 <= row < maze.rows and 0 <= col < maze.cols):
            raise InputError(
                f"The {role} {row},{col} is off the grid, whose rows are 0 to {maze.rows - 1} "
                f"and columns 0 to {maze.cols - 1}. Give --{role} ROW,COL."
            )
        if maze.walls[row, col]:
            raise InputError(
                f"The {role} {row},{col} is inside a wall. Give --{role} ROW,COL of a floor cell, "
                "counting from 0 at the top left."
            )
        if role == "exit" and (row, col) == maze.start:
            raise InputError(f"The start {row},{col} is also an exit. Move --start or --exit.")


def require_ends(maze: Maze) -> Cell:
    """Refuse an unfinished maze, naming the options that finish it. Return the start."""
    if maze.start is not None and maze.exits:
        check_ends(maze)
        return maze.start
    missing = [role for role, end in (("start", maze.start), ("exit", maze.exits)) if not end]
    raise InputError(
        f"{maze.name or 'The maze'} has no {' and no '.join(missing)}. "
        f"Give {' and '.join(f'--{role} ROW,COL' for role in missing)} "
        "(from 0 at the top left), or place the ends with `mazega edit`."
    )
