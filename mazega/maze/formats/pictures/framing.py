"""Finding a maze in a picture, among margins, captions and frames, and choosing how to read it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from mazega.errors import InputError
from mazega.maze.formats.pictures.blocks import exact_blocks, exact_scale, rough_blocks
from mazega.maze.formats.pictures.freehand import (
    FINEST,
    coarsened,
    has_sure_passages,
    is_enclosed,
)
from mazega.maze.formats.pictures.lattice import (
    DARK,
    Box,
    Lattice,
    Pixels,
    Shades,
    TooBlurred,
    bounds,
    has_faint_hairlines,
    is_blurred,
    is_walled,
    runs,
)
from mazega.maze.formats.pictures.thin_walls import thin_walls
from mazega.maze.formats.reading import WallsUnclear, border, two_gaps


def find_lattice(shades: Shades, green: Pixels, red: Pixels, walls_named: bool) -> Lattice:
    """Try a regular grid inside other things, or alone; then a drawing; then a pixel a cell."""
    dark = shades > DARK
    if dark.all() or not dark.any():
        raise InputError("The picture is blank. Draw dark walls on a light or clear ground.")
    marks, mark_size = green | red, int(np.count_nonzero(green))
    box, inner = bounds(dark), _inner_box(dark)
    if inner != box and exact_scale(dark) <= FINEST and (found := _walled(shades, green, inner)):
        return found
    # An open field, with no outer wall, has no margin.
    outer = box if _holds_maze(dark, marks, box) else np.s_[0 : len(dark), 0 : dark.shape[1]]
    if not walls_named and border(dark).all():
        _check_ground(shades, green, marks)
    if found := _regular(shades[outer], mark_size):
        return _moved(found, outer)
    if (blurred := is_blurred(shades)) and has_faint_hairlines(shades):
        raise TooBlurred
    # Without a margin or a blot for a start, this may be a map that is meant pixel for pixel.
    is_drawing = mark_size > FINEST**2 or not (mark_size or border(dark).any())
    if is_drawing or (not mark_size and inner != box):
        for place in (inner, box)[: 1 + (inner != box)]:
            if is_enclosed(dark[place]) and (found := coarsened(dark[place])):
                return _moved(found, place)
    if blurred and not has_sure_passages(shades):
        raise TooBlurred
    return _moved(exact_blocks(dark[outer], 1), outer)


def _regular(shades: Shades, mark_size: int) -> Lattice | None:
    """Try thin walls, then blocks of several pixels. `mark_size` counts the start's pixels.

    A grid that nearly fits a blurred picture may be what was drawn, so that picture is refused.
    """
    blurred, doubt = is_blurred(shades), None
    scale = 1 if mark_size == 1 or blurred else exact_scale(shades > DARK)
    fitters: list[Callable[[Shades], Lattice | None]] = []
    # A start that just fills one block shows that open spaces are rooms, not wide corridors.
    if mark_size != scale**2:
        levels = (DARK, 150, 56) if blurred else (DARK,)
        fitters += [partial(thin_walls, level=level) for level in levels]
    if scale == 1 and mark_size != 1:
        fitters.append(rough_blocks)
    for fitter in fitters:
        try:
            if lattice := fitter(shades):
                return lattice
        except TooBlurred as error:
            doubt = doubt or error
    if doubt and blurred:
        raise doubt
    return exact_blocks(shades > DARK, scale) if scale > 1 else None


def _walled(shades: Shades, green: Pixels, box: Box) -> Lattice | None:
    """Return the grid in `box`, if it has an outer wall, and a start or two doors."""
    mark_size = int(np.count_nonzero(green[box]))
    with suppress(TooBlurred):
        found = _regular(shades[box], mark_size) if is_walled(shades[box] > DARK) else None
        if found and (mark_size > 1 or two_gaps(found.walls)):
            return _moved(found, box)
    return None


def _check_ground(shades: Shades, green: Pixels, marks: Pixels) -> None:
    """Ask about a picture whose dark border may be the margin around a light maze."""
    light = ~shades * ~marks
    if not _walled(light, green, bounds(light > DARK)):
        return
    with suppress(TooBlurred):
        found = _regular(shades, int(np.count_nonzero(green)))
        if found and min(found.walls.shape) > 2 and not border(found.walls[1:-1, 1:-1]).all():
            return  # the border is a single wall
    raise WallsUnclear(
        "The maze seems to be light on a dark ground. "
        "Say which are the walls, with --wall light or --wall dark.",
        ("light", "dark"),
    )


def _holds_maze(dark: Pixels, marks: Pixels, box: Box) -> bool:
    mostly_inside = 2 * np.count_nonzero(marks[box]) >= np.count_nonzero(marks)
    # Marks outside a wall with two gaps are arrows at its doors.
    return is_walled(dark[box] | marks[box]) and bool(mostly_inside or two_gaps(dark[box]))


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
    filled = runs(np.any(dark, axis=1))
    return slice(*filled[np.diff(filled).argmax()].tolist())
