"""Saved choices. The file is written again after every rating, so a crash loses none.

It holds screens and ratings by the garments' keys, and nothing of the engine's state, so it
outlasts changes to the algorithm and to the catalogue.
"""

import os
import shlex
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from mazega.choosing import BREEDING
from mazega.choosing.session import Page, Session
from mazega.choosing.storage import (
    checked_ratings,
    own_folder,
    read_document,
    unused_name,
    write_document,
)
from mazega.errors import InputError
from mazega.problems.clothing.catalogue import SCREEN
from mazega.problems.clothing.reading import open_catalogue
from mazega.settings import check_setting, check_settings


def recent_choices() -> list[Path]:
    """Return the files that were saved without being named, newest first."""
    return sorted(own_folder("choices").glob("choices-*.json"), key=os.path.getmtime, reverse=True)


class Keeper:
    """Keeps a session's file up to date. Without a path, it names one at the first rating."""

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self.session, self.path = session, path
        self.notes = list(session.catalogue.notes)
        """What the user has yet to be told."""
        self.failing = False
        self._stamp = _stamp(path)
        session.changed = self.save

    def save(self) -> None:
        """Write the file. If that fails, or another program has changed it, write a new one."""
        if not (self.path or self.session.ratings()):
            return
        trouble = ""
        if self.path and _stamp(self.path) not in (self._stamp, None):
            trouble = f"{self.path} was changed by something else, and is left as it is."
        elif self.path:
            try:
                self.save_as(self.path)
                return
            except InputError as error:
                trouble = str(error)
        name = f"{time.strftime('choices-%Y-%m-%d-%H%M%S')}.json"
        try:
            self.save_as(unused_name(own_folder("choices") / name))
        except InputError as error:
            if not self.failing:
                self.notes.append(f"{trouble or error} Your ratings are not saved: name a file.")
            self.failing = True
        else:
            if trouble:
                self.notes.append(f"{trouble} Your ratings are now saved in {self.path}.")

    def save_as(self, path: Path) -> None:
        write_document(path, "choices", _content(self.session, path))
        self.path, self._stamp, self.failing = path, _stamp(path), False

    def farewell(self) -> list[str]:
        """Say how to go on, if there is anything to go on with."""
        if self.failing or not self.session.ratings():
            return []
        command = f"mazega choose --resume {shlex.quote(str(self.path))}"
        return [f"Your ratings are saved. To go on: {command}"]

    def take_notes(self) -> list[str]:
        notes, self.notes = self.notes, []
        return notes


def resume(path: Path, data: str | None = None) -> Keeper:
    """Open saved choices. `data` says where their catalogue is now, if it has moved."""
    with read_document(path, "choices") as saved:
        source = data or (saved["catalogue"] and _find_catalogue(path, *saved["catalogue"]))
        parts = [str(part) for part in saved["parts"]] if saved["catalogue"] else []
        settings = check_settings({name: saved["settings"].get(name) for name in BREEDING})
        seed, wish = check_setting("seed", saved["seed"]), saved["wish"] and str(saved["wish"])
        screens = [checked_ratings(screen) for screen in saved["screens"]]
        aside = checked_ratings(saved["set_aside"])
        if any(len(screen) > SCREEN for screen in screens):
            raise ValueError
    keeper = Keeper(Session(open_catalogue(source, parts), seed, settings), path)
    session = keeper.session
    by_key = session.catalogue.by_key
    pages = ({by_key[key]: s[key] for key in s if key in by_key} for s in screens)
    session.pages = [Page(ratings) for ratings in pages if ratings]
    gone = {key: s[key] for s in screens for key in s if s[key] and key not in by_key}
    if gone and not session.pages:
        raise InputError(f"None of the garments rated in {path} is in this catalogue.")
    session.aside = aside | gone
    if gone:
        keeper.notes.append(
            f"Rated garments that are no longer in the catalogue: {len(gone)}. "
            "Their ratings stay in the file."
        )
    try:
        session.wish = session.adjectives.wish(wish) if wish else None
    except InputError:
        keeper.notes.append(f"The wish {wish!r} is dropped: there are no ratings on it here.")
    return keeper


def _find_catalogue(path: Path, relative: str, absolute: str) -> Path:
    for place in (path.resolve().parent / relative, Path(absolute)):
        if place.is_file():
            return place.resolve()
    raise InputError(f"{path} needs the catalogue {absolute}. Say where it is now, with --data.")


def _content(session: Session, path: Path) -> dict[str, Any]:
    catalogue, places = session.catalogue, None
    if catalogue.path:
        source = relative = str(catalogue.path.resolve())
        with suppress(ValueError):  # on another drive
            relative = os.path.relpath(source, path.resolve().parent)
        places = [relative, source]
    return {
        "catalogue": places,
        "parts": catalogue.parts,
        "seed": session.seed,
        "settings": dict(session.settings),
        "wish": session.wish and session.wish.word,
        "screens": [{catalogue.keys[g]: r for g, r in p.ratings.items()} for p in session.pages],
        "set_aside": session.aside,
    }


def _stamp(path: Path | None) -> tuple[int, int, int] | None:
    with suppress(OSError):
        if path:
            status = path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
    return None
