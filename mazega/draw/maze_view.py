"""A maze's walls and ends, through a camera. The cost follows the view's size, not the maze's."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import icons, shapes, text, theme
from mazega.draw.camera import Camera
from mazega.draw.theme import Colour
from mazega.maze.grid import Cell, Maze

_SOLID = 60
"""A shrunken maze's value for all wall. Four of them add up within a byte."""
_ROUNDED_FROM = 10
"""Pixels to a cell from which walls have round corners and the floor has a grid."""
_MOST_FLAGS = 400


class MazeView:
    """Draws a maze, and keeps the picture until the camera or the array of walls is another."""

    def __init__(self, margin: tuple[int, int] = (0, 0)) -> None:
        self.camera = Camera(margin)
        self._walls: NDArray[np.bool_] | None = None
        self._levels: list[NDArray[np.uint8]] = []
        self._key: tuple[object, ...] = ()
        self._picture = pygame.Surface((1, 1))

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, maze: Maze) -> None:
        """Draw the walls, the start and the exits in `rect`, on the colour of a card."""
        self.draw_walls(surface, rect, maze.walls)
        with shapes.clipped(surface, rect):
            draw_ends(surface, self.camera, maze)

    def draw_walls(
        self, surface: pygame.Surface, rect: pygame.Rect, walls: NDArray[np.bool_]
    ) -> None:
        """Draw the walls and the floor alone."""
        self.camera.place(rect, walls.shape)
        if walls is not self._walls:
            self._walls, self._levels, self._key = walls, [walls.view(np.uint8)], ()
        if self._key != self.camera.key:
            self._key = self.camera.key
            self._paint(walls)
        surface.blit(self._picture, rect)

    def _paint(self, walls: NDArray[np.bool_]) -> None:
        camera = self.camera
        if self._picture.get_size() != camera.rect.size:
            self._picture = pygame.Surface(camera.rect.size)
        self._picture.fill(theme.CARD)
        if camera.scale >= 3:
            image, at = cell_image(camera, self._levels[0], (theme.FLOOR, theme.WALL))
        else:
            image, at = self._shrunk()
        self._picture.blit(image, at.move(-camera.rect.x, -camera.rect.y))
        if camera.scale >= _ROUNDED_FROM:
            _round_corners(self._picture, camera, walls)

    def _shrunk(self) -> tuple[pygame.Surface, pygame.Rect]:
        """Average the cells under each pixel: picking one of them would shimmer."""
        camera = self.camera
        level = max(0, math.ceil(math.log2(0.8 / camera.scale)))
        while len(self._levels) <= level:
            total = halved(self._levels[-1], np.add)
            mean = total * (_SOLID // 4) if len(self._levels) == 1 else total >> 2
            self._levels.append(np.asarray(mean, np.uint8))
        step = 1 << level
        rows, cols = (slice(s.start // step, -(-s.stop // step)) for s in camera.visible())
        crop = self._levels[level][rows, cols]
        box = camera.box(rows.start * step, cols.start * step, *(n * step for n in crop.shape))
        if not crop.size:
            return pygame.Surface((0, 0)), box
        image = pygame.Surface(crop.shape[::-1], depth=32)
        image.blit(shapes.indexed(crop, _greys(_SOLID if level else 1)), (0, 0))
        return pygame.transform.smoothscale(image, box.size), box


def cell_image(
    camera: Camera, values: NDArray[np.uint8], palette: Sequence[Colour], step: int = 1
) -> tuple[pygame.Surface, pygame.Rect]:
    """Return the visible part of a grid of palette numbers, and where on the screen it goes.

    Each value stands for a block of `step` by `step` cells.
    """
    box = camera.box(0, 0, *camera.shape).clip(camera.rect)
    left, top = camera.origin
    rows = (np.arange(box.top - top, box.bottom - top) / (camera.scale * step)).astype(np.intp)
    cols = (np.arange(box.left - left, box.right - left) / (camera.scale * step)).astype(np.intp)
    distinct, repeats = np.unique(rows, return_counts=True)
    lines = values.take(distinct, axis=0, mode="clip").take(cols, axis=1, mode="clip")
    return shapes.indexed(lines.repeat(repeats, axis=0), palette), box


def draw_ends(surface: pygame.Surface, camera: Camera, maze: Maze) -> None:
    """Mark the exits and the start, and name those on the maze's edge where there is room."""
    rows, cols = camera.visible()
    size = max(round(camera.scale * 0.8), round(14 * camera.unit))
    seen = [
        (row, col)
        for row, col in maze.exits
        if rows.start <= row < rows.stop and cols.start <= col < cols.stop
    ]
    for cell in seen[:: len(seen) // _MOST_FLAGS + 1]:
        shapes.centred(surface, _flag(size), camera.centre(*cell))
    if maze.exits:
        _label(surface, camera, maze.exits[0], "Exit", theme.BOB)
    if maze.start is not None:
        draw_start(surface, camera, maze.start)
        _label(surface, camera, maze.start, "Start", theme.TEXT)


def draw_start(surface: pygame.Surface, camera: Camera, cell: Cell) -> None:
    """Mark the cell that Bob sets out from."""
    centre, radius = camera.centre(*cell), round(max(6 * camera.unit, camera.scale * 0.16))
    shapes.disc(surface, theme.FLOOR, centre, radius + 1)
    shapes.disc(surface, theme.TEXT, centre, radius, width=radius / 4.5)
    shapes.disc(surface, theme.BOB, centre, radius // 2)


@lru_cache(maxsize=8)
def _flag(size: int) -> pygame.Surface:
    ground = theme.mix(theme.FLOOR, theme.BOB, 0.16)
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    image.fill((*ground, 0))
    shapes.rounded(image, ground, image.get_rect(), max(3, size // 7))
    flag = icons.image("flag", max(12, round(size * 0.66)), theme.BOB, 1.8)
    shapes.centred(image, flag, (size / 2, size / 2))
    return image


def _label(surface: pygame.Surface, camera: Camera, cell: Cell, name: str, colour: Colour) -> None:
    whole, y = camera.box(0, 0, *camera.shape), camera.centre(*cell)[1]
    size = round(12 * camera.unit)
    room = text.width(name, size, "Medium") + size
    if cell[1] == 0 and whole.left - camera.rect.left >= room:
        text.draw(surface, name, (whole.left - size, y), size, colour, "Medium", "midright")
    elif cell[1] == camera.shape[1] - 1 and camera.rect.right - whole.right >= room:
        text.draw(surface, name, (whole.right + size, y), size, colour, "Medium")


def halved(values: NDArray[np.uint8], join: np.ufunc) -> NDArray[np.uint8]:
    """Return one value for each block of two by two."""
    if values.shape[0] % 2 or values.shape[1] % 2:
        values = np.pad(values, [(0, side % 2) for side in values.shape], mode="edge")
    pairs = join(values[::2], values[1::2])
    return np.asarray(join(pairs[:, ::2], pairs[:, 1::2]))


@lru_cache(maxsize=2)
def _greys(solid: int) -> list[Colour]:
    # Thin walls need more contrast than thick ones to be seen.
    wall = theme.mix(theme.WALL, theme.MUTED, 0.15)
    return [theme.mix(theme.FLOOR, wall, value / solid) for value in range(solid + 1)]


def _round_corners(picture: pygame.Surface, camera: Camera, walls: NDArray[np.bool_]) -> None:
    """Rule the floor, and trim each corner of a wall that has no wall on either side."""
    rows, cols = camera.visible()
    floor, wall, outside = 0, 1, 2
    around = [np.arange(span.start - 1, span.stop + 1) for span in (rows, cols)]
    kinds = walls.take(around[0], 0, mode="clip").take(around[1], 1, mode="clip").astype(np.uint8)
    kinds[(around[0] < 0) | (around[0] >= walls.shape[0])] = outside
    kinds[:, (around[1] < 0) | (around[1] >= walls.shape[1])] = outside
    ys = np.ceil(around[0][1:] * camera.scale).astype(int) + camera.origin[1] - camera.rect.y
    xs = np.ceil(around[1][1:] * camera.scale).astype(int) + camera.origin[0] - camera.rect.x
    # Walls are lighter than the grid in every channel, so taking the maximum spares them.
    whole = pygame.Rect(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0]).clip(picture.get_rect())
    for x in xs[1:-1].tolist():
        picture.fill(theme.GRID, (x, whole.top, 1, whole.height), pygame.BLEND_RGB_MAX)
    for y in ys[1:-1].tolist():
        picture.fill(theme.GRID, (whole.left, y, whole.width, 1), pygame.BLEND_RGB_MAX)
    radius = max(3, round(camera.scale * 0.15))
    for low in (0, 1):
        for right in (0, 1):
            beside = kinds[1:-1, 2:] if right else kinds[1:-1, :-2]
            beyond = kinds[2:, 1:-1] if low else kinds[:-2, 1:-1]
            free = (kinds[1:-1, 1:-1] == wall) & (beside != wall) & (beyond != wall)
            inner = (beside == floor) | (beyond == floor)
            for ground, chosen in ((theme.FLOOR, free & inner), (theme.CARD, free & ~inner)):
                row, col = np.nonzero(chosen)
                x, y = xs[col + right] - right * radius, ys[row + low] - low * radius
                trim = _corner(radius, ground, low, right)
                picture.fblits([(trim, at) for at in zip(x.tolist(), y.tolist(), strict=True)])


@lru_cache(maxsize=64)
def _corner(radius: int, ground: Colour, low: int, right: int) -> pygame.Surface:
    image = pygame.Surface((radius, radius))
    image.fill(ground)
    image.blit(shapes.disc_image(2 * radius, theme.WALL), (-right * radius, -low * radius))
    return image
