"""Whole walks, move by move, for pictures and reports. A search needs only their ends."""

import numpy as np

from mazega.engine.jit import kernel
from mazega.engine.state import Array
from mazega.maze.board import Board, step


@kernel
def trace(board: Board, moves: Array, cells: Array) -> None:
    """Fill `cells`, which is one longer than `moves`, with where Bob is after each."""
    cells[0] = board.start
    for index in range(len(moves)):
        cells[index + 1] = step(board, cells[index], np.int64(moves[index]))


def walk_all(
    board: Board, genes: Array, starts: Array, moves: int, stride: int, visits: Array | None = None
) -> Array:
    """Return each packed chromosome's cell at its start, every `stride` moves, and at its end.

    `visits`, a uint32 for each cell, gains one for every start in it and every step into it.
    """
    cells = np.empty((len(genes), -(-moves // stride) + 1), np.int32)
    cells[:, 0] = starts
    if visits is None:
        visits = np.zeros(0, np.uint32)
    else:
        np.add.at(visits, starts, 1)
    _walk(board, np.ascontiguousarray(genes), moves, stride, cells, visits)
    return cells


@kernel
def _walk(board: Board, genes: Array, moves: int, stride: int, cells: Array, visits: Array) -> None:
    for row in range(len(genes)):
        cell = int(np.int64(cells[row, 0]))
        for sample in range(1, cells.shape[1]):
            for move in range((sample - 1) * stride, min(sample * stride, moves)):
                gene = (np.int64(genes[row, move >> 5]) >> (62 - 2 * (move & 31))) & 3
                before, cell = cell, step(board, cell, int(gene))
                if len(visits):
                    visits[cell] += cell != before
            cells[row, sample] = cell
