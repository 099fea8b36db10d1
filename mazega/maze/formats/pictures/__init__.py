"""Pictures of mazes: dark walls, a green start and red exits.

`colours` parts walls, floor and ink. `framing` finds the maze, and lays a `lattice` of cells over
it with `thin_walls`, `blocks` or `freehand`. `marks` then finds the ends among the cells.
"""

import io
import re
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo

from mazega.errors import InputError
from mazega.maze.formats.pictures.blocks import exact_blocks, exact_scale
from mazega.maze.formats.pictures.colours import LOSSY, classify
from mazega.maze.formats.pictures.framing import find_lattice
from mazega.maze.formats.pictures.lattice import DARK
from mazega.maze.formats.pictures.marks import cells_under, check_detail, marked
from mazega.maze.formats.reading import Given, Sketch
from mazega.maze.grid import MAX_SIDE, Maze, check_ends, check_size

MAX_PIXELS = MAX_SIDE**2
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "TIFF", "WEBP", "PPM")
_PALETTE = (255, 255, 255, 0, 0, 0, 0, 200, 0, 230, 0, 0)  # floor, wall, start, exit
_SIZE_KEY = "mazega cells"


def read_picture(data: bytes, given: Given) -> Sketch:
    """Read a picture from the bytes of its file."""
    if given.wall not in (None, "DARK", "LIGHT"):
        raise InputError("For a picture, --wall is dark or light.")
    image = _open(data)
    scale = _stated_scale(image)
    shades, green, red = classify(image, given.wall == "LIGHT", bool(scale))
    ours = bool(scale) and exact_scale(dark := shades > DARK) % scale == 0
    if ours:
        lattice = exact_blocks(dark, scale)
        starts, exits = cells_under(green, lattice), cells_under(red, lattice)
    else:
        lattice = find_lattice(shades, green, red, bool(given.wall))
        if image.format in LOSSY:
            check_detail(shades, lattice, bool(green.any() or red.any()))
        starts, exits = marked(green, lattice, merge=True), marked(red, lattice, lattice.thin)
    check_size(*lattice.walls.shape)
    note = f"Read as a picture ({(given.wall or 'dark').lower()} wall), {lattice.description}."
    for name, colour, cells in (("green", green, starts), ("red", red, exits)):
        if not cells and colour.any():
            note += f" What is {name} is taken for floor."
    if starts or exits:
        note += " Green is the start and red an exit."
    name, about = (str(image.info.get(key, "")) * ours for key in ("Title", "Description"))
    return Sketch(lattice.walls, "picture", note, starts, exits, not ours, name=name, about=about)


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
                ImageOps.exif_transpose(image, in_place=True)
                return image
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # pillow's decoders raise many kinds on damaged data
        raise InputError("The picture is damaged or cut short. Save it again as a PNG.") from error
    raise too_large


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
