"""What a picture's colours mean: walls, floor, and ink that lies on the floor."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
lazy from scipy.ndimage import binary_propagation, maximum_filter

from mazega.errors import InputError
from mazega.maze.formats.pictures.lattice import (
    DARK,
    Box,
    Pixels,
    Shades,
    bounds,
    is_blurred,
    is_one_patch,
)

Levels = NDArray[np.uint8]
LOSSY = ("JPEG", "WEBP")
_FAINT, _STRONG = 24, 60  # by how much a colour's channel exceeds the others
_REACH = 4  # pixels over which smoothing and compression spread a colour


def classify(image: Image.Image, light_walls: bool, ours: bool) -> tuple[Shades, Pixels, Pixels]:
    """Return how much wall each pixel holds, and the pixels that are green and that are red."""
    is_lossy = image.format in LOSSY
    image = _flattened(image)
    grey = np.array(ImageChops.invert(image.convert("L")) if light_walls else image.convert("L"))
    green = red = ink = np.zeros(grey.shape, np.bool_)
    if image.mode not in ("1", "L"):
        dark = grey < (int(grey.min()) + int(grey.max())) / 2
        excesses = greenness, redness, otherness = _excesses(image)
        green, red = (
            excess > _STRONG if ours else _ink(excess, dark, 0.3, is_lossy)
            for excess in (greenness, redness)
        )
        other = _ink(otherness * dark, dark & ~(green | red), 0.15)
        ink = green | red | other
        if ink.any() and is_blurred(grey * ~ink):
            wall_grey = _lower_quartile(grey, dark & ~ink)
            for excess, colour in zip(excesses, (green, red, other), strict=True):
                _lift_ink(grey, wall_grey, excess, colour)
        else:
            grey[ink] = 255
    scale = np.interp(range(256), _shade_range(grey, ink), (255, 0))
    shades = np.array(Image.fromarray(grey).point(scale.round().tolist()))
    if is_lossy and ink.any():
        _fade_specks(shades, ink)
    return shades, green, red


def _flattened(image: Image.Image) -> Image.Image:
    """Return the picture with 8 bits a channel, on white if it is transparent."""
    if image.mode.startswith(("I", "F")):  # convert() would clip these
        levels = np.nan_to_num(np.asarray(image, np.float32))
        return Image.fromarray(levels > (levels.min() + levels.max()) / 2)
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    return image


def _excesses(image: Image.Image) -> tuple[Levels, Levels, Levels]:
    """Return how green each pixel is, how red, and how strongly of any other colour."""
    red, green, blue = (np.asarray(channel) for channel in image.convert("RGB").split())
    most = np.maximum(np.maximum(red, green), blue)
    greenness, redness = most - np.maximum(red, blue), most - np.maximum(green, blue)
    saturation = most - np.minimum(np.minimum(red, green), blue)
    return greenness, redness, saturation * (greenness + redness <= saturation // 4 * 3)


def _ink(excess: Levels, dark: Pixels, most_share: float, faded: bool = False) -> Pixels:
    """Return the pixels of a colour, unless it is that of the walls or of the floor.

    Compression leaves a small mark `faded`, so then one faint patch counts too.
    """
    peak = int(excess.max())
    if peak <= _FAINT or not dark.any():
        return np.zeros_like(dark)
    tint = 2 * _lower_quartile(excess, dark)  # as far as the walls' own colour varies
    coloured = excess > tint + _STRONG
    if faded and tint < _FAINT and tint + _FAINT < peak < tint + 2 * _STRONG:
        faint = excess > max(tint + _FAINT, (tint + peak) // 2)
        coloured = faint if is_one_patch(faint) else coloured
    return coloured if np.count_nonzero(coloured) <= most_share * dark.size else np.zeros_like(dark)


def _lift_ink(grey: Levels, wall_grey: int, excess: Levels, ink: Pixels) -> None:
    """Turn the share of ink in each pixel into floor, where it has run over walls and floor.

    The most coloured pixel nearby shows the pure ink. One that is darker than that is partly wall.
    """
    if not ink.any():
        return
    floor, box = int(grey.max()), _around(ink)
    grey, excess, ink = grey[box], excess[box], ink[box]
    purest = maximum_filter((excess.astype(np.uint16) << 8 | grey) * ink, 2 * _REACH + 1)
    near = purest > 0
    pure_excess, pure_grey = np.divmod(purest[near].astype(np.float32), 256)
    wall = np.minimum(wall_grey, pure_grey / 2) - 1
    share = np.minimum(excess[near] / pure_excess, (grey[near] - wall).clip(0) / (pure_grey - wall))
    grey[near] = (grey[near] + share * (floor - pure_grey)).clip(0, floor)


def _fade_specks(shades: Shades, ink: Pixels) -> None:
    """Leave in doubt the dark specks that compression puts around ink. A wall reaches further."""
    box = _around(ink)
    dark = shades[box] > DARK
    shades[box][dark & ~binary_propagation(dark & ~maximum_filter(ink[box], 5), mask=dark)] = DARK


def _around(ink: Pixels) -> Box:
    rows, cols = (slice(max(0, span.start - _REACH), span.stop + _REACH) for span in bounds(ink))
    return rows, cols


def _lower_quartile(levels: Levels, where: Pixels) -> int:
    counts = _histogram(levels, where).cumsum()
    return int(counts.searchsorted(counts[-1] / 4))


def _histogram(levels: Levels, where: Pixels) -> NDArray[np.int64]:
    return np.array(Image.fromarray(levels).histogram(Image.fromarray(where)))


def _shade_range(grey: Levels, ink: Pixels) -> tuple[int, int]:
    """Return the darkest shade and the lightest. A plain surround, of any shade, has no say."""
    for box in (np.s_[:, :], bounds(grey != grey[0, 0])):
        counts = _histogram(grey[box], ~ink[box])
        shades = np.flatnonzero(counts).tolist() or [255]
        darkest, lightest = shades[0], shades[-1]
        third = (lightest - darkest) // 3
        if third < 16:
            return 0, 255
        if counts[darkest + third : lightest - third].sum() <= 0.3 * counts.sum():
            return darkest, lightest
    raise InputError("The picture has too many shades to tell walls from floor. Use two.")
