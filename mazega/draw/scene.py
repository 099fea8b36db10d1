"""One generation as plain data, and its picture on the maze."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import shapes, theme
from mazega.draw.camera import Camera
from mazega.draw.layers import Layer
from mazega.draw.maze_view import MazeView, draw_ends, draw_start
from mazega.draw.routes import Route
from mazega.draw.theme import Colour
from mazega.draw.walk_view import Crowd, CrowdView, Walk, draw_bob, draw_cheer, draw_walk
from mazega.maze.grid import Cell, Maze

PARENT_COLOURS: tuple[Colour, Colour] = (theme.SERIES[1], theme.SERIES[3])
SHORTEST_COLOUR = theme.TEXT


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What there is to see of a run at one moment. A large population is sampled evenly by rank."""

    maze: Maze
    generation: int
    bob: Walk
    row: int | None
    """Bob's row in the population, if he is one of it."""
    crowd: Crowd
    rows: NDArray[np.intp]
    """The row of each walker in the crowd, fittest first."""
    matrix: NDArray[np.uint8]
    """Their moves, or an even sample of the columns of long chromosomes."""
    size: tuple[int, int]
    """How many individuals and genes the whole population has."""
    inherited: int = 0
    """Under elites, the moves that a child has from the archive. The crowd makes only new ones."""
    pace: float = 1
    """The crowd's moves for each of Bob's."""

    def crowd_time(self, time: float) -> float:
        """Return the moves that the crowd has made when Bob has made `time`."""
        return max(0, time - self.inherited) * self.pace + 1e-9


@dataclass(frozen=True)
class Extras:
    """What is drawn on the maze beside Bob and the population."""

    layer: Layer | None = None
    shortest: Route | None = None
    parents: Sequence[Route] = ()
    changed: frozenset[Cell] = frozenset()
    """The cells whose walls the user has dropped or removed."""
    trails: bool = True
    cheer: float | None = None
    """How far the celebration of an arrival has got, from 0 to 1."""
    hurried: bool = False
    """Every frame shows another generation."""


class Stage:
    """Draws snapshots through one camera, and keeps what it can from frame to frame."""

    def __init__(self, margin: int = 44, colour: Colour = theme.BOB) -> None:
        self._maze, self._crowd, self._colour = MazeView((margin, 12)), CrowdView(), colour
        self.camera = self._maze.camera

    def draw_empty(self, surface: pygame.Surface, rect: pygame.Rect, maze: Maze) -> None:
        """Draw a maze with nobody in it."""
        self._maze.draw(surface, rect, maze)

    def draw(
        self,
        surface: pygame.Surface,
        rect: pygame.Rect,
        snapshot: Snapshot,
        time: float,
        extras: Extras,
    ) -> None:
        """Draw everyone after `time` moves."""
        camera, maze, bob = self.camera, snapshot.maze, snapshot.bob
        self._maze.draw_walls(surface, rect, maze.walls)
        with shapes.clipped(surface, rect):
            if extras.layer:
                extras.layer.draw(surface, camera)
            _mark_changes(surface, camera, extras.changed)
            self._crowd.every = 3 if extras.hurried else 1
            trails = extras.trails and not extras.layer and not extras.parents
            self._crowd.draw(surface, camera, snapshot.crowd, snapshot.crowd_time(time), trails)
            draw_ends(surface, camera, maze)
            if extras.shortest:
                extras.shortest.draw(surface, camera, SHORTEST_COLOUR, dotted=True, shift=0.3)
            for parent, colour, shift in zip(
                extras.parents, PARENT_COLOURS, (-0.16, 0.16), strict=False
            ):
                parent.draw(surface, camera, colour, shift=shift)
            draw_walk(surface, camera, bob, time, self._colour)
            if maze.start is not None:
                draw_start(surface, camera, maze.start)
            hop = 0.0
            if extras.cheer is not None:
                reach = max(130 * camera.unit, 2 * camera.scale)
                draw_cheer(surface, camera.centre(*bob.position(time)), reach, extras.cheer)
                hop = 0.4 * abs(np.sin(3 * np.pi * extras.cheer)) * (1 - extras.cheer)
            draw_bob(surface, camera, bob, time, self._colour, hop)


def _mark_changes(surface: pygame.Surface, camera: Camera, cells: frozenset[Cell]) -> None:
    if cells:
        dot = shapes.disc_image(round(max(3, camera.scale / 7)), theme.WARNING, alpha=200)
        shapes.scatter(surface, dot, camera.centres(_as_array(cells)) - dot.get_width() / 2)


@lru_cache(maxsize=1)
def _as_array(cells: frozenset[Cell]) -> NDArray[np.intp]:
    return np.array(list(cells))
