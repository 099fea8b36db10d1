"""A maze, and the four moves that Bob can make in it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
"""A row and a column, counted from 0 at the top left."""

MOVE_LETTERS = "NSEW"
"""A move is a 2-bit gene: 00 north, 01 south, 10 east, 11 west."""
MOVE_NAMES = ("north", "south", "east", "west")
MOVE_STEPS: tuple[Cell, ...] = ((-1, 0), (1, 0), (0, 1), (0, -1))

MAX_SIDE = 5000


@dataclass(frozen=True, eq=False)
class Maze:
    """A grid of walls and floor. An unfinished maze may lack its start or its exits."""

    walls: NDArray[np.bool_]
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
