"""Finding a maze in a picture, among margins, captions and frames, or drawn by hand."""

from dataclasses import replace

import numpy as np

from mazega.errors import InputError
from mazega.maze.formats.lattice import (
    Box,
    Lattice,
    Pixels,
    Positions,
    blocks,
    bounds,
    exact_scale,
    fit,
    is_walled,
)
from mazega.maze.formats.reading import WallsUnclear, border, two_gaps

_FINEST = 3  # pixels a cell of a freehand drawing; below this, each pixel is a cell
_TOUCHING = np.ones((3, 3))  # walls that meet at a corner let nobody through


def find_lattice(dark: Pixels, green: Pixels, red: Pixels, walls_named: bool) -> Lattice:
    """Try a regular grid inside other things, or alone; then a drawing; then a pixel a cell."""
    if dark.all() or not dark.any():
        raise InputError("The picture is blank. Draw dark walls on a light or clear ground.")
    marks, mark_size = green | red, int(np.count_nonzero(green))
    box, inner = bounds(dark), _inner_box(dark)
    if inner != box and exact_scale(dark) <= _FINEST and (found := _walled(dark, green, inner)):
        return found
    # An open field, with no outer wall, has no margin.
    outer = box if _holds_maze(dark, marks, box) else np.s_[0 : len(dark), 0 : dark.shape[1]]
    found = fit(dark[outer], mark_size)
    has_dark_margin = border(dark).all() and (not found or _has_double_wall(found.walls))
    if (
        has_dark_margin
        and not walls_named
        and _walled(light := ~(dark | marks), green, bounds(light))
    ):
        raise WallsUnclear(
            "The maze seems to be light on a dark ground. "
            "Say which are the walls, with --wall light or --wall dark.",
            ("light", "dark"),
        )
    if found:
        return _moved(found, outer)
    # Without a margin or a blot for a start, this may be a map that is meant pixel for pixel.
    is_drawing = mark_size > _FINEST**2 or not (mark_size or border(dark).any())
    if is_drawing or (not mark_size and inner != box):
        for place in (inner, box)[: 1 + (inner != box)]:
            if _is_enclosed(dark[place]) and (found := _coarsened(dark[place])):
                return _moved(found, place)
    return _moved(blocks(dark[outer], 1), outer)


def _holds_maze(dark: Pixels, marks: Pixels, box: Box) -> bool:
    mostly_inside = 2 * np.count_nonzero(marks[box]) >= np.count_nonzero(marks)
    # Marks outside a wall with two gaps are arrows at its doors.
    return is_walled(dark[box] | marks[box]) and bool(mostly_inside or two_gaps(dark[box]))


def _has_double_wall(walls: Pixels) -> bool:
    return min(walls.shape) < 3 or bool(border(walls[1:-1, 1:-1]).all())


def _walled(dark: Pixels, green: Pixels, box: Box) -> Lattice | None:
    """Return the grid in `box`, if it has an outer wall, and a start or two doors."""
    mark_size = int(np.count_nonzero(green[box]))
    found = fit(dark[box], mark_size) if is_walled(dark[box]) else None
    return _moved(found, box) if found and (mark_size > 1 or two_gaps(found.walls)) else None


def _moved(lattice: Lattice, box: Box) -> Lattice:
    return replace(lattice, rows=lattice.rows + box[0].start, cols=lattice.cols + box[1].start)


def _inner_box(dark: Pixels) -> Box:
    """Return the largest thing in the picture that blank lines set apart, inside any frame."""
    box = bounds(dark)
    for _ in range(3):
        # Two pixels more allow for a frame's blurred edge.
        inside = _within(box, bounds(~dark[box]), 2)
        if min(dark[inside].shape) > 2 and dark[inside].any() and not border(dark[inside]).any():
            box = inside
        rows = _widest(dark[box])
        box = _within(box, (rows, _widest(dark[box][rows].T)))
    return box


def _within(box: Box, part: Box, inset: int = 0) -> Box:
    rows, cols = (
        slice(whole.start + span.start + inset, max(0, whole.start + span.stop - inset))
        for whole, span in zip(box, part, strict=True)
    )
    return rows, cols


def _widest(dark: Pixels) -> slice:
    """Return the longest run of rows with no blank one among them."""
    runs = np.flatnonzero(np.diff(dark.any(axis=1), prepend=0, append=0)).reshape(-1, 2)
    return slice(*runs[np.diff(runs).argmax()].tolist())


def _is_enclosed(dark: Pixels) -> bool:
    """Tell whether walls hide most of the far side from every direction."""
    return min(dark.shape) >= 12 * _FINEST and all(dark.any(axis).mean() > 0.9 for axis in (0, 1))


def _coarsened(dark: Pixels) -> Lattice | None:
    """Return the largest cells that close no passage. A cell with any dark in it is a wall."""
    from scipy.ndimage import label

    if _pooled(dark, _FINEST)[0].mean() > (1 + dark.mean()) / 2:
        return None
    pieces = label(dark, _TOUCHING)[0][dark]
    _, firsts, areas = np.unique(pieces, return_index=True, return_counts=True)
    anchors = np.argwhere(dark)[firsts[areas > areas.sum() / 100]]  # letters and specks may merge
    rooms = np.bincount(label(np.pad(~dark, 1, constant_values=True))[0].ravel())[1:]
    for size in np.geomspace(min(dark.shape) / 12, _FINEST, 24).tolist():
        walls, tops, lefts = _pooled(dark, size)
        rows, cols = (
            (firsts + np.append(firsts[1:], side)) // 2
            for firsts, side in zip((tops, lefts), dark.shape, strict=True)
        )
        places = (
            tops.searchsorted(anchors[:, 0], "right"),
            lefts.searchsorted(anchors[:, 1], "right"),
        )
        if (
            walls.mean() <= (1 + dark.mean()) / 2
            and len(set(label(np.pad(walls, 1), _TOUCHING)[0][places].tolist())) == len(anchors)
            and label(np.pad(~walls, 1, constant_values=True))[1] <= (rooms >= size**2).sum()
        ):
            description = f"drawn freely, at about {size:.0f} pixels a cell"
            return Lattice(walls, rows, cols, description, thin=True)
    return None


def _pooled(dark: Pixels, size: float) -> tuple[Pixels, Positions, Positions]:
    """Return which cells of about this size hold any dark, and the first pixels of the cells."""
    tops, lefts = (np.arange(n := round(side / size)) * side // n for side in dark.shape)
    strips = np.array([strip.any(axis=0) for strip in np.split(dark, tops[1:])])
    return np.logical_or.reduceat(strips, lefts, axis=1), tops, lefts
