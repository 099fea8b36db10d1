"""Bob walking his chromosome, with the population faint behind him."""

import math
from functools import cached_property, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import icons, shapes, theme
from mazega.draw.camera import Camera
from mazega.draw.routes import SMOOTH_FROM, Route, Steps, Stroke, draw_cells, stamp
from mazega.draw.theme import Colour
from mazega.maze.grid import MOVE_STEPS

_MOST_THREADED_MOVES = 7000
_FEWEST_THREADS = 24
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Walk(Route):
    """A chromosome's moves and the cells that they lead to, up to an exit if he `arrives`."""

    def __init__(self, moves: NDArray[np.uint8], cells: NDArray[np.integer], arrives: bool) -> None:
        super().__init__(cells)
        self.moves, self.arrives = moves, arrives
        self.length = len(self.cells) - 1
        """The moves that he makes. Genes after the exit are never read."""
        self.bumps = np.ones(self.length, bool)
        self.bumps[self.steps.move] = False
        self.bump_count = self.length - len(self.steps.move)

    def gene_at(self, time: float) -> int | None:
        """Return the gene that he is obeying, or has just obeyed."""
        return max(0, math.ceil(time) - 1) if self.length else None

    def position(self, time: float) -> tuple[float, float]:
        """Return his row and column after `time` moves. A bump is a lunge at the wall and back."""
        move, share = int(time), time % 1
        row, col = self.cells[min(move, self.length)].tolist()
        if move >= self.length:
            return row, col
        if self.bumps[move]:
            share = 0.24 * min(share / 0.35, (1 - share) / 0.65)
        down, across = MOVE_STEPS[self.moves[move]]
        return row + down * share, col + across * share


