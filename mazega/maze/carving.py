"""The growing-tree algorithm, which carves a maze with one route between any two cells."""

import numpy as np
from numpy.typing import NDArray

from mazega.engine.jit import kernel
from mazega.engine.random import below
from mazega.maze.grid import Walls

FLOOR, ROCK, OUTSIDE = 0, 1, 2


def carve(down: int, across: int, winding: bool, seed: int) -> Walls:
    """Return the 2n + 1 blocks of a maze of `down` × `across` cells.

    The tree grows from its newest cell if `winding` (a depth-first search), and otherwise from a
    random one (much like Prim's algorithm).
    """
    blocks = np.full((2 * down + 3, 2 * across + 3), OUTSIDE, np.uint8)
    blocks[1:-1, 1:-1] = ROCK
    width = blocks.shape[1]
    growing = np.empty(down * across, np.int32)
    growing[0] = (down // 2 * 2 + 2) * width + across // 2 * 2 + 2
    rng = np.array([seed], np.uint64)
    _grow(blocks.ravel(), width, growing, np.empty(4, np.int64), winding, rng)
    return np.not_equal(blocks[1:-1, 1:-1], FLOOR)


@kernel
def _grow(
    blocks: NDArray[np.uint8],
    width: int,
    growing: NDArray[np.int32],
    choices: NDArray[np.int64],
    winding: bool,
    rng: NDArray[np.uint64],
) -> None:
    blocks[growing[0]] = FLOOR
    count = 1
    while count:
        index = count - 1 if winding else below(rng, count)
        cell = growing[index]
        found = 0
        for step in (-width, width, 1, -1):
            choices[found] = step
            found += blocks[cell + 2 * step] == ROCK
        if found:
            step = choices[below(rng, found)]
            blocks[cell + step] = blocks[cell + 2 * step] = FLOOR
            growing[count] = cell + 2 * step
            count += 1
        else:
            count -= 1
            growing[index] = growing[count]
