"""The shortest route through a maze, by breadth-first search."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazega.maze.grid import Maze, check_ends
lazy from mazega.engine.jit import kernel

# A cell of the search's map is one of these, or REACHED plus the move that leads towards an exit.
UNSEEN, WALL, EXIT, REACHED = 0, 1, 2, 4
# Up to so many cells, the interpreter finishes a search before the kernel would have loaded, and
# before numba would have.
_SMALL, _MIDDLING = 2_500, 600_000


def shortest_route(maze: Maze, *, once: bool = False) -> NDArray[np.uint8] | None:
    """Return the fewest moves from the start to an exit, or None with no route or no ends.

    Pass `once` in a process that will search no more and has no other use for numba.
    """
    if maze.start is None or not maze.exits:
        return None
    check_ends(maze)
    width = maze.cols + 2
    cells = np.full((maze.rows + 2, width), WALL, np.uint8)
    cells[1:-1, 1:-1] = maze.walls
    start, *exits = ((row + 1) * width + col + 1 for row, col in (maze.start, *maze.exits))
    exits = list(dict.fromkeys(exits))
    # These are sized for the worst case, but only the pages that the search touches take memory.
    front, next_front = np.empty(cells.size, np.int32), np.empty(cells.size, np.int32)
    moves = np.empty(cells.size, np.uint8)
    front[: len(exits)] = exits
    search: Callable[..., int] = _search
    arrays: list[Any] = [cells.ravel(), front, next_front, moves]
    if maze.walls.size <= (_MIDDLING if once else _SMALL):
        arrays = [array.data for array in arrays]  # Python indexes a memoryview far more quickly
    else:
        search = _compiled_search()
    length = search(*arrays, width, start, len(exits))
    return moves[:length].copy() if length else None


@cache
def _compiled_search() -> Callable[..., int]:
    return kernel(_search)


def _search(
    cells: NDArray[np.uint8],
    front: NDArray[np.int32],
    next_front: NDArray[np.int32],
    moves: NDArray[np.uint8],
    width: int,
    start: int,
    count: int,
) -> int:
    """Flood outwards from the `count` exits in `front`, then follow the flood back from `start`."""
    steps = (-width, width, 1, -1)
    for index in range(count):
        cells[front[index]] = EXIT
    while count and cells[start] == UNSEEN:
        found = 0
        for index in range(count):
            for move in range(4):
                cell = front[index] - steps[move]
                if cells[cell] == UNSEEN:
                    cells[cell] = REACHED + move
                    next_front[found] = cell
                    found += 1
        front, next_front, count = next_front, front, found
    length = 0
    while cells[start] >= REACHED:
        moves[length] = cells[start] - REACHED
        start += steps[moves[length]]
        length += 1
    return length
