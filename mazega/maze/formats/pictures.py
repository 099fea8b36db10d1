"""Pictures of mazes: dark walls, a green start and red exits."""

import io
import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from mazega.errors import InputError
from mazega.maze.formats.lattice import (
    Lattice,
    Pixels,
    blocks,
    exact_scale,
    find_lattice,
    is_walled,
)
from mazega.maze.formats.reading import MAX_EXITS, Given, Sketch, two_gaps
from mazega.maze.grid import MAX_SIDE, Cell, Maze, check_ends, check_size

MAX_PIXELS = MAX_SIDE**2
MOST_RED_CELLS = 16
"""More red than this is a solution drawn on the maze."""
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "TIFF", "WEBP", "PPM")
_PALETTE = (255, 255, 255, 0, 0, 0, 0, 200, 0, 230, 0, 0)  # floor, wall, start, exit
_SIZE_KEY = "mazega cells"


def read_picture(data: bytes, given: Given) -> Sketch:
    """Read a picture from the bytes of its file."""
    if given.wall not in (None, "DARK", "LIGHT"):
        raise InputError("For a picture, --wall is dark or light.")
    image = _open(data)
    scale = _stated_scale(image)
    dark, green, red = _classify(image, given.wall == "LIGHT", most_marked=1 if scale else 0.3)
    ours = bool(scale) and exact_scale(dark) % scale == 0
    lattice = blocks(dark, scale) if ours else _framed_lattice(dark, green, red)
    check_size(*lattice.walls.shape)
    starts = _marked(green, lattice, merge=not ours)
    exits = _marked(red, lattice, merge=lattice.thin)
    note = f"Read as a picture ({(given.wall or 'dark').lower()} wall), {lattice.description}."
    if len(exits) > MOST_RED_CELLS and not ours:
        exits, note = (), f"{note} The red line is taken for floor."
    if starts or exits:
        note += " Green is the start and red an exit."
    name, about = (str(image.info.get(key, "")) * ours for key in ("Title", "Description"))
    return Sketch(lattice.walls, "picture", note, starts, exits, not ours, name, about)


def _stated_scale(image: Image.Image) -> int:
    """Return the pixels a cell of a picture that we wrote and nobody cropped, or else 0."""
    size = re.fullmatch(r"([1-9]\d{0,3})x([1-9]\d{0,3})", str(image.info.get(_SIZE_KEY)))
    if size is None:
        return 0
    scale = image.height // int(size[1])
    return scale if image.size == (scale * int(size[2]), scale * int(size[1])) else 0