class Crowd:
    """Many walkers' cells, by walker and time. Times are `stride` moves apart."""

    def __init__(self, cells: NDArray[np.integer], stride: int = 1) -> None:
        self.cells, self.stride = cells, stride
        self.threads = min(len(cells), _MOST_THREADED_MOVES // cells.shape[1])
        """How many walkers leave a line behind them. With too few, the floor is tinted instead."""
        if stride > 1 or self.threads < min(len(cells), _FEWEST_THREADS):
            self.threads = 0

    @cached_property
    def steps(self) -> Steps:
        return Steps(self.cells[: self.threads])

    def points(self, camera: Camera, time: float) -> NDArray[np.float64]:
        """Return each walker's pixel after `time` moves."""
        last = self.cells.shape[1] - 1
        index, share = min(int(time / self.stride), last), time / self.stride % 1
        here, there = self.cells[:, index], self.cells[:, min(index + 1, last)]
        cells = here + (there - here) * (share if self.stride == 1 else 0)
        return camera.centres(cells + _places(len(self.cells)))


class CrowdView:
    """Draws a crowd. Its trails stay on a sheet, so that a frame only adds the newest moves."""

    def __init__(self) -> None:
        self._sheet = pygame.Surface((1, 1), pygame.SRCALPHA)
        self._key: tuple[object, ...] = ()
        self._drawn = 0
        self.every = 1
        """Only one walker in so many leaves a line, which makes a new generation cheaper."""

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        crowd: Crowd,
        time: float,
        trails: bool = True,
    ) -> None:
        """Draw the walkers after `time` moves."""
        if trails and crowd.threads and camera.scale >= 2 * SMOOTH_FROM:
            self._draw_threads(surface, camera, crowd, time)
        elif trails:
            trodden = crowd.cells[:, : int(time / crowd.stride) + 1]
            share = 0.1 if camera.scale >= SMOOTH_FROM else 0.35
            draw_cells(surface, camera, trodden, theme.mix(theme.FLOOR, theme.POPULATION, share))
        dot = _dot(round(min(max(camera.scale / 7, 4 * camera.unit), 9 * camera.unit)))
        shapes.scatter(surface, dot, crowd.points(camera, time) - dot.get_width() / 2)

    def _draw_threads(
        self, surface: pygame.Surface, camera: Camera, crowd: Crowd, time: float
    ) -> None:
        move, key, steps = int(time), (crowd, camera.key, self.every), crowd.steps
        if self._sheet.get_size() != camera.rect.size:
            self._sheet = pygame.Surface(camera.rect.size, pygame.SRCALPHA)
        if key != self._key or move < self._drawn:
            self._sheet.fill((*theme.POPULATION, 0))
            self._key, self._drawn = key, 0
        alpha = min(90, 260 // math.isqrt(-(-crowd.threads // self.every)))
        stroke = Stroke(theme.POPULATION, alpha, width=1, dotted=False)

        def leaving(chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
            places = _places(len(crowd.cells))[steps.walker[chosen]]
            return camera.centres(steps.cell[chosen] + places)

        lined = steps.walker % self.every == 0
        new = lined & (steps.move >= self._drawn) & (steps.move < move)
        now = lined & (steps.move == move)
        stamp(self._sheet, camera, leaving(new) - camera.rect.topleft, steps.kind[new], stroke)
        self._drawn = move
        surface.blit(self._sheet, camera.rect)
        stamp(surface, camera, leaving(now), steps.kind[now], stroke, time % 1)


def draw_walk(
    surface: pygame.Surface, camera: Camera, walk: Walk, time: float, colour: Colour
) -> None:
    """Draw the route behind Bob as a line, and the route ahead of him dotted."""
    time = min(time, walk.length)
    walk.draw(surface, camera, colour, dotted=True, span=(time, walk.length))
    walk.draw(surface, camera, colour, span=(0, time))


def draw_bob(
    surface: pygame.Surface,
    camera: Camera,
    walk: Walk,
    time: float,
    colour: Colour,
    hop: float,
) -> None:
    """Draw Bob after `time` moves, lifted by `hop` of his height."""
    move, share = int(time), time % 1
    look, mood = (0, 0), "glad" if walk.arrives else "calm"
    size = round(min(max(camera.scale * 0.82, 22 * camera.unit), 80 * camera.unit))
    x, y = camera.centre(*walk.position(time))
    shapes.disc(surface, colour, (x, y), size * 0.6, alpha=34)
    if move < walk.length:
        look = MOVE_STEPS[walk.moves[move]]
        mood = "hurt" if walk.bumps[move] and 0.3 < share < 0.9 else "calm"
        if mood == "hurt" and camera.scale >= 2 * SMOOTH_FROM:
            _draw_impact(surface, camera, walk.cells[move], look, (share - 0.3) / 0.6)
    shapes.centred(surface, icons.bob(size, look, mood, colour), (x, y - size * (hop + 0.04)))


def draw_cheer(
    surface: pygame.Surface, centre: tuple[float, float], reach: float, age: float
) -> None:
    """Draw the confetti of an arrival, `age` of the way from its burst to its end."""
    for index in range(70):
        angle, speed = index * _GOLDEN_ANGLE, 0.25 + 0.75 * (index * 0.755 % 1)
        far = reach * speed * (1 - (1 - age) ** 4)
        at = (
            centre[0] + far * math.cos(angle),
            centre[1] + far * math.sin(angle) + reach * 0.45 * age**2,
        )
        radius = reach * (0.014 + 0.016 * (index * 0.57 % 1)) * min(1, 3 * (1 - age))
        shapes.disc(surface, (*theme.MOVES, theme.BOB, theme.TEXT)[index % 6], at, radius)


def _draw_impact(
    surface: pygame.Surface,
    camera: Camera,
    cell: NDArray[np.integer],
    step: tuple[int, int],
    age: float,
) -> None:
    """Light up the face of the wall that Bob has hit."""
    thick, long = max(2, round(camera.scale / 14)), round(camera.scale * (0.55 + 0.3 * age))
    face = pygame.Rect((0, 0), (long, thick) if step[0] else (thick, long))
    x, y = camera.centre(cell[0] + step[0] * 0.55, cell[1] + step[1] * 0.55)
    face.center = (round(x), round(y))
    shapes.rounded(surface, theme.WARNING, face, thick, alpha=32 * round(7 * (1 - age)))


@lru_cache(maxsize=4)
def _places(count: int) -> NDArray[np.float64]:
    """Return each walker's own place within a cell, laid out like a sunflower's seeds."""
    index = np.arange(count)
    radius, angle = 0.4 * np.sqrt((index * 0.755 + 0.3) % 1), index * _GOLDEN_ANGLE
    return np.column_stack((radius * np.sin(angle), radius * np.cos(angle)))


@lru_cache(maxsize=16)
def _dot(size: int) -> pygame.Surface:
    shade = theme.mix(theme.FLOOR, theme.POPULATION, 0.85)
    if size < 6:
        return shapes.disc_image(size, shade)
    image = shapes.disc_image(size, theme.FLOOR).copy()
    image.blit(shapes.disc_image(size - 2, shade), (1, 1))
    return image
