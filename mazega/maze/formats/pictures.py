"""Pictures of mazes: dark walls, a green start and red exits."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from mazega.errors import InputError
from mazega.maze.formats.lattice import Lattice, Pixels, blocks, exact_scale, find_lattice
from mazega.maze.formats.reading import MAX_EXITS, Given, Sketch
from mazega.maze.grid import MAX_SIDE, Cell, Maze, check_ends, check_size

MAX_PIXELS = MAX_SIDE**2
MOST_RED_CELLS = 16
"""More red than this is a solution drawn on the maze."""
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "TIFF", "WEBP", "PPM")
_PALETTE = (255, 255, 255, 0, 0, 0, 0, 200, 0, 230, 0, 0)  # floor, wall, start, exit
_SCALE_KEY = "mazega pixels per cell"


def read_picture(data: bytes, given: Given) -> Sketch:
    if given.wall not in (None, "DARK", "LIGHT"):
        raise InputError("For a picture, --wall is dark or light.")
    image = _open(data)
    scale = str(image.info.get(_SCALE_KEY))[:4]
    most_marked = 1.0 if scale.isdecimal() else 0.3
    dark, green, red = _classify(image, given.wall == "LIGHT", most_marked)
    # A picture of ours that was resized or cropped since is read like any other.
    ours = scale.isdecimal() and int(scale) > 0 and exact_scale(dark) % int(scale) == 0
    if not ours:
        box = _frame(dark, green | red)
        dark, green, red = dark[box], green[box], red[box]
    lattice = blocks(dark, int(scale)) if ours else find_lattice(dark, np.count_nonzero(green))
    check_size(*lattice.walls.shape)
    starts, exits = _marked(green, lattice), _marked(red, lattice)
    note = f"Read as a picture ({(given.wall or 'dark').lower()} wall), {lattice.description}."
    if len(exits) > MOST_RED_CELLS and not ours:
        exits, note = (), f"{note} The red line is taken for floor."
    if starts or exits:
        note += " Green is the start and red an exit."
    for cell in starts + exits:
        lattice.walls[cell] = False
    name, about = (str(image.info.get(key, "")) * ours for key in ("Title", "Description"))
    return Sketch(lattice.walls, "picture", note, starts, exits, not ours, name, about)


def _open(data: bytes) -> Image.Image:
    """Decode the picture, once its header has shown that it is not too large."""
    too_large = InputError(
        f"The picture is beyond the limit of {MAX_SIDE:,} × {MAX_SIDE:,} pixels. Scale it down."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= MAX_PIXELS:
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


def _frame(dark: Pixels, marks: Pixels) -> tuple[slice, slice]:
    """Return the part inside a light margin, if an outer wall runs round it and holds the marks."""
    rows, cols = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    if rows.size:
        box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        inner = (dark | marks)[box]
        sides = (inner, inner[::-1], inner.T, inner.T[::-1])
        walled = min(side[:2].any(axis=0).mean() for side in sides) >= 0.5
        if walled and 2 * np.count_nonzero(marks[box]) >= np.count_nonzero(marks):
            return box
    return np.s_[:, :]


def _marked(colour: Pixels, lattice: Lattice) -> tuple[Cell, ...]:
    """Return the cells whose middle has this colour, or else the cell nearest to a small dot."""
    if not colour.any():
        return ()
    cells = np.argwhere(colour[np.ix_(lattice.rows, lattice.cols)])[: MAX_EXITS + 1]
    if not cells.size:
        row, col = (np.median(np.flatnonzero(colour.any(axis))) for axis in (1, 0))
        return ((int(abs(lattice.rows - row).argmin()), int(abs(lattice.cols - col).argmin())),)
    return tuple((row, col) for row, col in cells.tolist())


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
    for key, text in ((_SCALE_KEY, str(scale)), ("Title", maze.name), ("Description", maze.about)):
        notes.add_itxt(key, text)
    image.save(path, "PNG", pnginfo=notes, compress_level=3)
