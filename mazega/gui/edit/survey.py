"""The shortest route through the maze being edited, kept up to date from a thread."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mazega.draw.routes import Route
from mazega.gui.ui import Ui
from mazega.maze.grid import MOVE_STEPS, Maze
from mazega.maze.route import shortest_route


@dataclass(frozen=True)
class Finding:
    maze: Maze
    route: Route | None

    @property
    def moves(self) -> int:
        return len(self.route.cells) - 1 if self.route else 0


class Survey:
    """Runs one search at a time, always of the newest maze, so that a drag never queues them."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._busy = False
        self.finding: Finding | None = None

    def follow(self, maze: Maze) -> None:
        if not self._busy and (self.finding is None or self.finding.maze is not maze):
            self._busy = True
            self._ui.jobs.add(partial(_search, maze), self._found)

    def _found(self, finding: Finding) -> None:
        self._busy, self.finding = False, finding


def _search(maze: Maze) -> Finding:
    moves = shortest_route(maze)
    if moves is None or maze.start is None:
        return Finding(maze, None)
    steps = np.vstack((np.array([maze.start], np.int16), np.array(MOVE_STEPS, np.int16)[moves]))
    route = Route(steps.cumsum(axis=0, dtype=np.int16))
    _ = route.steps  # worked out here, off the window's thread
    return Finding(maze, route)
