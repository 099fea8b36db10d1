from itertools import pairwise, product

import numpy as np
import pytest

from mazega.gui.document import Document, same
from mazega.gui.edit import changes
from mazega.maze.grid import Maze


def test_a_line_joins_its_ends_side_to_side_and_stays_straight():
    for last in product(range(-7, 8), repeat=2):
        cells = changes.line_cells((0, 0), last)
        assert (cells[0], cells[-1]) == ((0, 0), last)
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))
        assert all(abs(r * last[1] - c * last[0]) <= 0.71 * np.hypot(*last) for r, c in cells)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (7, 1), (13, 18), (40, 33)])
def test_small_and_large_mazes_are_filled_alike(shape, monkeypatch):
    random = np.random.default_rng(1)
    for _ in range(20):
        walls = random.random(shape) < 0.45
        cell = tuple(random.integers(shape).tolist())
        filled = []
        for limit in (0, walls.size):
            monkeypatch.setattr(changes, "_QUICK_FILL", limit)
            filled.append(changes.fill(Maze(walls), cell).walls)
        assert (filled[0] == filled[1]).all() and filled[0][cell] != walls[cell]


def test_resizing_about_the_centre_can_be_reversed():
    maze = Maze(np.random.default_rng(2).random((5, 6)) < 0.5, (0, 0), ((4, 5),))
    grown = changes.resized(maze, 10, 9, centred=True)
    assert (grown.start, grown.exits) == ((2, 1), ((6, 6),))
    assert same(changes.resized(grown, 5, 6, centred=True), maze)


def test_the_history_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr("mazega.gui.document._HISTORY_BYTES", 1000)
    document = Document(changes.blank(25, 32))
    for _ in range(30):
        document.change(changes.inverted(document.maze))
    assert len(document.past) == 10
