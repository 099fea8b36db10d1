import numpy as np
import pytest

from mazega.engine.bits import pack
from mazega.maze.board import lay_out
from mazega.maze.bundled import open_maze
from mazega.maze.grid import MOVE_STEPS
from mazega.maze.walks import walk_all


def slow_walk(maze, bits):
    cells = [maze.start]
    for high, low in bits.reshape(-1, 2):
        row, col = np.add(cells[-1], MOVE_STEPS[2 * high + low])
        is_open = 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.walls[row, col]
        cells.append((row, col) if is_open and cells[-1] not in maze.exits else cells[-1])
    return [row * maze.cols + col for row, col in cells]


@pytest.mark.parametrize("stride", [1, 7, 300])
def test_walks_and_visits_agree_with_a_slow_walk(stride):
    maze = open_maze("bob").maze
    board, bits = lay_out(maze), np.random.default_rng(1).integers(2, size=(20, 600), dtype="u1")
    slow = np.array([slow_walk(maze, row) for row in bits])
    visits = np.zeros(maze.walls.size, np.uint32)
    cells = walk_all(board, pack(bits), np.full(20, board.start), 300, stride, visits)
    assert (cells == slow[:, [*range(0, 300, stride), 300]]).all()
    entered = slow[np.diff(slow, prepend=-1) != 0]
    assert (visits == np.bincount(entered, minlength=maze.walls.size)).all()
