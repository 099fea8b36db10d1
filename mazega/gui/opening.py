"""Every way to open a maze: a file, a recent one, a bundled one, a drop or a paste."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from mazega import files
from mazega.errors import InputError
from mazega.files import is_run_file
from mazega.gui import dialogs
from mazega.gui.actions import Action
from mazega.gui.document import Document, is_bundled, read_file
from mazega.gui.file_dialog import ask_open
from mazega.gui.gallery import show_gallery
from mazega.maze.bundled import bundled_path
from mazega.maze.formats import WallsUnclear, parse_maze

if TYPE_CHECKING:
    from mazega.gui.app import App

Options = dict[str, Any]

_MOST_RECENT = 8
_MOST_READINGS = 6


def state_folder() -> Path:
    return platformdirs.user_state_path("mazega", appauthor=False)


def recent_files() -> list[Path]:
    """Return the files last opened or saved, newest first. A damaged list counts as empty."""
    try:
        stored = json.loads((state_folder() / "recent.json").read_bytes())
        return [path for path in map(Path, stored["files"]) if path.is_file()]
    except OSError, ValueError, LookupError, TypeError:
        return []


def remember(path: Path) -> None:
    if not is_bundled(path):
        paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
        with suppress(OSError, InputError):  # a read-only home has no recent files
            state_folder().mkdir(parents=True, exist_ok=True)
            with files.replacing(state_folder() / "recent.json") as draft:
                draft.write_text(json.dumps({"format": 1, "files": list(map(str, paths))}))


def open_document(path: Path, options: Options) -> Document:
    reading, origin = read_file(path, options)
    return Document(reading.maze, origin, "" if is_bundled(path) else reading.note)


def _pasted_document(text: str, options: Options) -> Document:
    reading = parse_maze(text, "Pasted maze", **options)
    return Document(reading.maze, None, reading.note)


class Opener:
    """Reads off the window's thread, and replaces the open maze only once that has succeeded."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.actions = [
            Action("Open a file", "Ctrl+O", self.browse, "A maze in any format, or a saved run."),
            Action("Bundled mazes", "Ctrl+B", self.pick_bundled),
            Action("Paste a maze", "Ctrl+V", self.paste, "Read the copied text as a maze."),
        ]

    def menu(self) -> list[Action]:
        recent = [
            Action(f"{number}  {path.name}", str(number), partial(self.open, path), str(path))
            for number, path in enumerate(recent_files(), 1)
        ]
        return [*self.actions, *recent]

    def folder(self) -> Path:
        """Return where a file dialog should start."""
        origin = self._app.document.origin
        return origin.path.parent if origin and not is_bundled(origin.path) else Path()

    def browse(self) -> None:
        ask_open(self._app.ui, "Open a maze or a saved run", self.open, self.folder())

    def pick_bundled(self) -> None:
        show_gallery(self._app.ui, lambda name: self.open(bundled_path(name)))

    def open(self, path: Path) -> None:
        if is_run_file(path):
            remember(path)
            self._app.open_run(path)
        else:
            self.load(path.name, partial(open_document, path), {})

    def paste(self) -> None:
        text = self._app.ui.clipboard()
        if not text.strip():
            self._app.ui.toast("There is no text to paste. Copy a maze first.")
        elif not self._app.tab.paste(text):
            self.load("the pasted text", partial(_pasted_document, text), {})

    def load(self, name: str, read: Callable[[Options], Document], options: Options) -> None:
        ui = self._app.ui

        def failed(error: InputError) -> None:
            if isinstance(error, WallsUnclear) and error.choices:
                readings = {
                    f"{wall} is wall": partial(self.load, name, read, {**options, "wall": wall})
                    for wall in error.choices[:_MOST_READINGS]
                }
                dialogs.choice(ui, "Which cells are the walls?", str(error), readings)
            else:
                dialogs.message(ui, f"Cannot open {name}", str(error))

        dialogs.wait(ui, f"Opening {name}", partial(read, options), self._app.offer, failed)
