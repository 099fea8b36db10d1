"""What every reader is given and hands back, and how a maze's ends are then settled."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy.ndimage import label  # unlike a kernel, it never compiles

from mazega.errors import InputError
from mazega.maze.grid import Cell, Maze, Walls, check_ends

MAX_EXITS = 100_000
WALLED = 0.75
"""The share of 1s on a border that leaves no doubt that 1 is the wall."""


@dataclass(frozen=True)
class Reading:
    """A maze and how it was read. `format` is "maze" only for mazega's own files."""

    maze: Maze
    format: str
    note: str


class WallsUnclear(InputError):
    """A grid that can be read in more than one way. Each of `choices` is a value for `wall`."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


@dataclass(frozen=True)
class Given:
    """The user's options, which overrule the file."""

    start: Cell | None = None
    exits: tuple[Cell, ...] = ()
    wall: str | None = None

    @property
    def both_ends(self) -> bool:
        return self.start is not None and bool(self.exits)


@dataclass(frozen=True)
class Sketch:
    """What a reader found. With `gaps`, two gaps in the border stand in for unmarked ends.

    `backwards` says that a label makes the second gap the start. `stated` holds the two places
    that lines beside the grid give, which may be row and column or x and y, from 0 or from 1.
    """

    walls: Walls
    format: str
    note: str
    starts: tuple[Cell, ...] = ()
    exits: tuple[Cell, ...] = ()
    gaps: bool = True
    backwards: bool = False
    stated: tuple[Cell, ...] = ()
    name: str = ""
    about: str = ""


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of the file in front of a reader's complaint."""
    try:
        yield
    except InputError as error:
        message = str(error)
        error.args = (f"{source}{',' if message.startswith('line ') else ':'} {message}",)
        raise


def finish(sketch: Sketch, given: Given, name: str) -> Reading:
    """Settle the ends and check them. `name` is for a maze whose file gives none."""
    start, exits, origin = choose_ends(sketch, given)
    maze = Maze(sketch.walls, start, exits, sketch.name or name, sketch.about)
    check_ends(maze)
    return Reading(maze, sketch.format, f"{sketch.note} {origin}".strip())


def choose_ends(sketch: Sketch, given: Given) -> tuple[Cell | None, tuple[Cell, ...], str]:
    """Return the start and exits, from options, else marks, else gaps; and a remark on that."""
    if given.start is None and len(sketch.starts) > 1:
        first, second = (f"{row},{col}" for row, col in sketch.starts[:2])
        raise InputError(
            f"There is more than one start: at {first} and at {second} (row,column from 0). "
            "Keep one, or give --start ROW,COL."
        )
    start = given.start or next(iter(sketch.starts), None)
    exits = tuple(dict.fromkeys(given.exits or sketch.exits))
    if len(exits) > MAX_EXITS:
        raise InputError(f"There are more than {MAX_EXITS:,} exits. Give --exit ROW,COL.")
    unmarked = sketch.gaps and not (sketch.starts or sketch.exits or given.both_ends)
    if unmarked and (gaps := _ordered_gaps(sketch)):
        first_gap, second_gap = gaps
        if start in second_gap or not set(exits).isdisjoint(first_gap):
            first_gap, second_gap = second_gap, first_gap
        remark = "Ends that were not given are" if start or exits else "The ends are"
        return start or first_gap[0], exits or second_gap, f"{remark} the two gaps in the border."
    return start, exits, ""


def _ordered_gaps(sketch: Sketch) -> list[tuple[Cell, ...]]:
    """Return the start's gap and the exit's; nothing if the file states other ends."""
    gaps = two_gaps(sketch.walls)
    if not (gaps and sketch.stated):
        return gaps[::-1] if sketch.backwards else gaps
    for base, step, order in product((0, 1), (1, -1), (gaps, gaps[::-1])):
        ends = [(row - base, col - base)[::step] for row, col in sketch.stated]
        if ends[0] in order[0] and ends[1] in order[1]:
            return order
    return []


def border(grid: NDArray[Any]) -> NDArray[Any]:
    """Return the outermost cells, clockwise from the top left."""
    return np.concatenate((grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]))


def two_gaps(walls: Walls) -> list[tuple[Cell, ...]]:
    """Return the cells of each gap in reading order, if the border is a wall with just two."""
    ring = border(walls)
    begins = ~ring & np.roll(ring, 1)
    if min(walls.shape) < 3 or begins.sum() != 2 or (~ring).sum() > max(2, ring.size // 4):
        return []
    rows = border(np.broadcast_to(np.arange(len(walls))[:, None], walls.shape))
    cols = border(np.broadcast_to(np.arange(walls.shape[1]), walls.shape))
    first = begins.cumsum() == 1
    return sorted(
        tuple(sorted(zip(rows[gap].tolist(), cols[gap].tolist(), strict=True)))
        for gap in (~ring & first, ~ring & ~first)
    )


def has_route(sketch: Sketch, given: Given) -> bool:
    """Tell whether this reading of a grid has ends that are joined."""
    try:
        maze = finish(sketch, given, "").maze
    except InputError:
        return False
    if maze.start is None or not maze.exits:
        return False
    regions, _ = label(~maze.walls)
    return any(regions[cell] == regions[maze.start] for cell in maze.exits)
