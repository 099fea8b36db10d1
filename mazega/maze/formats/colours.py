"""What a picture's colours mean: walls, floor, the ends, and ink that lies on the floor."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from mazega.errors import InputError
from mazega.maze.formats.lattice import Lattice, Pixels, bounds
from mazega.maze.formats.reading import MAX_EXITS
from mazega.maze.grid import Cell

MOST_MARKED_CELLS = 16
"""More cells of one colour than this are a solution drawn on the maze."""
_FAINT, _STRONG = 20, 60  # by how much a colour's channel exceeds the others


def classify(image: Image.Image, light_walls: bool, ours: bool) -> tuple[Pixels, Pixels, Pixels]:
    """Return the pixels that are wall, those that are green and those that are red."""
    is_lossy = image.format in ("JPEG", "WEBP")
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, which convert() would clip
        levels = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray(levels > (levels.min() + levels.max()) / 2)
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    grey = np.asarray(image.convert("L"))
    green = red = ink = np.zeros(grey.shape, np.bool_)
    if image.mode not in ("1", "L"):
        reds, greens, blues = image.convert("RGB").split()
        dark = grey < (int(grey.min()) + int(grey.max())) / 2
        excesses = _excess(greens, reds, blues), _excess(reds, greens, blues)
        green, red = (e > _STRONG if ours else _ink(e, dark, 0.3) for e in excesses)
        ink = green | red
        if not light_walls:
            most = ImageChops.lighter(ImageChops.lighter(reds, greens), blues)
            least = ImageChops.darker(ImageChops.darker(reds, greens), blues)
            saturation = np.asarray(ImageChops.subtract(most, least))
            ink |= _ink(saturation * (dark & ~ink), dark & ~ink, 0.15)
    darkest, lightest = _shades(grey, ink)
    # Smoothing leaves a hairline half as strong, so the dividing shade is nearer the floor's.
    threshold = darkest + (lightest - darkest) * (0.38 if light_walls else 0.62)
    walls = ((grey < threshold) != light_walls) & ~ink
    return _without_fringe(walls, ink) if is_lossy and ink.any() else walls, green, red


def _without_fringe(walls: Pixels, ink: Pixels) -> Pixels:
    """Remove the dark specks that compression leaves around ink. A wall reaches further."""
    from scipy.ndimage import binary_propagation, maximum_filter

    return np.asarray(binary_propagation(walls & ~maximum_filter(ink, 5), mask=walls))


def _excess(channel: Image.Image, second: Image.Image, third: Image.Image) -> NDArray[np.uint8]:
    return np.asarray(ImageChops.subtract(channel, ImageChops.lighter(second, third)))


def _ink(excess: NDArray[np.uint8], dark: Pixels, most_share: float) -> Pixels:
    """Return the pixels of a colour, unless it is that of the walls or of the floor."""
    coloured = excess > _STRONG
    count, other_walls = np.count_nonzero(coloured), np.count_nonzero(dark & (excess < _FAINT))
    is_ink = count <= most_share * dark.size and count <= 3 * other_walls
    return coloured if is_ink else np.zeros_like(coloured)


def _shades(grey: NDArray[np.uint8], ink: Pixels) -> tuple[int, int]:
    """Return the darkest shade and the lightest. A plain surround, of any shade, has no say."""
    for box in (np.s_[:, :], bounds(grey != grey[0, 0])):
        counts = np.array(Image.fromarray(grey[box]).histogram(Image.fromarray(~ink[box])))
        shades = np.flatnonzero(counts).tolist() or [255]
        darkest, lightest = shades[0], shades[-1]
        third = (lightest - darkest) // 3
        if third < 16:
            return 0, 255
        if counts[darkest + third : lightest - third].sum() <= 0.3 * counts.sum():
            return darkest, lightest
    raise InputError("The picture has too many shades to tell walls from floor. Use two.")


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
    if not _is_one_patch(colour) and (colour & inside).any():  # the rest is a caption
        colour = colour & inside
    if _is_blot(colour, lattice):
        few = 0 < len(cells) <= MOST_MARKED_CELLS
        return cells if few and not merge else _nearest(colour, lattice)
    winds = _is_one_patch(colour) and colour[bounds(colour)].mean() < 0.5
    if len(cells) <= MOST_MARKED_CELLS and not winds:
        return cells
    from scipy.ndimage import distance_transform_cdt

    depths = distance_transform_cdt(np.pad(colour, 1))[1:-1, 1:-1]
    blot = depths > 2 * np.median(depths[colour]) + 1
    return _nearest(blot, lattice) if _is_blot(blot, lattice) else ()


def _is_one_patch(colour: Pixels) -> bool:
    patch = colour[bounds(colour)]
    return bool(patch.any(axis=0).all() and patch.any(axis=1).all())


def _is_blot(colour: Pixels, lattice: Lattice) -> bool:
    """Tell one patch that is solid and roughly round, or else no larger than a few cells."""
    box = bounds(colour)
    patch, axes = colour[box], zip((lattice.rows, lattice.cols), box, strict=True)
    small = all(np.ptp(at.searchsorted([span.start, span.stop])) <= 3 for at, span in axes)
    solid = bool(patch.mean() > 0.7) and max(patch.shape) <= 2 * min(patch.shape)
    return (small or solid) and _is_one_patch(colour)


def _nearest(colour: Pixels, lattice: Lattice) -> tuple[Cell, ...]:
    """Return the floor cell nearest to the middle of a blot, if there is one close by."""
    row_gaps, col_gaps = (
        abs(middles - (span.start + span.stop - 1) / 2)
        for middles, span in zip((lattice.rows, lattice.cols), bounds(colour), strict=True)
    )
    rows, cols = np.argsort(row_gaps)[:3], np.argsort(col_gaps)[:3]
    near = [(int(row), int(col)) for row in rows for col in cols if not lattice.walls[row, col]]
    return tuple(sorted(near, key=lambda cell: row_gaps[cell[0]] + col_gaps[cell[1]])[:1])
