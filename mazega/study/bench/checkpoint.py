"""Finished runs on disk. SQLite keeps them whole through a kill, and locks out a rival study."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from mazega.errors import InputError
from mazega.study.running.results import RUN, Piece

FORMAT = 1
_NUMBER = np.dtype("<f8")
_TABLES = f"""
BEGIN;
CREATE TABLE study (identity TEXT);
CREATE TABLE pieces (about TEXT, runs BLOB, measures BLOB, curves BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Checkpoint:
    """Holds the file's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._guarded():
            self._database = sqlite3.connect(path, timeout=1)
        try:
            with self._guarded():
                self._open()
        except InputError:
            self.close()
            raise

    def _open(self) -> None:
        self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        (found,) = self._database.execute("PRAGMA user_version").fetchone()
        if found not in (0, FORMAT):
            raise InputError(f"{self._path} needs a newer mazega. Choose another --out folder.")
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        if not found:
            self._database.executescript(_TABLES)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError, TypeError, IndexError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise InputError(
                    f"Another study is running in {self._path.parent}. "
                    "Wait for it, or choose another --out folder."
                ) from None
            raise InputError(
                f"Cannot use {self._path}: {error}. Check the disk, or choose another --out folder."
            ) from None

    def identity(self) -> dict[str, Any] | None:
        """Return what `begin` was given, if it ever was."""
        with self._guarded():
            found = self._database.execute("SELECT identity FROM study").fetchone()
            return dict(json.loads(found[0])) if found else None

    def begin(self, identity: dict[str, Any]) -> None:
        with self._guarded(), self._database:
            self._database.execute("INSERT INTO study VALUES (?)", [json.dumps(identity)])

    def add(self, pieces: Iterable[Piece]) -> None:
        """Keep finished runs. Failures are left out, so that they are tried again."""
        records = [_record(piece) for piece in pieces if not piece.error]
        with self._guarded(), self._database:
            self._database.executemany("INSERT INTO pieces VALUES (?, ?, ?, ?)", records)

    def pieces(self) -> Iterator[Piece]:
        with self._guarded():
            for record in self._database.execute("SELECT * FROM pieces"):
                yield _piece(*record)

    def close(self) -> None:
        self._database.close()


def _record(piece: Piece) -> tuple[str, bytes, bytes, bytes]:
    about = piece.case, piece.first, piece.settings, piece.maximise
    return (
        json.dumps([*about, list(piece.measures), piece.curves.shape]),
        piece.runs.tobytes(),
        np.array(list(piece.measures.values()), _NUMBER).tobytes(),
        piece.curves.astype(_NUMBER).tobytes(),
    )


def _piece(about: str, rows: bytes, measured: bytes, sampled: bytes) -> Piece:
    case, first, settings, maximise, names, shape = json.loads(about)
    runs, curves = np.frombuffer(rows, RUN), np.frombuffer(sampled, _NUMBER).reshape(shape)
    values = np.frombuffer(measured, _NUMBER).reshape(len(names), len(runs))
    measures = dict(zip(names, values, strict=True))
    return Piece(case, first, runs, settings, maximise, measures, curves)
