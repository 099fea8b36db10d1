"""Edits, as functions from one maze to the next. None writes to its argument or buries an end."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pygame
lazy from scipy import ndimage

from mazega.maze.grid import Cell, Maze, Walls, check_size

NEW_SIZE = (11, 17)

_QUICK_FILL = 100_000
"""Cells. pygame's fill holds the GIL, and so the window. scipy's does not, but is slow to load."""


def ends(maze: Maze) -> tuple[Cell, ...]:
    return maze.exits if maze.start is None else (maze.start, *maze.exits)


def with_walls(maze: Maze, walls: Walls) -> Maze:
    """Give the maze these walls, which become its own, less any that stand on an end."""
    for cell in ends(maze):
        walls[cell] = False
    return replace(maze, walls=walls)


def line_cells(first: Cell, last: Cell) -> list[Cell]:
    """Return a straight run of cells that touch side to side, so that Bob can walk along it."""
    down, across = last[0] - first[0], last[1] - first[1]
    length = abs(down) + abs(across)
    steps = np.arange(length + 1)
    steps_down = (2 * steps * abs(down) + length) // max(1, 2 * length)
    rows = first[0] + np.sign(down) * steps_down
    cols = first[1] + np.sign(across) * (steps - steps_down)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def brush_block(cell: Cell, brush: int) -> tuple[slice, slice]:
    """Return the rows and columns under a square brush. It may hang over the maze's edge."""
    top, left = cell[0] - brush // 2, cell[1] - brush // 2
    return slice(max(0, top), max(0, top + brush)), slice(max(0, left), max(0, left + brush))


def stamp(walls: Walls, cells: Iterable[Cell], brush: int, wall: bool) -> None:
    for cell in cells:
        walls[brush_block(cell, brush)] = wall


def line(maze: Maze, first: Cell, last: Cell, brush: int, wall: bool) -> Maze:
    walls = maze.walls.copy()
    stamp(walls, line_cells(first, last), brush, wall)
    return with_walls(maze, walls)


def rectangle(maze: Maze, first: Cell, last: Cell, thickness: int, wall: bool) -> Maze:
    """Set the sides of a rectangle, `thickness` cells inwards from two opposite corners."""
    walls = maze.walls.copy()
    (top, bottom), (left, right) = sorted((first[0], last[0])), sorted((first[1], last[1]))
    box = walls[top : bottom + 1, left : right + 1]
    box[:thickness] = box[-thickness:] = box[:, :thickness] = box[:, -thickness:] = wall
    return with_walls(maze, walls)


def fill(maze: Maze, cell: Cell) -> Maze:
    """Turn the connected floor around a cell into wall, or the connected wall into floor."""
    if maze.walls.size > _QUICK_FILL:
        regions, _ = ndimage.label(maze.walls == maze.walls[cell])
        return with_walls(maze, maze.walls ^ (regions == regions[cell]))
    walls = maze.walls.copy()
    picture = pygame.image.frombuffer(walls.view(np.uint8).data, walls.shape[::-1], "P")
    pygame.draw.flood_fill(picture, int(not walls[cell]), cell[::-1])
    return with_walls(maze, walls)


def cleared(maze: Maze) -> Maze:
    return replace(maze, walls=np.zeros_like(maze.walls))


def inverted(maze: Maze) -> Maze:
    return with_walls(maze, ~maze.walls)


def bordered(maze: Maze) -> Maze:
    return rectangle(maze, (0, 0), (maze.rows - 1, maze.cols - 1), 1, True)


def swapped(maze: Maze) -> Maze:
    """Exchange the start and the first exit."""
    if maze.start is None or not maze.exits:
        return maze
    return replace(maze, start=maze.exits[0], exits=(maze.start, *maze.exits[1:]))


def without_end(maze: Maze, cell: Cell) -> Maze:
    start = None if maze.start == cell else maze.start
    return replace(maze, start=start, exits=tuple(end for end in maze.exits if end != cell))


def with_end(maze: Maze, cell: Cell, is_start: bool, old: Cell | None = None) -> Maze:
    """Put the start or an exit on a cell, opening its wall. An exit at `old` moves there."""
    if is_start:
        maze = replace(maze, start=cell)
    elif old is None:
        maze = replace(maze, exits=(*maze.exits, cell))
    else:
        maze = replace(maze, exits=tuple(cell if end == old else end for end in maze.exits))
    return with_walls(maze, maze.walls.copy()) if maze.walls[cell] else maze


def resized(maze: Maze, rows: int, cols: int, centred: bool) -> Maze:
    """Add floor or cut cells off, at the right and the foot or all round. Ends may be cut off."""
    check_size(rows, cols)
    down, across = (int((rows - maze.rows) / 2) * centred, int((cols - maze.cols) / 2) * centred)
    kept = maze.walls[max(0, -down) :, max(0, -across) :][:rows, :cols]
    walls = np.zeros((rows, cols), np.bool_)
    walls[max(0, down) :, max(0, across) :][: kept.shape[0], : kept.shape[1]] = kept

    def moved(cell: Cell) -> Cell | None:
        row, col = cell[0] + down, cell[1] + across
        return (row, col) if 0 <= row < rows and 0 <= col < cols else None

    exits = tuple(filter(None, map(moved, maze.exits)))
    return replace(maze, walls=walls, start=maze.start and moved(maze.start), exits=exits)


def blank(rows: int, cols: int) -> Maze:
    """Return an empty room, with its start and its exit facing each other."""
    check_size(rows, cols)
    exits = ((rows // 2, cols - 1),) if cols > 1 else ()
    return bordered(Maze(np.zeros((rows, cols), np.bool_), (rows // 2, 0), exits, "Untitled"))
