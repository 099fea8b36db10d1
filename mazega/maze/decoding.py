"""Decoding a chromosome is walking it: its point is the cell where Bob ends."""

from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.problem import Decoder
from mazega.engine.state import Array
from mazega.maze.board import Board, step

TABLE_CELLS = 2500
"""Mazes with no more floor than this are walked four moves at a time, by table."""


class Strides(NamedTuple):
    """Where each byte of a chromosome leads from each floor cell, at [256 * floor + byte]."""

    onward: Array  # as a floor cell's index
    last: Array  # for the last byte, which may hold under four moves; as a cell's number
    start: int
    count: int  # bytes before the last


class Paces(NamedTuple):
    board: Board
    count: int  # moves


def walker(board: Board, moves: int) -> Decoder:
    """Return the quicker decoder for this maze and this many moves."""
    floor = (board.doors > 0) | (board.distances == 0)
    floor[board.start] = True
    if np.count_nonzero(floor) > TABLE_CELLS:
        return Decoder(walk_by_moves, Paces(board, moves), 1, np.uint32)
    cells = np.flatnonzero(floor)
    is_open = board.doors[cells, None] >> np.arange(4) & 1
    one_move = np.searchsorted(cells, cells[:, None] + board.offsets * is_open).astype(np.uint16)
    tables = [one_move]
    while len(tables) < 4:
        tables.append(one_move[tables[-1]].reshape(len(cells), -1))
    count, rest = divmod(moves - 1, 4)
    last = np.repeat(cells.astype(np.uint32)[tables[rest]], 4 ** (3 - rest))
    start = int(np.searchsorted(cells, board.start))
    return Decoder(walk_by_table, Strides(tables[3].ravel(), last, start, count), 1, np.uint32)


@inline
def _stride(table: Array, floor: np.uint64, word: np.uint64) -> np.uint64:
    return np.uint64(table[floor << np.uint64(8) | word >> np.uint64(56)])


@kernel
def walk_by_table(genes: Array, ends: Array, strides: Strides) -> None:
    """Four Bobs walk together, so that the processor can overlap their look-ups."""
    onward, last, start, count = strides
    final, eight = len(genes) - 1, np.uint64(8)
    for a in range(0, len(genes), 4):
        b, c, d = min(a + 1, final), min(a + 2, final), min(a + 3, final)
        at_a = at_b = at_c = at_d = np.uint64(start)
        word_a = word_b = word_c = word_d = np.uint64(0)
        for word in range((count >> 3) + 1):
            word_a, word_b = genes[np.uint64(a), word], genes[np.uint64(b), word]
            word_c, word_d = genes[np.uint64(c), word], genes[np.uint64(d), word]
            for _ in range(min(8, count - 8 * word)):
                at_a, word_a = _stride(onward, at_a, word_a), word_a << eight
                at_b, word_b = _stride(onward, at_b, word_b), word_b << eight
                at_c, word_c = _stride(onward, at_c, word_c), word_c << eight
                at_d, word_d = _stride(onward, at_d, word_d), word_d << eight
        ends[np.uint64(a), 0] = _stride(last, at_a, word_a)
        ends[np.uint64(b), 0] = _stride(last, at_b, word_b)
        ends[np.uint64(c), 0] = _stride(last, at_c, word_c)
        ends[np.uint64(d), 0] = _stride(last, at_d, word_d)


@kernel
def walk_by_moves(genes: Array, ends: Array, paces: Paces) -> None:
    """Blocks of Bobs make each move together, for the same reason."""
    board, count = paces
    for first in range(0, len(genes), 32):
        block, cells = genes[first : first + 32], ends[first : first + 32]
        for row in range(len(block)):
            cells[row, 0] = board.start
        for move in range(count):
            word, shift = move >> 5, 62 - 2 * (move & 31)
            for row in range(len(block)):
                gene = (np.int64(block[row, word]) >> shift) & 3
                cells[row, 0] = step(board, np.int64(cells[row, 0]), gene)


@kernel
def trace(board: Board, moves: Array, cells: Array) -> None:
    """Fill `cells`, which is one longer than `moves`, with where Bob is after each."""
    cells[0] = board.start
    for index in range(len(moves)):
        cells[index + 1] = step(board, cells[index], np.int64(moves[index]))


def moves_of(bits: Array) -> Array:
    """Read bits along the last axis in pairs, as moves. An odd last bit is no move."""
    moves: Array = 2 * bits[..., :-1:2] + bits[..., 1::2]
    return moves


def bits_of(moves: Array) -> Array:
    return np.stack([moves >> 1, moves & 1], axis=-1).ravel()
