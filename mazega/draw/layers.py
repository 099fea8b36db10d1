"""Maps laid over a maze's floor, such as a heat map."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import shapes, text, theme
from mazega.draw.camera import Camera
from mazega.draw.maze_view import cell_image, halved
from mazega.draw.theme import Colour

Ramp = tuple[Colour, ...]
"""Colours from the lowest value to the highest. All stay darker than Bob, who walks on them."""

HEAT: Ramp = ((34, 26, 50), (74, 34, 76), (128, 48, 66), (178, 92, 44))
LANDSCAPE: Ramp = ((18, 25, 44), (30, 48, 98), (74, 64, 138), (146, 84, 140), (196, 124, 104))
NOVELTY: Ramp = ((24, 27, 48), (46, 38, 88), (98, 56, 122), (168, 86, 130))
ARCHIVE: Ramp = ((30, 62, 134), (72, 60, 144), (126, 60, 122), (172, 92, 66))

SHADES = 63
_RINGS_FROM = 9
_TILES_FROM = 20
_NUMBERS_FROM = 40


class Layer:
    """A shade from 1 to SHADES for each cell, or 0 for none, with what its two ends mean.

    `numbers`, if given, are written on the cells where there is room, and `ringed` cells marked.
    """

    def __init__(
        self,
        shades: NDArray[np.uint8],
        ramp: Ramp,
        ends: tuple[str, str],
        numbers: NDArray[np.number] | None = None,
        ringed: NDArray[np.bool_] | None = None,
    ) -> None:
        self.ramp, self.ends, self.numbers, self.ringed = ramp, ends, numbers, ringed
        self.levels = [shades]
        while max(self.levels[-1].shape) > 64:
            self.levels.append(halved(self.levels[-1], np.maximum))

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """Colour the cells that are in view."""
        if camera.scale >= _TILES_FROM:
            self._draw_tiles(surface, camera)
        else:
            level = min(camera.level, len(self.levels) - 1)
            image, box = cell_image(camera, self.levels[level], _palette(self.ramp), 1 << level)
            image.set_colorkey(0)
            surface.blit(image, box)
        if self.ringed is not None and camera.scale >= _RINGS_FROM:
            size = round(camera.scale * (1.2 if camera.scale >= _TILES_FROM else 0.7))
            ring = shapes.disc_image(size, theme.WARNING, width=max(1.5, size / 22))
            corners = camera.centres(_in_view(camera, self.ringed)) - size / 2
            shapes.scatter(surface, ring, corners)

    def draw_key(self, surface: pygame.Surface, right: tuple[int, int], unit: float) -> pygame.Rect:
        """Draw the ramp between the names of its ends, up to a point, and return its box."""
        size, gap = round(12 * unit), round(6 * unit)
        high = text.draw(surface, self.ends[1], right, size, theme.MUTED, anchor="midright")
        bar = pygame.Rect(0, 0, round(56 * unit), round(8 * unit))
        bar.midright = (high.left - gap, right[1])
        for x in range(bar.width):
            colour = _palette(self.ramp)[1 + x * SHADES // bar.width]
            surface.fill(colour, (bar.left + x, bar.top, 1, bar.height))
        left = (bar.left - gap, right[1])
        return high.union(
            text.draw(surface, self.ends[0], left, size, theme.MUTED, anchor="midright")
        )

    def _draw_tiles(self, surface: pygame.Surface, camera: Camera) -> None:
        cells = _in_view(camera, self.levels[0])
        shades = self.levels[0][cells[:, 0], cells[:, 1]].tolist()
        side, palette = round(camera.scale * 0.94), _palette(self.ramp)
        corners = np.rint(camera.centres(cells) - side / 2).astype(int).tolist()
        tiles = [_tile(side, palette[shade]) for shade in shades]
        surface.fblits(list(zip(tiles, corners, strict=True)))
        if self.numbers is not None and camera.scale >= _NUMBERS_FROM * camera.unit:
            values = self.numbers[cells[:, 0], cells[:, 1]].tolist()
            size, colour = round(10 * camera.unit), theme.mix(theme.MUTED, theme.TEXT, 0.6)
            for value, (x, y) in zip(values, corners, strict=True):
                label = f"{value:.2f}" if isinstance(value, float) else text.brief(value)
                text.draw(surface, label, (x + size / 2, y + side - size * 0.9), size, colour)


def shade(shares: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Turn shares from 0 to 1 into a layer's shades."""
    return (shares * (SHADES - 1) + 1).astype(np.uint8)


def _in_view(camera: Camera, grid: NDArray[np.generic]) -> NDArray[np.intp]:
    """Return the row and column of each visible cell that is not zero."""
    rows, cols = camera.visible()
    return np.asarray(np.argwhere(grid[rows, cols]) + np.array((rows.start, cols.start)))


@cache
def _palette(ramp: Ramp) -> Sequence[Colour]:
    places = np.linspace(0, len(ramp) - 1.001, SHADES).tolist()
    return [(0, 0, 0), *(theme.mix(ramp[int(p)], ramp[int(p) + 1], p % 1) for p in places)]


@lru_cache(maxsize=256)
def _tile(side: int, colour: Colour) -> pygame.Surface:
    image = pygame.Surface((side, side))
    image.fill(theme.FLOOR)
    shapes.rounded(image, colour, image.get_rect(), side // 9)
    return image