def _open(data: bytes) -> Image.Image:
    """Decode the picture, once its header has shown that it is not too large."""
    too_large = InputError(
        f"The picture is beyond the limit of {MAX_SIDE:,} × {MAX_SIDE:,} pixels. Scale it down."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= MAX_PIXELS and max(image.size) <= 10 * MAX_SIDE:
                image.load()
                return image
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # pillow's decoders raise many kinds on damaged data
        raise InputError("The picture is damaged or cut short. Save it again as a PNG.") from error
    raise too_large


def _classify(
    image: Image.Image, light_walls: bool, most_marked: float
) -> tuple[Pixels, Pixels, Pixels]:
    """Return the pixels that are wall, those that are green and those that are red.

    A colour that covers more than the share `most_marked` is that of the walls or the floor.
    """
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, which convert() would clip
        levels = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray(levels > (levels.min() + levels.max()) / 2)
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    green = red = np.zeros(image.size[::-1], np.bool_)
    if image.mode not in ("1", "L"):
        image = image.convert("RGB")
        reds, greens, blues = image.split()
        green, red = (
            marks if np.count_nonzero(marks) <= most_marked * marks.size else np.zeros_like(marks)
            for marks in (_stands_out(greens, reds, blues), _stands_out(reds, greens, blues))
        )
    grey = image.convert("L")
    marks = green | red
    counts = np.array(grey.histogram(Image.fromarray(~marks)))
    shades = np.flatnonzero(counts).tolist() or [255]
    darkest, lightest = shades[0], shades[-1]
    contrast = lightest - darkest
    if contrast < 48:
        darkest, lightest = 0, 255
    elif counts[darkest + contrast // 3 : lightest - contrast // 3].sum() > 0.3 * counts.sum():
        raise InputError("The picture has too many shades to tell walls from floor. Use two.")
    walls = (np.asarray(grey) < (darkest + lightest) / 2) != light_walls
    return walls & ~marks, green, red


def _stands_out(channel: Image.Image, second: Image.Image, third: Image.Image) -> Pixels:
    return np.asarray(ImageChops.subtract(channel, ImageChops.lighter(second, third))) > 60


def _framed_lattice(dark: Pixels, green: Pixels, red: Pixels) -> Lattice:
    """Find the cells inside any light margin. An open field, with no outer wall, has no margin."""
    if dark.all() or not dark.any():
        raise InputError("The picture is blank. Draw dark walls on a light or clear ground.")
    rows, cols = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    marks, mark_size = green | red, int(np.count_nonzero(green))
    mostly_inside = 2 * np.count_nonzero(marks[box]) >= np.count_nonzero(marks)
    # Marks outside a wall with two gaps are arrows at its doors.
    if not (is_walled(dark[box] | marks[box]) and (mostly_inside or two_gaps(dark[box]))):
        return find_lattice(dark, mark_size)
    lattice = find_lattice(dark[box], mark_size)
    return replace(lattice, rows=lattice.rows + rows[0], cols=lattice.cols + cols[0])


def _marked(colour: Pixels, lattice: Lattice, merge: bool) -> tuple[Cell, ...]:
    """Return the floor cells whose middle has this colour.

    One small blot marks just the nearest cell if it covers no middle, or with `merge`.
    """
    if not colour.any():
        return ()
    cells = np.argwhere(colour[np.ix_(lattice.rows, lattice.cols)] & ~lattice.walls)
    spans = [np.flatnonzero(colour.any(axis))[[0, -1]] for axis in (1, 0)]
    axes = list(zip((lattice.rows, lattice.cols), spans, strict=True))
    small = all(np.ptp(middles.searchsorted(np.add(span, [0, 1]))) <= 3 for middles, span in axes)
    if small and (not len(cells) or (merge and _is_one_blot(colour))):
        row_gaps, col_gaps = (abs(middles - span.mean()) for middles, span in axes)
        rows, cols = np.argsort(row_gaps)[:3], np.argsort(col_gaps)[:3]
        near = [(int(row), int(col)) for row in rows for col in cols if not lattice.walls[row, col]]
        return tuple(sorted(near, key=lambda cell: row_gaps[cell[0]] + col_gaps[cell[1]])[:1])
    return tuple((row, col) for row, col in cells[: MAX_EXITS + 1].tolist())


def _is_one_blot(colour: Pixels) -> bool:
    return all((np.diff(np.flatnonzero(colour.any(axis))) == 1).all() for axis in (0, 1))


def write_picture(maze: Maze, path: Path) -> None:
    """Write a PNG of about 1,000 pixels a side, or one pixel a cell for a larger maze."""
    check_ends(maze)
    colours = maze.walls.astype(np.uint8)
    for cell in maze.exits:
        colours[cell] = 3
    if maze.start is not None:
        colours[maze.start] = 2
    scale = min(40, max(1, 1024 // max(maze.rows, maze.cols)))
    image = Image.fromarray(colours.repeat(scale, axis=0).repeat(scale, axis=1))
    image.putpalette(_PALETTE)
    notes = PngInfo()
    notes.add_text(_SIZE_KEY, f"{maze.rows}x{maze.cols}")
    for key, text in (("Title", maze.name), ("Description", maze.about)):
        notes.add_itxt(key, text.encode(errors="replace").decode())
    image.save(path, "PNG", pnginfo=notes, compress_level=3)
