"""Seeded mazes of any size. Every one has a route."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
lazy from numpy.random import RandomState

from mazega.errors import InputError
from mazega.maze.grid import MOVE_STEPS, Maze, Walls, check_size
lazy from mazega.maze.carving import carve

KINDS = {
    "perfect": "one route, along long winding corridors",
    "branching": "one route, among many short dead ends",
    "braided": "no dead ends, so many routes",
    "rooms": "open rooms joined by doors",
    "scattered": "an open field strewn with obstacles",
}
OBSTACLE_SHARE = 0.25
ROOM_PITCH = 6


def generate(kind: str, rows: int, cols: int, seed: int) -> Maze:
    """Make a maze of exactly `rows` × `cols` cells, its outer wall included."""
    if kind not in KINDS:
        raise InputError(f"There is no kind of maze {kind!r}. --kind is one of {', '.join(KINDS)}.")
    check_size(rows, cols)
    if rows * cols < 2:
        raise InputError("A maze needs two cells, for its start and its exit. Enlarge --size.")
    if seed < 0:
        raise InputError(f"--seed must be 0 or more, not {seed}.")
    if min(rows, cols) < 3:  # no room for walls
        maze = Maze(np.zeros((rows, cols), np.bool_), (0, 0), ((rows - 1, cols - 1),))
    else:
        # Unlike numpy's newer Generator, RandomState draws the same in every release.
        walls = _BUILDERS[kind](rows, cols, np.random.RandomState(np.random.PCG64(seed)))
        maze = _open_doors(walls)
    about = f"{KINDS[kind].capitalize()} ({kind}, {rows} × {cols}, seed {seed})."
    return replace(maze, name=f"{kind.capitalize()} {seed}", about=about)


def _open_doors(walls: Walls) -> Maze:
    """Cut a way in at the top of the left wall, and a way out at the foot of the right wall."""
    inside = np.flatnonzero(~walls.all(axis=1))
    top, bottom = int(inside[0]), int(inside[-1])
    walls[top, : walls[top].argmin()] = False
    from_right = walls[bottom, ::-1]
    from_right[: from_right.argmin()] = False
    return Maze(walls, (top, 0), ((bottom, walls.shape[1] - 1),))


def _tree(down: int, across: int, winding: bool, random: RandomState) -> Walls:
    """Return the 2n + 1 blocks of a maze with one route between any two of its cells."""
    return carve(down, across, winding, int(random.randint(2**62, dtype=np.int64)))


def _stretch(walls: Walls, rows: int, cols: int) -> Walls:
    """Reach an even size by doubling the middle line of walls, which adds no loop."""
    for axis, size in enumerate((rows, cols)):
        if size % 2 == 0:
            middle = walls.shape[axis] // 4 * 2
            walls = np.insert(walls, middle, walls.take(middle, axis), axis)
    return walls


def _perfect(rows: int, cols: int, random: RandomState, winding: bool = True) -> Walls:
    return _stretch(_tree((rows - 1) // 2, (cols - 1) // 2, winding, random), rows, cols)


def _branching(rows: int, cols: int, random: RandomState) -> Walls:
    return _perfect(rows, cols, random, winding=False)


def _braided(rows: int, cols: int, random: RandomState) -> Walls:
    """Break through one inner wall of every dead end of a perfect maze."""
    down, across = (rows - 1) // 2, (cols - 1) // 2
    walls = _tree(down, across, True, random)
    sides = [walls[1 + row :: 2, 1 + col :: 2][:down, :across] for row, col in MOVE_STEPS]
    dead_ends = np.sum(sides, axis=0, dtype=np.uint8) == 3
    lots = random.randint(1, 256, (4, down, across), dtype=np.uint8) * np.array(sides)
    north, south, east, west = lots
    north[0] = south[-1] = east[:, -1] = west[:, 0] = 0
    highest = lots.max(axis=0)
    for side, lot in zip(sides, lots, strict=True):
        side[dead_ends & (lot == highest) & (lot > 0)] = False
    return _stretch(walls, rows, cols)


def _rooms(rows: int, cols: int, random: RandomState) -> Walls:
    """Enlarge the cells of a small maze into rooms, and narrow most of its passages to doors."""
    heights, widths = _room_sizes(rows, random), _room_sizes(cols, random)
    plan = _tree(len(heights) // 2, len(widths) // 2, False, random)
    between = np.indices(plan.shape).sum(axis=0) % 2 == 1
    between[[0, -1]] = between[:, [0, -1]] = False
    lots = random.random_sample(plan.shape)
    plan[between & (lots < 0.25)] = False  # extra passages make loops
    row, col = np.nonzero(between & ~plan & (lots > 0.08))
    plan[row, col] = True
    walls = plan.repeat(heights, axis=0).repeat(widths, axis=1)
    door_rows = heights.cumsum()[row] - 1 - random.randint(heights[row], size=len(row))
    door_cols = widths.cumsum()[col] - 1 - random.randint(widths[col], size=len(col))
    walls[door_rows, door_cols] = False
    return walls


def _room_sizes(length: int, random: RandomState) -> NDArray[np.int64]:
    """Divide a length into wall, room, wall, ..., wall."""
    count = max(1, round((length - 1) / ROOM_PITCH))
    lines = np.arange(count + 1) * (length - 1) // count
    lines[1:-1] += random.randint(-1, 2, count - 1)
    sizes = np.ones(2 * count + 1, np.int64)
    sizes[1::2] = np.diff(lines) - 1
    return sizes


def _scattered(rows: int, cols: int, random: RandomState) -> Walls:
    """Strew obstacles anywhere but on one random staircase from corner to corner."""
    field = random.randint(256, size=(rows - 2, cols - 2), dtype=np.uint8) < 256 * OBSTACLE_SHARE
    southward = random.permutation(rows + cols - 6) < rows - 3
    field[0, 0] = field[southward.cumsum(), (~southward).cumsum()] = False
    return np.pad(field, 1, constant_values=True)


_BUILDERS: dict[str, Callable[[int, int, RandomState], Walls]] = {
    "perfect": _perfect,
    "branching": _branching,
    "braided": _braided,
    "rooms": _rooms,
    "scattered": _scattered,
}
