"""Decoding a chromosome is walking it: its point is the cell where Bob ends.

Both walks read a chromosome a byte, or four moves, at a time. A word's first byte is its last in
memory, hence the `^ 7`.
"""

from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.problem import Decoder
from mazega.engine.state import Array, Whole
from mazega.maze.board import Board

TABLE_CELLS = 2500
"""Mazes with no more floor than this get a table of four moves, which costs 2 KB a cell."""
BLOCK = 32
"""So many Bobs walk together, and the processor overlaps their look-ups."""


class Strides(NamedTuple):
    """Where each byte of a chromosome leads from each floor cell, at [place + byte].

    A floor cell's place is 256 times its index among them.
    """

    onward: Array  # as a place
    last: Array  # for the last byte, which may hold under four moves; as a cell's number
    doors: Array  # of each floor cell
    start: int
    leading: int  # bytes before the last


class Paces(NamedTuple):
    """What moves add to a cell's number: two at [outlook + both], one at [outlook + 16 + move].

    Cells share an outlook if their doors and their neighbours' are alike, so this table is small.
    """

    outlooks: Array
    shifts: Array
    start: int
    moves: int


def walker(board: Board, moves: int) -> Decoder:
    """Return the quicker decoder for this maze and this many moves."""
    floor = (board.doors > 0) | (board.distances == 0)
    floor[board.start] = True
    if np.count_nonzero(floor) > TABLE_CELLS:
        return Decoder(walk_by_pairs, _paces(board, moves), 1, np.uint32)
    return Decoder(walk_by_fours, _strides(board, np.flatnonzero(floor), moves), 1, np.uint32)


def _strides(board: Board, cells: Array, moves: int) -> Strides:
    doors = board.doors[cells]
    reached = cells[:, None] + board.shifts.reshape(-1, 4)[doors]
    tables = [one_move := np.searchsorted(cells, reached).astype(np.uint32)]
    while len(tables) < 4:
        tables.append(one_move.take(tables[-1], axis=0).reshape(len(cells), -1))
    leading, rest = divmod(moves - 1, 4)
    last = np.repeat(cells.astype(np.uint32)[tables[rest]], 4 ** (3 - rest))
    start = int(np.searchsorted(cells, board.start)) << 8
    return Strides(tables[3].ravel() << 8, last, doors, start, leading)


def _paces(board: Board, moves: int) -> Paces:
    keys = board.doors.astype(np.uint32)  # then four bits for the doors beyond each open one
    for move, offset in enumerate(board.offsets):
        beyond = np.roll(board.doors, -offset) * (board.doors >> move & 1)
        keys |= np.left_shift(beyond, 4 + 4 * move, dtype=np.uint32)
    outlooks = np.zeros(1 << 20, np.uint32)
    outlooks[keys] = 1
    found = np.flatnonzero(outlooks)
    outlooks[found] = 20 * np.arange(len(found))
    shifts, doors = board.shifts.reshape(-1, 4), found & 15
    first = shifts[doors]
    next_doors = np.where(first, found[:, None] >> np.arange(4, 20, 4) & 15, doors[:, None])
    both = (first[..., None] + shifts[next_doors]).reshape(-1, 16)
    table = np.hstack([both, first]).astype(np.int32)
    return Paces(outlooks[keys], table.ravel(), board.start, moves)


@kernel
def walk_by_fours(genes: Array, ends: Array, strides: Strides) -> None:
    onward, leading, octets = strides.onward, strides.leading, genes.view(np.uint8)
    for first in range(0, len(genes), BLOCK):
        rows = range(np.uint64(first), np.uint64(min(first + BLOCK, len(genes))))
        for row in rows:
            ends[row, 0] = strides.start
        for octet in range(0, leading & ~3, 4):
            for row in rows:
                place = ends[row, 0]
                for further in range(4):
                    place = onward[place + octets[row, np.uint64((octet ^ 7) - further)]]
                ends[row, 0] = place
            if octet & 127 == 124:  # now and then, see whether all have stopped on an exit
                doors = 0
                for row in rows:
                    doors |= strides.doors[ends[row, 0] >> 8]
                if not doors:
                    break
        for octet in range(leading & ~3, leading + 1):
            table = onward if octet < leading else strides.last
            for row in rows:
                ends[row, 0] = table[ends[row, 0] + octets[row, np.uint64(octet ^ 7)]]


@inline
def _pace(paces: Paces, cell: Whole, entry: Whole) -> np.uint32:
    return np.uint32(cell + paces.shifts[np.uint64(paces.outlooks[cell] + entry)])


@kernel
def walk_by_pairs(genes: Array, ends: Array, paces: Paces) -> None:
    octets = genes.view(np.uint8)
    for first in range(0, len(genes), BLOCK):
        rows = range(np.uint64(first), np.uint64(min(first + BLOCK, len(genes))))
        for row in rows:
            ends[row, 0] = paces.start
        for octet in range(paces.moves >> 2):
            for row in rows:
                four = np.int64(octets[row, np.uint64(octet ^ 7)])
                ends[row, 0] = _pace(paces, _pace(paces, ends[row, 0], four >> 4), four & 15)
        for move in range(paces.moves & ~3, paces.moves):
            for row in rows:
                one = octets[row, np.uint64(move >> 2 ^ 7)] >> 6 - 2 * (move & 3) & 3
                ends[row, 0] = _pace(paces, ends[row, 0], 16 + one)


def moves_of(bits: Array) -> Array:
    """Read bits along the last axis in pairs, as moves. An odd last bit is no move."""
    moves: Array = 2 * bits[..., :-1:2] + bits[..., 1::2]
    return moves


def bits_of(moves: Array) -> Array:
    return np.stack([moves >> 1, moves & 1], axis=-1).ravel()
