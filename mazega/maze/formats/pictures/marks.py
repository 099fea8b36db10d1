"""Which cells a picture's green and red mark as the ends."""

import numpy as np
lazy from scipy.ndimage import distance_transform_cdt

from mazega.maze.formats.pictures.lattice import (
    Lattice,
    Pixels,
    Shades,
    TooBlurred,
    bounds,
    has_faint_hairlines,
    is_one_patch,
)
from mazega.maze.formats.reading import MAX_EXITS
from mazega.maze.grid import Cell

MOST_MARKED_CELLS = 16
"""More cells of one colour than this are a solution drawn on the maze."""


def check_detail(shades: Shades, lattice: Lattice, has_marks: bool) -> None:
    """Refuse a compressed picture with detail finer than its colours, which are kept at half size.

    A mark may have run over a wall there, or in the smallest blocks have faded into one.
    """
    size = np.ptp(lattice.rows) / max(1, len(lattice.rows) - 1)
    has_small_blocks = not lattice.thin and 1 < size < (3.5 if has_marks else 2.5)
    if has_small_blocks or (has_marks and has_faint_hairlines(shades)):
        raise TooBlurred


def cells_under(colour: Pixels, lattice: Lattice) -> tuple[Cell, ...]:
    """Return the floor cells whose middle has this colour."""
    cells = np.argwhere(colour[np.ix_(lattice.rows, lattice.cols)] & ~lattice.walls)
    return tuple((row, col) for row, col in cells[: MAX_EXITS + 1].tolist())


def marked(colour: Pixels, lattice: Lattice, merge: bool) -> tuple[Cell, ...]:
    """Return the cells that a colour marks. A line marks none, but a blot on it does.

    One blot marks just the nearest cell if it covers no middle, or many, or with `merge`.
    """
    if not colour.any():
        return ()
    cells = cells_under(colour, lattice)
    inside = np.zeros_like(colour)
    inside[lattice.rows[0] : lattice.rows[-1] + 1, lattice.cols[0] : lattice.cols[-1] + 1] = True
    if not is_one_patch(colour) and (colour & inside).any():  # the rest is a caption
        colour = colour & inside
    if _is_blot(colour, lattice):
        few = 0 < len(cells) <= MOST_MARKED_CELLS
        return cells if few and not merge else _nearest(colour, lattice)
    winds = is_one_patch(colour) and colour[bounds(colour)].mean() < 0.5
    if len(cells) <= MOST_MARKED_CELLS and not winds:
        return cells
    depths = distance_transform_cdt(np.pad(colour, 1))[1:-1, 1:-1]
    blot = depths > 2 * np.median(depths[colour]) + 1
    return _nearest(blot, lattice) if _is_blot(blot, lattice) else ()


def _is_blot(colour: Pixels, lattice: Lattice) -> bool:
    """Tell one patch that is solid and roughly round, or else no larger than a few cells."""
    box = bounds(colour)
    patch, axes = colour[box], zip((lattice.rows, lattice.cols), box, strict=True)
    small = all(np.ptp(at.searchsorted([span.start, span.stop])) <= 3 for at, span in axes)
    solid = bool(patch.mean() > 0.7) and max(patch.shape) <= 2 * min(patch.shape)
    return (small or solid) and is_one_patch(colour)


def _nearest(colour: Pixels, lattice: Lattice) -> tuple[Cell, ...]:
    """Return the floor cell nearest to the middle of a blot, if there is one close by."""
    row_gaps, col_gaps = (
        abs(middles - (span.start + span.stop - 1) / 2)
        for middles, span in zip((lattice.rows, lattice.cols), bounds(colour), strict=True)
    )
    rows, cols = np.argsort(row_gaps)[:3], np.argsort(col_gaps)[:3]
    near = [(int(row), int(col)) for row in rows for col in cols if not lattice.walls[row, col]]
    return tuple(sorted(near, key=lambda cell: row_gaps[cell[0]] + col_gaps[cell[1]])[:1])
