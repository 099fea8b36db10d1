"""The length of a solved run's route, as `MazeProblem.walk` finds it, without leaving a batch."""

import numpy as np

from mazega.engine.jit import Kernel, inline, kernel
from mazega.engine.parts import Context
from mazega.engine.state import Array, State
from mazega.maze.archive import CELL_MASK, EXTENSION, cell_before
from mazega.maze.board import Board, step


def route_measure(algorithm: str) -> Kernel[..., None]:
    """Return a kernel that sets out[0] to the best individual's moves, without wall bumps."""
    return _archived_route if algorithm == "elites" else _own_route


@inline
def _walk(board: Board, genes: Array, cell: int, moves: int) -> tuple[int, int]:
    """Return where the moves lead from a cell, and how many of them were not bumps."""
    length = 0
    for move in range(moves):
        onward = step(board, cell, (np.int64(genes[move >> 5]) >> 62 - 2 * (move & 31)) & 3)
        length += onward != cell
        cell = onward
    return cell, length


@kernel
def _own_route(state: State, context: Context, out: Array) -> None:
    board = context.data
    out[0] = _walk(board, state.best[0], board.start, state.rules.length >> 1)[1]


@kernel
def _archived_route(state: State, context: Context, out: Array) -> None:
    board, archive = context.data, context.memory
    origin = int(np.int64(state.best[0, 0] & CELL_MASK))
    cell, length = _walk(board, state.best[0], origin, EXTENSION)
    # The best child is in the archive, unless the budget ran out just after it was scored.
    cell, length = (cell, 0) if archive.lengths[cell] else (origin, length)
    for _ in range(archive.lengths[cell]):
        length += cell != board.start
        cell = cell if cell == board.start else cell_before(board, archive, cell)
    out[0] = length
