"""A maze as tables for kernels: which moves are open, and how far each cell is from an exit.

A cell is the number row * cols + col. Nothing here knows of routes.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array, Whole
from mazega.maze.grid import MAX_SIDE, MOVE_STEPS, Maze, require_ends

_FAR = 2 * MAX_SIDE


class Board(NamedTuple):
    doors: Array
    offsets: Array  # what each move adds to a cell's number
    shifts: Array  # the same at [4 * doors + move], or 0 where that move is not open
    start: int
    distances: Array
    closeness: Array  # the fitness at each distance


def doors(maze: Maze) -> Array:
    """Return a grid in which bit m says that move m is open. Bob stops on an exit: it has none."""
    floor = np.pad(~maze.walls, 1).view(np.uint8)
    open_moves = np.zeros(maze.walls.shape, np.uint8)
    for move, (down, right) in enumerate(MOVE_STEPS):
        beside = floor[1 + down : 1 + down + maze.rows, 1 + right : 1 + right + maze.cols]
        open_moves |= (beside & floor[1:-1, 1:-1]) * np.uint8(1 << move)
    open_moves[tuple(np.transpose(maze.exits))] = 0
    return open_moves


def distances(maze: Maze) -> Array:
    """Return a grid of |dx| + |dy| to the nearest exit, as if there were no walls."""
    rows, cols = np.transpose(maze.exits)
    exit_rows, places = np.unique(rows, return_inverse=True)
    across = np.full((maze.cols, len(exit_rows)), _FAR, np.int16)
    across[cols, places] = 0
    grid = np.full(maze.walls.shape, _FAR, np.int16)
    grid[exit_rows] = _spread(across).T
    return _spread(grid).view(np.uint16)


def _spread(grid: Array) -> Array:
    """Leave no distance more than one above that over or under it (Rosenfeld and Pfaltz)."""
    for before, line in (*pairwise(grid), *pairwise(grid[::-1])):
        np.minimum(line, before + 1, out=line)
    return grid


def lay_out(maze: Maze) -> Board:
    row, col = require_ends(maze)
    offsets = np.array([down * maze.cols + right for down, right in MOVE_STEPS])
    return Board(
        doors=doors(maze).ravel(),
        offsets=offsets,
        shifts=(offsets * (np.arange(16)[:, None] >> np.arange(4) & 1)).ravel(),
        start=int(row * maze.cols + col),
        distances=distances(maze).ravel(),
        closeness=1.0 / (1.0 + np.arange(maze.rows + maze.cols)),
    )


@inline
def step(board: Board, cell: Whole, move: Whole) -> int:
    """Return where a move leads. A move into a wall or off the grid is spent, and Bob stays."""
    # A table, as LLVM turns any arithmetic for this into a branch that is often mispredicted.
    return int(cell + board.shifts[np.uint64(4 * np.int64(board.doors[np.uint64(cell)]) + move)])


@kernel
def score_endings(cells: Array, scores: Array, board: Board) -> None:
    """Fitness is 1 / (1 + |dx| + |dy|) from where Bob ends to the nearest exit."""
    for row in range(len(cells)):
        scores[row] = board.closeness[board.distances[cells[row, 0]]]
