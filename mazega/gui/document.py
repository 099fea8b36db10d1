"""The maze that the window has open: where it came from, its past, and whether it is saved."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from mazega.maze.bundled import bundled_names, bundled_path
from mazega.maze.formats import Reading, read_maze
from mazega.maze.grid import Maze

Stamp = tuple[int, int] | None
"""A file's time of change and size, or None if it is not there."""

_HISTORY_STEPS = 1000
_HISTORY_BYTES = 128 * 2**20
_revisions = count()


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def is_bundled(path: Path) -> bool:
    return any(path.resolve() == bundled_path(name).resolve() for name in bundled_names())


def same(first: Maze, second: Maze) -> bool:
    labels = [(maze.start, set(maze.exits), maze.name, maze.about) for maze in (first, second)]
    return labels[0] == labels[1] and np.array_equal(first.walls, second.walls)


@dataclass(frozen=True)
class Origin:
    """A maze's file, as it was when last read or written. Save may replace it if it is `own`."""

    path: Path
    options: dict[str, Any]
    stamp: Stamp
    own: bool


def read_file(path: Path, options: dict[str, Any]) -> tuple[Reading, Origin]:
    """Read a maze with the reader's `start`, `exits` and `wall` options."""
    stamp = stamp_of(path)  # first, so that a change during the read is noticed later
    reading = read_maze(path, **options)
    own = reading.format == "maze" and path.suffix.lower() == ".maze" and not is_bundled(path)
    return reading, Origin(path.absolute(), options, stamp, own)


class _Step:
    """A past state, at a bit for each cell."""

    def __init__(self, maze: Maze, revision: int) -> None:
        self.revision = revision
        self.bits = np.packbits(maze.walls, axis=1)
        self._cols = maze.cols
        self._rest = replace(maze, walls=np.empty((0, 0), np.bool_))

    def maze(self) -> Maze:
        walls = np.unpackbits(self.bits, axis=1, count=self._cols).view(np.bool_)
        return replace(self._rest, walls=walls)


class Document:
    """A maze and its undo history. Each state has a `revision` that no other state shares."""

    def __init__(self, maze: Maze, origin: Origin | None = None, note: str = "") -> None:
        self.maze, self.origin, self.note = maze, origin, note
        self.revision = next(_revisions)
        self.saved_revision: int | None = self.revision
        self.past: list[_Step] = []
        self.future: list[_Step] = []

    @property
    def unsaved(self) -> bool:
        return self.revision != self.saved_revision

    @property
    def title(self) -> str:
        return self.maze.name or (self.origin.path.stem if self.origin else "Untitled")

    def change(self, maze: Maze) -> None:
        """Make one step that can be undone. The maze's arrays must never be written again."""
        if same(maze, self.maze):
            return
        self.past.append(_Step(self.maze, self.revision))
        self.maze, self.revision, self.future = maze, next(_revisions), []
        del self.past[:-_HISTORY_STEPS]
        while sum(step.bits.nbytes for step in self.past) > _HISTORY_BYTES:
            del self.past[0]

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[_Step], sink: list[_Step]) -> None:
        if source:
            sink.append(_Step(self.maze, self.revision))
            step = source.pop()
            self.maze, self.revision = step.maze(), step.revision
