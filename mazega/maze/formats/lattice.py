"""Finding the cells of a maze among a picture's dark and light pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazega.maze.grid import MAX_SIDE, Walls

Pixels = NDArray[np.bool_]
Positions = NDArray[np.int64]
Box = tuple[slice, slice]


@dataclass(frozen=True)
class Lattice:
    """The walls, and the pixel at the middle of each row and column of cells."""

    walls: Walls
    rows: Positions
    cols: Positions
    description: str
    thin: bool = False


def fit(dark: Pixels, mark_size: int) -> Lattice | None:
    """Try thin walls, then blocks of several pixels. `mark_size` counts the start's pixels."""
    scale = 1 if mark_size == 1 else exact_scale(dark)
    # A start that just fills one block shows that open spaces are rooms, not wide corridors.
    if mark_size != scale**2 and (lattice := _thin_walls(dark)):
        return lattice
    if scale == 1 and mark_size != 1 and (lattice := _rough_blocks(dark)):
        return lattice
    return blocks(dark, scale) if scale > 1 else None


def bounds(pixels: Pixels) -> Box:
    """Return the least box around the pixels that are set, or the whole picture if none is."""
    rows, cols = (
        slice(int(filled.argmax()), len(filled) - int(filled[::-1].argmax()))
        for filled in (np.asarray(pixels.any(axis)) for axis in (1, 0))
    )
    return rows, cols


def exact_scale(dark: Pixels) -> int:
    """Return the largest size of square blocks that make up the picture exactly."""
    edges = [np.flatnonzero(_edges(pixels)) for pixels in (dark, dark.T)]
    return int(np.gcd.reduce(np.concatenate([*edges, dark.shape])))


def blocks(dark: Pixels, scale: int) -> Lattice:
    rows, cols = (np.arange(scale // 2, side, scale) for side in dark.shape)
    size = "one pixel" if scale == 1 else f"{scale} pixels"
    walls = dark[scale // 2 :: scale, scale // 2 :: scale].copy()
    return Lattice(walls, rows, cols, f"{size} a cell")


def is_walled(dark: Pixels) -> bool:
    """Tell whether each side is mostly dark. Two pixels deep allows for a ragged edge."""
    return all(top[:2].any(axis=0).mean() >= 0.5 for top in _turns(dark))


def _turns(dark: Pixels) -> tuple[Pixels, ...]:
    """Return the picture with each of its sides on top in turn."""
    return dark, dark[::-1], dark.T, dark.T[::-1]


def _edges(dark: Pixels) -> Positions:
    """Count, for each row of pixels, where it differs from the row above."""
    counts: Positions = np.count_nonzero(dark[1:] != dark[:-1], axis=1)
    return np.concatenate(([0], counts))


def _rough_blocks(dark: Pixels) -> Lattice | None:
    """Fit blocks whose size is no whole number of pixels, or whose edges are blurred or ruled."""
    spans = []
    for pixels in (dark, dark.T):
        edges, side = _edges(pixels), len(pixels)
        # At n blocks a side, every edge falls on a crest of the nth harmonic.
        fit = np.fft.rfft(edges).real[: side // 3 + 1]
        fit[:2] = 0
        if not edges.any() or fit.max() < 0.6 * edges.sum():
            return None
        count = int(np.argmax(fit >= 0.9 * fit.max()))
        lines = np.arange(count + 1) * side / count
        trim = side / count / 4
        spans.append(np.rint([lines[:-1] + trim, lines[1:] - trim]).astype(np.int64))
    shares = _dark_shares(dark, *spans)
    walls = shares > 0.5
    unsure = (shares > 0.2) & (shares < 0.8)
    if unsure.sum() > 2 or abs(walls.mean() - dark.mean()) > 0.35 * dark.mean():
        return None
    rows, cols = (span.sum(axis=0) // 2 for span in spans)
    return Lattice(walls, rows, cols, f"about {len(dark) / len(rows):.3g} pixels a cell")


def _thin_walls(dark: Pixels) -> Lattice | None:
    """Fit evenly spaced lines of wall. Between two posts, a wall must be whole or absent."""
    if min(dark.shape) < 7 or not is_walled(dark):
        return None
    depths = np.concatenate([top[1:200].argmin(axis=0)[top[:2].any(0)] + 1 for top in _turns(dark)])
    thickness = int(np.percentile(depths, 25))
    found = [_wall_lines(pixels, thickness) for pixels in (dark, dark.T)]
    if min(map(len, found)) < 2:
        return None
    closest = min(np.diff(lines).min() for lines in found)
    rows, cols = (_wall_spans(lines, thickness, closest) for lines in found)
    if rows is None or cols is None:
        return None
    shares = _dark_shares(dark, rows, cols)
    rooms = shares[1::2, 1::2]
    if rooms.max() > 0.5 or np.count_nonzero(rooms > 0.02) > 4:  # a few may hold a letter
        return None
    for between in (shares[::2, 1::2], shares[1::2, ::2]):
        if ((between > 0.2) & (between < 1)).any():
            return None
    walls = shares > 0.5
    walls[::2, ::2] = True
    description = f"{len(rooms)} × {rooms.shape[1]} cells whose thin walls became blocks"
    return Lattice(walls, rows.sum(axis=0) // 2, cols.sum(axis=0) // 2, description, thin=True)


def _wall_lines(dark: Pixels, thickness: int) -> NDArray[np.float64]:
    """Return how far down the middle of each line of walls is; nothing if any is too thick."""
    lengthwise, length = dark, 1
    while length < (needed := thickness + thickness // 4 + 2):
        step = min(length, needed - length)
        lengthwise, length = lengthwise[:, step:] & lengthwise[:, :-step], length + step
    # Only a wall that runs along a row of pixels is longer than the walls that cross it are thick.
    profile = np.count_nonzero(lengthwise, axis=1)
    strips = np.flatnonzero(np.diff(profile > 0, prepend=0, append=0)).reshape(-1, 2)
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
    if not 2 <= places[-1] <= 1.5 * len(gaps) + 3 or abs(pitch / thickness - 2) < 0.2:
        return None
    lines = np.interp(np.arange(places[-1] + 1), places, middles) + 0.5
    spans = np.empty((2, 2 * len(lines) - 1), np.int64)
    spans[:, ::2] = lines, lines + 1
    trim = thickness / 2 + (pitch - thickness) // 6
    spans[:, 1::2] = np.ceil(lines[:-1] + trim), np.floor(lines[1:] - trim)
    return spans if (spans[1] > spans[0]).all() else None


def _dark_shares(dark: Pixels, rows: Positions, cols: Positions) -> NDArray[np.float32]:
    """Return the dark share of each rectangle. Spans hold first pixels, then those just beyond."""
    counts = np.array([dark[top:bottom].sum(axis=0, dtype=np.int32) for top, bottom in rows.T])
    running = np.pad(counts.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))
    areas = np.outer(rows[1] - rows[0], cols[1] - cols[0])
    shares = np.divide(running[:, cols[1]] - running[:, cols[0]], areas, dtype=np.float32)
    return np.asarray(shares)
