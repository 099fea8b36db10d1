"""Which part of a maze is on the screen, and how large."""

import math

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame.typing import Point

from mazega.maze.grid import Cell

LARGEST_CELL = 120


class Camera:
    """Maps cells to pixels. It shows the whole maze until it is zoomed.

    `margin` is the room kept free at the sides of a fitted maze, and at its top and bottom if its
    cells are too small to hold a mark of that radius.
    """

    def __init__(self, margin: tuple[int, int] = (0, 0)) -> None:
        self.margin = margin
        self.unit = 1.0
        """The screen's magnification, which labels, marks and the margin follow."""
        self.rect = pygame.Rect(0, 0, 1, 1)
        self.shape = (1, 1)
        self.scale = 1.0
        """Pixels to a cell."""
        self.fitted = True
        self._middle = (0.5, 0.5)

    def place(self, rect: pygame.Rect, shape: tuple[int, ...]) -> None:
        """Say where on the screen the view is, and the maze's rows and columns."""
        resized = shape != self.shape
        self.rect, self.shape = rect.copy(), (shape[0], shape[1])
        if self.fitted or resized or self.scale <= self._fitting_scale():
            self.fit()

    def fit(self) -> None:
        """Show the whole maze."""
        self.scale, self.fitted = self._fitting_scale(), True
        self._middle = (self.shape[0] / 2, self.shape[1] / 2)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Magnify, keeping what is under the point `about` in its place."""
        x, y = (about[0], about[1]) if about else self.rect.center
        scale = min(self.scale * factor, LARGEST_CELL * self.unit)
        if scale <= self._fitting_scale():
            self.fit()
            return
        slide = 1 / self.scale - 1 / scale
        self.scale, self.fitted = scale, False
        self._move((y - self.rect.centery) * slide, (x - self.rect.centerx) * slide)

    def pan(self, across: float, down: float) -> None:
        """Drag the maze by so many pixels."""
        if not self.fitted:
            self._move(-down / self.scale, -across / self.scale)

    def look_at(self, row: float, col: float, share: float = 1) -> None:
        """Bring a cell to the middle of a zoomed view, or a share of the way there."""
        if not self.fitted:
            self._move((row + 0.5 - self._middle[0]) * share, (col + 0.5 - self._middle[1]) * share)

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the maze's top left corner."""
        row, col = self._middle
        x, y = self.rect.centerx - col * self.scale, self.rect.centery - row * self.scale
        return round(x), round(y)

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for equal views, so that pictures can be kept."""
        return (*self.rect, self.shape, self.scale, self.origin)

    @property
    def level(self) -> int:
        """How often a grid must be halved for each of its cells to be wide enough to see."""
        return max(0, math.ceil(math.log2(1.4 / self.scale)))

    def cell_at(self, point: Point, anywhere: bool = False) -> Cell | None:
        """Return the cell under a pixel: None off the view or the maze, unless `anywhere`."""
        left, top = self.origin
        row = math.floor((point[1] - top) / self.scale)
        col = math.floor((point[0] - left) / self.scale)
        inside = 0 <= row < self.shape[0] and 0 <= col < self.shape[1]
        return (row, col) if anywhere or (inside and self.rect.collidepoint(point)) else None

    def centre(self, row: float, col: float) -> tuple[float, float]:
        """Return the pixel in the middle of a cell."""
        left, top = self.origin
        return left + (col + 0.5) * self.scale, top + (row + 0.5) * self.scale

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """Return x and y for an array whose last axis is row and column."""
        return (np.asarray(cells, np.float64)[..., ::-1] + 0.5) * self.scale + self.origin

    def box(self, row: int, col: int, rows: int = 1, cols: int = 1) -> pygame.Rect:
        """Return the pixels of a block of cells."""
        left, top = (math.ceil(edge * self.scale) for edge in (col, row))
        right, bottom = (math.ceil(edge * self.scale) for edge in (col + cols, row + rows))
        return pygame.Rect(left, top, right - left, bottom - top).move(self.origin)

    def visible(self) -> tuple[slice, slice]:
        """Return the rows and the columns that are in view."""
        left, top = self.origin

        def span(low: int, high: int, count: int) -> slice:
            first = min(max(0, math.floor(low / self.scale)), count)
            return slice(first, max(first, min(count, math.ceil(high / self.scale))))

        return (
            span(self.rect.top - top, self.rect.bottom - top, self.shape[0]),
            span(self.rect.left - left, self.rect.right - left, self.shape[1]),
        )

    def _fitting_scale(self) -> float:
        across = max(1, self.rect.width - 2 * self.margin[0] * self.unit) / self.shape[1]
        down, room = max(1, self.rect.height) / self.shape[0], 2 * self.margin[1] * self.unit
        if down < room:
            down = max(1, self.rect.height - room) / self.shape[0]
        scale = min(across, down, LARGEST_CELL * self.unit)
        return math.floor(scale) if scale >= 8 else scale

    def _move(self, down: float, across: float) -> None:
        row, col = self._middle
        self._middle = (
            min(max(row + down, 0), self.shape[0]),
            min(max(col + across, 0), self.shape[1]),
        )
