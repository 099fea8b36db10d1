"""A watched run as data: how it began, and what the user changed in which generation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mazega.maze.grid import Cell, Maze


@dataclass(frozen=True)
class Change:
    """The settings in force from a generation on, and the cells that are not as they began."""

    generation: int
    settings: Mapping[str, Any]
    toggled: frozenset[Cell] = frozenset()


@dataclass(frozen=True, eq=False)
class Script:
    """Enough to repeat a run exactly. Changes are in order, with at most one to a generation."""

    maze: Maze
    settings: Mapping[str, Any]
    seed: int
    changes: tuple[Change, ...] = ()

    def at(self, generation: int) -> Change:
        """Return what is in force once this generation's change, if any, has been made."""
        made = [change for change in self.changes if change.generation <= generation]
        return made[-1] if made else Change(-1, self.settings)

    def amended(self, change: Change) -> Script:
        """Return the script with this change as its last: any later ones never happened."""
        earlier = tuple(old for old in self.changes if old.generation < change.generation)
        before = self.at(change.generation - 1)
        if (before.settings, before.toggled) == (change.settings, change.toggled):
            return replace(self, changes=earlier)
        return replace(self, changes=(*earlier, change))

    def maze_with(self, toggled: frozenset[Cell]) -> Maze:
        """Return the maze with these cells turned from wall to floor, or from floor to wall."""
        if not toggled:
            return self.maze
        walls = self.maze.walls.copy()
        walls[tuple(np.transpose(list(toggled)))] ^= True
        return replace(self.maze, walls=walls)

    def toggled_in(self, other: Maze) -> frozenset[Cell]:
        """Return the cells in which a maze of the same size differs."""
        cells = np.argwhere(self.maze.walls != other.walls).tolist()
        return frozenset((row, col) for row, col in cells)
