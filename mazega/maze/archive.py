"""The archive of `elites`: the shortest known chromosome to each cell.

A chromosome is stored as its last move, after the chromosome of the cell before. Prefixes are
thereby shared, and the archive takes a few bytes a cell however long the routes are.

A child is one word: EXTENSION new moves, then the cell whose chromosome they follow.
"""

from typing import Any, NamedTuple

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel
from mazega.engine.problem import Decoder
from mazega.engine.state import Array, Settings
from mazega.maze.board import Board, step

EXTENSION = 16
CELL_MASK = np.uint64(2**32 - 1)

# A cell's marks: which of the four moves children have tried from it since it last improved,
# its chromosome's last move, and whether it is in the pool.
TRIED, LAST_MOVE_SHIFT, POOLED = 15, 4, 64

LEDGER = np.dtype(
    [
        ("pooled", "i8"),  # cells in the pool
        ("cursor", "i8"),  # the pool is swept over and over; this is the next place
        ("bar", "i8"),  # in this sweep, only chromosomes up to this length breed
        ("shortest", "i8"),  # the shortest met in this sweep
        ("route", "i8"),  # `lengths` of the best exit
    ]
)
NO_LENGTH = 2**32


class Archive(NamedTuple):
    lengths: Array  # for each cell, one more than its chromosome's moves; 0 if it has none
    marks: Array
    pool: Array  # cells that have improved and not yet had all their moves tried
    ledger: Array  # one LEDGER


def new_archive(genome: Genome, settings: Settings, board: Board) -> Archive:
    cells = len(board.doors)
    kinds: tuple[Any, ...] = np.uint32, np.uint8, np.uint32
    lengths, marks, pool = (np.zeros(cells, kind) for kind in kinds)
    return Archive(lengths, marks, pool, np.zeros(1, LEDGER))


def origins(genes: Array) -> Array:
    """Return the cells from which children set out."""
    return (genes[..., 0] & CELL_MASK).astype(np.int64)


@inline
def extension_move(word: np.uint64, index: int) -> int:
    return int(np.int64(word >> np.uint64(62 - 2 * index)) & 3)


@inline
def cell_before(board: Board, archive: Archive, cell: int) -> int:
    return int(cell - board.offsets[archive.marks[cell] >> LAST_MOVE_SHIFT & 3])


@inline
def add_to_pool(archive: Archive, cell: int, move: int) -> None:
    """Mark a cell as reached by `move`, with nothing tried from it."""
    if not archive.marks[cell] & POOLED:
        archive.pool[archive.ledger[0].pooled] = cell
        archive.ledger[0].pooled += 1
    archive.marks[cell] = POOLED | move << LAST_MOVE_SHIFT


@kernel
def walk_extensions(genes: Array, ends: Array, board: Board) -> None:
    for row in range(len(genes)):
        ends[row, 0] = genes[row, 0] & CELL_MASK
    for index in range(EXTENSION):
        for row in range(len(genes)):
            ends[row, 0] = step(board, np.int64(ends[row, 0]), extension_move(genes[row, 0], index))


def extension_walker(board: Board) -> Decoder:
    return Decoder(walk_extensions, board, 1, np.uint32)


def chromosome_to(board: Board, archive: Archive, cell: int) -> Array:
    """Return the moves of an archived cell's chromosome."""
    moves = np.zeros(archive.lengths[cell], np.uint8)
    return moves[_read_back(board, archive, int(cell), moves) :]


@kernel
def _read_back(board: Board, archive: Archive, cell: int, moves: Array) -> int:
    """Fill `moves` from its end. A prefix may have shortened since, so return where they start."""
    index = len(moves)
    while cell != board.start and index:
        index -= 1
        moves[index] = archive.marks[cell] >> LAST_MOVE_SHIFT & 3
        cell = cell_before(board, archive, cell)
    return index
