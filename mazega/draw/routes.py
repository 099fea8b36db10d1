"""Routes through a maze: smooth lines where cells are large, coloured cells where they are tiny."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from mazega.draw import shapes, theme
from mazega.draw.camera import Camera
from mazega.draw.maze_view import cell_image
from mazega.draw.theme import Colour
from mazega.maze.grid import MOVE_STEPS

SMOOTH_FROM = 7
"""Pixels to a cell from which a route is a line."""

_STAY = 4
"""The direction before a route's first step and after its last."""
_DIRECTION = np.array([_STAY, 0, _STAY, 3, _STAY, 2, _STAY, 1, _STAY])
"""By 3 * row step + column step + 4."""
_VECTORS = np.array([*MOVE_STEPS, (0, 0)], np.float64)[:, ::-1]

Piece = tuple[pygame.Surface, tuple[int, int]]
"""A picture of one step, and its top left corner from the middle of the cell that it leaves."""


class Stroke(NamedTuple):
    colour: Colour
    alpha: int
    width: float
    dotted: bool


class Steps:
    """The moves of some walkers that changed their cell, each with the bend that leads into it."""

    def __init__(self, cells: NDArray[np.integer]) -> None:
        change = np.diff(cells, axis=1)
        code = 3 * change[..., 0] + change[..., 1]
        self.walker, self.move = np.nonzero(code)
        self.cell = cells[self.walker, self.move]
        direction = _DIRECTION.take(code[self.walker, self.move] + 4, mode="clip")
        before = np.roll(direction, 1)
        before[np.diff(self.walker, prepend=-1) != 0] = _STAY
        self.kind = 5 * before + direction


class Route:
    """One walker's cells, move by move. A move into a wall repeats the cell."""

    def __init__(self, cells: ArrayLike) -> None:
        self.cells = np.asarray(cells, np.int16).reshape(-1, 2)

    @cached_property
    def steps(self) -> Steps:
        return Steps(self.cells[None])

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        colour: Colour,
        dotted: bool = False,
        span: tuple[float, float] | None = None,
        shift: float = 0,
    ) -> None:
        """Draw the moves within `span`, or all. `shift` moves the line aside, in cells."""
        last = len(self.cells) - 1
        first, until = span or (0, last)
        if until <= first:
            return
        if camera.scale < SMOOTH_FROM:
            shade = theme.mix(theme.FLOOR, colour, 0.55) if dotted else colour
            draw_cells(surface, camera, self.cells[int(first) : int(until) + 1], shade)
            return
        width = min(max(2.6 * camera.unit, camera.scale / 12), 6 * camera.unit)
        stroke = Stroke(colour, 255, round(width * (0.85 if dotted else 1), 1), dotted)
        steps, aside = self.steps, shift * camera.scale
        low, high = np.searchsorted(steps.move, (int(first), int(until))).tolist()
        cells, kinds = _distinct(camera, steps.cell[low:high], steps.kind[low:high])
        stamp(surface, camera, camera.centres(cells) + aside, kinds, stroke)
        here = camera.centres(self.cells[int(until), None]) + aside
        if high < len(steps.move) and steps.move[high] == int(until):
            stamp(surface, camera, here, steps.kind[high, None], stroke, until % 1)
        elif high:
            stamp(surface, camera, here, steps.kind[high - 1, None] % 5 * 5 + _STAY, stroke)


def draw_cells(
    surface: pygame.Surface, camera: Camera, cells: NDArray[np.integer], colour: Colour
) -> None:
    """Colour cells, given in an array whose last axis is row and column."""
    level = camera.level
    rows, cols = ((side >> level) + 1 for side in camera.shape)
    marks = np.zeros(rows * cols, np.uint8)
    some = cells[..., :: 1 << max(0, level - 1), :]
    marks[(some[..., 0] >> level).astype(np.intp) * cols + (some[..., 1] >> level)] = 1
    image, box = cell_image(camera, marks.reshape(rows, cols), ((0, 0, 0), colour), 1 << level)
    image.set_colorkey(0)
    surface.blit(image, box)


def stamp(
    surface: pygame.Surface,
    camera: Camera,
    points: NDArray[np.float64],
    kinds: NDArray[np.integer],
    stroke: Stroke,
    share: float = 1,
) -> None:
    """Draw steps that leave these pixels, or the first `share` of each."""
    length = round(camera.scale)
    pixels = np.floor(points + 0.01).astype(np.int32)
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        image, corner = _piece(kind, length, stroke)
        if share < 1:
            image, corner = _shortened((image, corner), kind % 5, share * length)
        shapes.scatter(surface, image, pixels[kinds == kind] + corner)


def _distinct(
    camera: Camera, cells: NDArray[np.integer], kinds: NDArray[np.integer]
) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
    """Return each step in view once, since a long walk treads the same cells again and again."""
    rows, cols = camera.visible()
    top, left = rows.start - 1, cols.start - 1
    seen = np.zeros((rows.stop + 1 - top, cols.stop + 1 - left, 25), bool)
    row, col = cells[:, 0] - top, cells[:, 1] - left
    inside = (row >= 0) & (row < seen.shape[0]) & (col >= 0) & (col < seen.shape[1])
    seen[row[inside], col[inside], kinds[inside]] = True
    row, col, kind = np.unravel_index(np.flatnonzero(seen), seen.shape)
    return np.column_stack((row + top, col + left)), kind


@lru_cache(maxsize=512)
def _piece(kind: int, length: int, stroke: Stroke) -> Piece:
    """Paint a bend from one direction to another, then the straight to the next cell's bend."""
    colour, alpha, width, dotted = stroke
    before, after = _VECTORS[kind // 5], _VECTORS[kind % 5]
    radius = round(length * 0.17)
    if dotted:
        count = max(1, round(length / (width * 2.2)))
        points = after * np.arange(count)[:, None] * length / count
    else:
        along = np.linspace(0, 1, 2 * radius + 2)[:, None]
        bend = radius * (after * along**2 - before * (1 - along) ** 2)
        if before @ after < 0:  # he turns round in the middle of the cell
            bend = radius * after * along
        points = np.vstack((bend, after * np.arange(radius, length - radius + 1)[:, None]))
    reach = int(width / 2) + 2
    low, high = points.min(0).astype(int) - reach, points.max(0).astype(int) + reach
    # A line of odd width is sharpest along the middles of pixels, an even one along their edges.
    centre = 0.0 if round(width) % 2 else 0.5
    across = (np.arange(low[0], high[0])[:, None] + centre - points[:, 0]).astype(np.float32) ** 2
    down = (np.arange(low[1], high[1])[:, None] + centre - points[:, 1]).astype(np.float32) ** 2
    distance = np.sqrt((down.T[:, :, None] + across.T[:, None, :]).min(0))
    cover = np.clip(width / 2 + 0.5 - distance, 0, 1)
    return shapes.tinted(colour, cover * alpha), (int(low[0]), int(low[1]))


def _shortened(piece: Piece, direction: int, length: float) -> Piece:
    """Cut off what lies more than `length` pixels ahead."""
    image, corner = piece
    whole = image.get_rect(topleft=corner)
    ahead = pygame.Rect(0, 0, 4096, 4096)
    side, sign = (("midtop", -1), ("midbottom", 1), ("midright", 1), ("midleft", -1))[direction]
    reach = sign * max(1, round(length))
    setattr(ahead, side, (0, reach) if direction < 2 else (reach, 0))
    kept = whole.clip(ahead)
    return image.subsurface(kept.move(-corner[0], -corner[1])), kept.topleft
