"""Antialiased shapes. Small ones are painted large once, shrunk, and kept."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise, repeat

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.typing import Point, RectLike

from mazega.draw.theme import Colour

_OVERSIZE = 4


class Pen:
    """Paints on a square whose sides run from 0 to `units`."""

    def __init__(self, surface: pygame.Surface, units: float) -> None:
        self._surface = surface
        self._scale = surface.get_width() / units

    def ellipse(self, colour: Colour, x: float, y: float, across: float, down: float) -> None:
        """Fill an ellipse, given its centre and its two radii."""
        box = [value * self._scale for value in (x - across, y - down, 2 * across, 2 * down)]
        pygame.draw.ellipse(self._surface, colour, [round(value) for value in box])

    def line(self, colour: Colour, width: float, *xy: float) -> None:
        """Stroke a line through x, y, x, y..., with round ends and joins."""
        points = self._points(xy)
        radius = width * self._scale / 2
        for start, end in pairwise(points):
            if start != end:
                side = (end - start).normalize().rotate(90) * (radius - 0.5)
                corners = [start + side, end + side, end - side, start - side]
                pygame.draw.polygon(self._surface, colour, corners)
        for point in points:
            pygame.draw.circle(self._surface, colour, point + pygame.Vector2(0.5), radius)

    def polygon(self, colour: Colour, *xy: float) -> None:
        """Fill a polygon with corners x, y, x, y..."""
        pygame.draw.polygon(self._surface, colour, self._points(xy))

    def _points(self, xy: Sequence[float]) -> list[pygame.Vector2]:
        return [pygame.Vector2(p) * self._scale for p in zip(xy[::2], xy[1::2], strict=True)]


def sprite(size: int, edge: Colour, paint: Callable[[pygame.Surface], object]) -> pygame.Surface:
    """Return a smooth square picture. `edge` is the colour that fades out at its outline."""
    factor = _OVERSIZE if size < 200 else 2
    large = pygame.Surface((size * factor, size * factor), pygame.SRCALPHA)
    large.fill((*edge, 0))
    paint(large)
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=512)
def disc_image(diameter: int, colour: Colour, alpha: int = 255, width: float = 0) -> pygame.Surface:
    """Return a disc, or a ring if it has a `width`."""

    def paint(large: pygame.Surface) -> None:
        stroke = round(width * large.get_width() / diameter)
        middle = large.get_rect().center
        pygame.draw.circle(large, (*colour, alpha), middle, large.get_width() // 2, stroke)

    return sprite(diameter, colour, paint)


def disc(
    surface: pygame.Surface,
    colour: Colour,
    centre: Point,
    radius: float,
    alpha: int = 255,
    width: float = 0,
) -> None:
    """Draw a disc, or a ring if it has a `width`."""
    centred(surface, disc_image(max(1, round(2 * radius)), colour, alpha, width), centre)


def centred(surface: pygame.Surface, image: pygame.Surface, centre: Point) -> None:
    """Draw an image with its middle at a point."""
    left, top = centre[0] - image.get_width() / 2, centre[1] - image.get_height() / 2
    surface.blit(image, (round(left), round(top)))


def scatter(surface: pygame.Surface, image: pygame.Surface, corners: NDArray[np.number]) -> None:
    """Draw an image many times, with its top left corner at each x and y."""
    xs, ys = (corners.round() if corners.dtype.kind == "f" else corners).T.tolist()
    surface.fblits(zip(repeat(image), zip(xs, ys, strict=True)))


def rounded(
    surface: pygame.Surface,
    colour: Colour,
    rect: RectLike,
    radius: int = 8,
    alpha: int = 255,
    width: int = 0,
) -> None:
    """Draw a rectangle with round corners, or its outline if it has a `width`."""
    box = pygame.Rect(rect)
    if box.width <= 0 or box.height <= 0:
        return
    r = min(radius, box.width // 2, box.height // 2)
    if r:
        image = disc_image(2 * r, colour, alpha, width)
        for x, source_x in ((box.left, 0), (box.right - r, r)):
            for y, source_y in ((box.top, 0), (box.bottom - r, r)):
                surface.blit(image, (x, y), (source_x, source_y, r, r))
    band = width or r
    inner, sides = box.inflate(-2 * r, 0), box.inflate(0, -2 * r)
    fill(surface, colour, (inner.left, box.top, inner.width, band), alpha)
    fill(surface, colour, (inner.left, box.bottom - band, inner.width, band), alpha)
    if width:
        fill(surface, colour, (box.left, sides.top, width, sides.height), alpha)
        fill(surface, colour, (box.right - width, sides.top, width, sides.height), alpha)
    else:
        fill(surface, colour, sides, alpha)


def fill(surface: pygame.Surface, colour: Colour, rect: RectLike, alpha: int = 255) -> None:
    """Fill a rectangle, letting what lies under it show if `alpha` is below 255."""
    box = pygame.Rect(rect).clip(surface.get_clip())
    if alpha == 255:
        surface.fill(colour, box)
    elif box:
        veil = pygame.Surface(box.size, pygame.SRCALPHA)
        veil.fill((*colour, alpha))
        surface.blit(veil, box)


def line(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: int = 1) -> None:
    """Draw a smooth line through the points."""
    if len(points) < 2:
        return
    if width == 1:
        pygame.draw.aalines(surface, colour, False, points)
        return
    # pygame's own thick lines leave notches at the joints, so thin ones are laid side by side.
    middle, reach = np.asarray(points, np.float64), (width - 1) / 2
    shifts = np.linspace(-reach, reach, 2 * width - 1).tolist()
    for offset in {*((shift, 0.0) for shift in shifts), *((0.0, shift) for shift in shifts)}:
        pygame.draw.aalines(surface, colour, False, (middle + offset).tolist())


def tinted(colour: Colour, alpha: NDArray[np.floating]) -> pygame.Surface:
    """Return a picture in one colour, whose opacity (0 to 255) is given by row and column."""
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = colour[::-1], alpha
    return pygame.image.frombytes(pixels.tobytes(), alpha.shape[::-1], "BGRA")


@contextmanager
def clipped(surface: pygame.Surface, rect: pygame.Rect) -> Iterator[None]:
    """Keep what the block draws inside `rect`."""
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


def indexed(values: NDArray[np.uint8], palette: Sequence[Colour]) -> pygame.Surface:
    """Return a picture with one pixel for each value, in the palette's colour of that number."""
    if not values.size:
        return pygame.Surface((0, 0))
    image = pygame.image.frombytes(values.tobytes(), values.shape[::-1], "P")
    image.set_palette(palette)
    return image
