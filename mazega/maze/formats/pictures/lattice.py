"""A grid of cells laid over a picture, and what the ways of finding one share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazega.errors import InputError
from mazega.maze.grid import Walls

Pixels = NDArray[np.bool_]
Shades = NDArray[np.uint8]
"""How much wall each pixel holds, from 0 to 255."""
Positions = NDArray[np.int64]
Box = tuple[slice, slice]

DARK = 96
"""Smoothing leaves a hairline half as strong, so a pixel is dark at less than half."""


@dataclass(frozen=True)
class Lattice:
    """The walls, and the pixel at the middle of each row and column of cells."""

    walls: Walls
    rows: Positions
    cols: Positions
    description: str
    thin: bool = False


class TooBlurred(InputError):
    """A picture that could be read, but perhaps as another maze than it shows."""

    def __init__(self, doubtful: Walls | None = None) -> None:
        doubt = "where its cells lie"
        if doubtful is not None:
            row, col = np.argwhere(doubtful)[0]
            doubt = f"whether the cell {row},{col} (row,column from 0) is a wall"
        super().__init__(
            f"The picture is too small or blurred to tell {doubt}. "
            "Use a larger or sharper one, best a PNG."
        )


def is_blurred(shades: Shades) -> bool:
    """Tell a picture that was smoothed or compressed from one drawn in a few flat colours."""
    return bool(np.count_nonzero(Image.fromarray(shades).histogram()) > 8)


def has_faint_hairlines(shades: Shades) -> bool:
    """Tell walls so thin and weak that a gap in one may be none."""
    dark = shades > DARK
    inner = dark[:-2, 1:-1] & dark[2:, 1:-1] & dark[1:-1, :-2] & dark[1:-1, 2:]
    return bool(np.count_nonzero(inner) < np.count_nonzero(dark) / 10 and shades[dark].mean() < 200)


def bounds(pixels: Pixels) -> Box:
    """Return the least box around the pixels that are set, or the whole picture if none is."""
    rows, cols = (
        slice(int(filled.argmax()), len(filled) - int(filled[::-1].argmax()))
        for filled in (np.asarray(pixels.any(axis)) for axis in (1, 0))
    )
    return rows, cols


def is_one_patch(pixels: Pixels) -> bool:
    """Tell whether no blank row or column parts the pixels that are set."""
    patch = pixels[bounds(pixels)]
    return bool(patch.any(axis=0).all() and patch.any(axis=1).all())


def runs(flags: Pixels) -> Positions:
    """Return where each run of set flags begins, and the place just beyond it."""
    return np.flatnonzero(np.diff(flags, prepend=0, append=0)).reshape(-1, 2)


def turns(dark: Pixels) -> tuple[Pixels, ...]:
    """Return the picture with each of its sides on top in turn."""
    return dark, dark[::-1], dark.T, dark.T[::-1]


def is_walled(dark: Pixels) -> bool:
    """Tell whether each side is mostly dark. Two pixels deep allows for a ragged edge."""
    return all(top[:2].any(axis=0).mean() >= 0.5 for top in turns(dark))


def means(pixels: Pixels | Shades, rows: Positions, cols: Positions) -> NDArray[np.float32]:
    """Return the mean of each rectangle. Spans hold first pixels, then those just beyond."""
    sums = np.array([pixels[top:bottom].sum(axis=0, dtype=np.uint32) for top, bottom in rows.T])
    running = np.pad(sums.cumsum(axis=1, dtype=np.uint32), ((0, 0), (1, 0)))
    areas = np.outer(rows[1] - rows[0], cols[1] - cols[0])
    return np.asarray(np.divide(running[:, cols[1]] - running[:, cols[0]], areas, dtype=np.float32))
