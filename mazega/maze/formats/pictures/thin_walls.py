"""Pictures in which walls are lines on a regular pitch. n cells become 2n + 1 blocks."""

import numpy as np
from numpy.typing import NDArray

from mazega.maze.formats.pictures.lattice import (
    Lattice,
    Pixels,
    Positions,
    Shades,
    TooBlurred,
    is_walled,
    means,
    runs,
    turns,
)
from mazega.maze.grid import MAX_SIDE

_FEW = 4  # places that may hold a letter, an arrow or a smudge


def thin_walls(shades: Shades, level: int) -> Lattice | None:
    """Fit lines of pixels darker than `level`. Between two posts, a wall is whole or absent."""
    dark = shades > level
    if (spans := _spans(dark)) is None:
        return None
    rows, cols = spans
    shares = means(dark, rows, cols)
    rooms = shares[1::2, 1::2]
    if rooms.max() > 0.5 or np.count_nonzero(rooms > 0.02) > _FEW:
        return None
    sides = np.zeros(shares.shape, np.bool_)
    sides[::2, 1::2] = sides[1::2, ::2] = True
    doubtful = sides & (shares > 0.2) & (shares < 1)
    walls, cells = shares > 0.5, means(shades, rows, cols)
    if np.count_nonzero(doubtful) > _FEW:
        return None
    # A hairline that falls between two rows of pixels may be fainter than `level`.
    faintest = float(cells[sides & walls].min(initial=255))
    doubtful |= sides & ~walls & (cells > min(84, 0.55 * faintest))
    if doubtful.any():
        raise TooBlurred(doubtful)
    walls[::2, ::2] = True
    description = f"{len(rooms)} × {rooms.shape[1]} cells whose thin walls became blocks"
    return Lattice(walls, rows.sum(axis=0) // 2, cols.sum(axis=0) // 2, description, thin=True)


def _spans(dark: Pixels) -> tuple[Positions, Positions] | None:
    """Return the pixels of each row and column of blocks, if the walls are evenly spaced."""
    if min(dark.shape) < 7 or not is_walled(dark):
        return None
    depths = np.concatenate([top[1:200].argmin(axis=0)[top[:2].any(0)] + 1 for top in turns(dark)])
    thickness = int(np.percentile(depths, 25))
    down, across = (_wall_lines(pixels, thickness) for pixels in (dark, dark.T))
    if min(len(down), len(across)) < 2:
        return None
    closest = min(np.diff(down).min(), np.diff(across).min())
    rows, cols = (_wall_spans(lines, thickness, closest) for lines in (down, across))
    if rows is None or cols is None:
        return None
    # Where many lines hold no wall on both axes, the pitch is only a coincidence.
    is_sparse = len(rows.T) > 3 * len(down) + 4 and len(cols.T) > 3 * len(across) + 4
    return None if is_sparse else (rows, cols)


def _wall_lines(dark: Pixels, thickness: int) -> NDArray[np.float64]:
    """Return how far down the middle of each line of walls is; nothing if any is too thick."""
    lengthwise, length = dark, 1
    while length < (needed := thickness + thickness // 4 + 2):
        step = min(length, needed - length)
        lengthwise, length = lengthwise[:, step:] & lengthwise[:, :-step], length + step
    # Only a wall that runs along a row of pixels is longer than the walls that cross it are thick.
    profile = np.count_nonzero(lengthwise, axis=1)
    strips = runs(profile > 0)
    if len(strips) > MAX_SIDE or (np.diff(strips) > 1.5 * thickness + 1).any():
        return np.empty(0)
    return np.array([np.average(range(*strip), weights=profile[slice(*strip)]) for strip in strips])


def _wall_spans(middles: NDArray[np.float64], thickness: int, closest: float) -> Positions | None:
    """Return the pixels to look at for each line of walls and each corridor between two.

    A line with no wall on it leaves a double gap. `closest` is the least gap on either axis.
    """
    gaps = np.diff(middles)
    for unit in (closest, gaps.min()):  # the second is for oblong cells
        steps = np.rint(gaps / unit)
        pitch = gaps.sum() / steps.sum()
        if abs(gaps - steps * pitch).max() <= max(1, pitch / 8) and abs(pitch / unit - 1) < 0.2:
            break
    else:
        return None
    places = np.concatenate(([0], steps.cumsum()))
    if places[-1] < 2 or abs(pitch / thickness - 2) < 0.2:
        return None
    lines = np.interp(np.arange(places[-1] + 1), places, middles) + 0.5
    spans = np.empty((2, 2 * len(lines) - 1), np.int64)
    spans[:, ::2] = lines, lines + 1
    trim = thickness / 2 + (pitch - thickness) // 6
    spans[:, 1::2] = np.ceil(lines[:-1] + trim), np.floor(lines[1:] - trim)
    return spans if (spans[1] > spans[0]).all() else None
