from collections import deque

import numpy as np
import pytest

from mazega.errors import InputError
from mazega.maze.grid import MOVE_STEPS, Maze, require_ends
from mazega.maze.route import shortest_route


def slow_distance(maze):
    distances, queue = {maze.start: 0}, deque([maze.start])
    while queue:
        row, col = here = queue.popleft()
        if here in maze.exits:
            return distances[here]
        for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            inside = 0 <= cell[0] < maze.rows and 0 <= cell[1] < maze.cols
            if inside and not maze.walls[cell] and cell not in distances:
                distances[cell] = distances[here] + 1
                queue.append(cell)
    return None


@pytest.mark.parametrize("rock", [0, 50])  # enough makes the search a compiled one
def test_routes_are_as_short_as_a_plain_search_finds_and_can_be_walked(rock):
    random, blocked = np.random.default_rng(1), 0
    for _ in range(300):
        rows, cols = random.integers((1, 4), 15).tolist()
        walls = random.random((rows, cols)) < 0.35
        start, *exits = (divmod(at, cols) for at in random.permutation(rows * cols)[:3].tolist())
        for cell in (start, *exits):
            walls[cell] = False
        maze = Maze(np.pad(walls, (0, rock), constant_values=True), start, tuple(exits))
        route = shortest_route(maze)
        if route is None:
            assert slow_distance(maze) is None
            blocked += 1
            continue
        cells = start + np.array(MOVE_STEPS)[route].cumsum(axis=0)
        assert len(route) == slow_distance(maze)
        assert not walls[*cells.T].any()
        assert tuple(cells[-1]) in exits
    assert 20 < blocked < 280


def test_an_unfinished_maze_has_no_route_and_says_what_it_lacks():
    maze = Maze(np.zeros((2, 2), bool), (0, 0))
    assert shortest_route(maze) is None
    with pytest.raises(InputError, match=r"has no exit\. Give --exit"):
        require_ends(maze)


def test_an_end_off_the_grid_never_reaches_the_kernel():
    with pytest.raises(InputError, match="off the grid"):
        shortest_route(Maze(np.zeros((2, 2), bool), (0, 0), ((9, 9),)))
