"""Decoding a chromosome is walking it: its point is the cell where Bob ends."""

from typing import NamedTuple

import numpy as np

from mazega.engine.jit import kernel
from mazega.engine.problem import Decoder
from mazega.engine.state import Array
from mazega.maze.board import Board, step

TABLE_CELLS = 2500
"""Mazes with no more floor than this are walked four moves at a time, by table."""
BLOCK = 160


class Strides(NamedTuple):
    """Where each byte of a chromosome leads from each floor cell, at [place + byte].

    A floor cell's place is 256 times its index among them.
    """

    onward: Array  # as a place
    last: Array  # for the last byte, which may hold under four moves; as a cell's number
    start: int
    leading: int  # bytes before the last


class Paces(NamedTuple):
    board: Board
    moves: int


def walker(board: Board, moves: int) -> Decoder:
    """Return the quicker decoder for this maze and this many moves."""
    floor = (board.doors > 0) | (board.distances == 0)
    floor[board.start] = True
    if np.count_nonzero(floor) > TABLE_CELLS:
        return Decoder(walk_by_moves, Paces(board, moves), 1, np.uint32)
    cells = np.flatnonzero(floor)
    reached = cells[:, None] + board.shifts.reshape(-1, 4)[board.doors[cells]]
    one_move = np.searchsorted(cells, reached).astype(np.uint32)
    tables = [one_move]
    while len(tables) < 4:
        tables.append(one_move[tables[-1]].reshape(len(cells), -1))
    count, rest = divmod(moves - 1, 4)
    last = np.repeat(cells.astype(np.uint32)[tables[rest]], 4 ** (3 - rest))
    onward, start = tables[3].ravel() << 8, int(np.searchsorted(cells, board.start)) << 8
    return Decoder(walk_by_table, Strides(onward, last, start, count), 1, np.uint32)


@kernel
def walk_by_table(genes: Array, ends: Array, strides: Strides) -> None:
    """Blocks of Bobs walk together, so that the processor can overlap their look-ups."""
    onward, last, start, count = strides
    octets = genes.view(np.uint8)  # a word's first byte is its last in memory, hence the ^ 7
    for first in range(0, len(genes), BLOCK):
        block, places = octets[first : first + BLOCK], ends[first : first + BLOCK].flat
        for row in range(len(block)):
            places[row] = start
        for word in range(count >> 3):
            for row in range(len(block)):
                place = places[row]
                for octet in range(8):
                    place = onward[place + block[row, np.uint64(8 * word + 7 - octet)]]
                places[row] = place
        for octet in range(count & ~7, count + 1):
            table = onward if octet < count else last
            for row in range(len(block)):
                places[row] = table[places[row] + block[row, np.uint64(octet ^ 7)]]


@kernel
def walk_by_moves(genes: Array, ends: Array, paces: Paces) -> None:
    """Blocks of Bobs make each move together, for the same reason."""
    board, count = paces
    for first in range(0, len(genes), BLOCK):
        block, cells = genes[first : first + BLOCK], ends[first : first + BLOCK]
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
