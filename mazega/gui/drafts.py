"""Copies of unsaved edits, to offer back after a crash.

Each window keeps its draft in an SQLite file of its own. That gives whole writes, and a lock that
ends with the process, by which a crashed window's draft is told from a living one's.
"""

import json
import os
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from mazega.errors import InputError
from mazega.gui.document import Document, Origin
from mazega.gui.opening import state_folder
from mazega.maze.formats import format_maze, parse_maze
from mazega.maze.grid import Maze

_FORMAT = 1
_SECONDS_BETWEEN = 0.5


class Draft:
    """One locked file. Opening it raises `sqlite3.Error` if a living window has it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._base = sqlite3.connect(path, timeout=0, check_same_thread=False)
        try:
            self._base.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS draft (format INTEGER, origin TEXT, maze TEXT); COMMIT"
            )
        except sqlite3.Error:
            self.release()
            raise

    def write(self, maze: Maze, origin: Origin | None) -> None:
        place = json.dumps(origin and asdict(origin), default=str)
        with self._base:
            self._base.execute("DELETE FROM draft")
            self._base.execute(
                "INSERT INTO draft VALUES (?, ?, ?)", (_FORMAT, place, format_maze(maze))
            )

    def read(self) -> Document | None:
        query = "SELECT origin, maze FROM draft WHERE format = ?"
        for place, text in self._base.execute(query, (_FORMAT,)).fetchall():
            document = Document(parse_maze(text, "Untitled").maze)
            document.saved_revision = None
            if stored := json.loads(place):
                stamp = stored["stamp"] and tuple(stored["stamp"])
                wall = {"wall": stored["options"].get("wall")}
                document.origin = Origin(Path(stored["path"]), wall, stamp, stored["own"])
            return document
        return None

    def release(self) -> None:
        self._base.close()

    def delete(self) -> None:
        self.release()
        self.path.unlink(missing_ok=True)


def find_abandoned() -> tuple[Draft, Document] | None:
    """Return the newest draft that no living window holds, locked."""
    with suppress(OSError):
        paths = (state_folder() / "drafts").glob("*.draft")
        for path in sorted(paths, key=os.path.getmtime, reverse=True):
            with suppress(sqlite3.Error, InputError):
                draft = Draft(path)
                if document := draft.read():
                    return draft, document
                draft.release()
    return None


class Keeper:
    """Keeps this window's draft equal to its unsaved maze, from a thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._draft: Draft | None = None
        self._job: Future[None] | None = None
        self._kept: int | None = None
        self._due = 0.0
        self.trouble = ""
        """Why the last draft could not be written."""

    def follow(self, document: Document, now: float) -> None:
        """Call in each frame."""
        if self._job and not self._job.done():
            return
        revision = document.revision if document.unsaved else None
        if revision != self._kept and now >= self._due:
            self._kept, self._due = revision, now + _SECONDS_BETWEEN
            self._submit(document)

    def adopt(self, draft: Draft) -> None:
        """Go on with a restored draft, so that its edits are never without a file."""
        self._thread.submit(self._swap, draft)
        self._kept = -1

    def close(self, document: Document | None) -> None:
        """Leave a draft behind if this maze has unsaved edits. None means that they may go."""
        self._submit(document)
        self._thread.shutdown()
        if self._draft:
            self._draft.release()

    def _submit(self, document: Document | None) -> None:
        if document and document.unsaved:
            self._job = self._thread.submit(self._write, document.maze, document.origin)
        else:
            self._job = self._thread.submit(self._swap, None)

    def _swap(self, draft: Draft | None) -> None:
        old, self._draft = self._draft, draft
        if old:
            old.delete()

    def _write(self, maze: Maze, origin: Origin | None) -> None:
        folder = state_folder() / "drafts"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._draft = self._draft or Draft(folder / f"{os.urandom(6).hex()}.draft")
            self._draft.write(maze, origin)
            self.trouble = ""
        except OSError, UnicodeError, sqlite3.Error:
            self.trouble = f"No copy of your edits can be kept in {folder}. Save often."
