from itertools import product

import numpy as np
import pytest

from mazega.errors import InputError
from mazega.maze.generators import KINDS, generate
from mazega.maze.route import shortest_route


def ways_out(maze):
    """For each floor cell, how many of its neighbours are floor."""
    floor = np.pad(~maze.walls, 1).astype(int)
    return (floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:])[~maze.walls]


@pytest.mark.parametrize("kind", KINDS)
def test_every_size_is_exact_and_solvable(kind):
    for seed, (rows, cols) in enumerate(product([*range(1, 12), 30, 47], repeat=2)):
        if rows * cols > 1:
            maze = generate(kind, rows, cols, seed)
            assert maze.walls.shape == (rows, cols)
            assert shortest_route(maze) is not None


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_maze(kind):
    first, again, other = (generate(kind, 21, 31, seed).walls for seed in (2**70, 2**70, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("kind", ["perfect", "branching"])
@pytest.mark.parametrize("size", [(21, 31), (20, 30)])
def test_perfect_mazes_are_trees(kind, size):
    degrees = ways_out(generate(kind, *size, 3))
    assert degrees.sum() // 2 == len(degrees) - 1


def test_textures_differ_in_their_dead_ends():
    kinds = ("braided", "perfect", "branching")
    braided, winding, branching = ((ways_out(generate(k, 61, 61, 0)) == 1).sum() for k in kinds)
    assert braided == 2  # the start and the exit
    assert branching > 2 * winding > 100


@pytest.mark.parametrize(
    "arguments",
    [("caves", 9, 9, 0), ("rooms", 1, 1, 0), ("rooms", 9, 10**9, 0), ("rooms", 9, 9, -1)],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        generate(*arguments)
