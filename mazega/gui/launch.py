"""Opening the main window from the command line."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazega import files
from mazega.catalog import MAZE_SETTINGS, PROBLEMS
from mazega.errors import InputError
from mazega.gui.app import App
from mazega.gui.document import Document, Origin
from mazega.gui.edit.changes import NEW_SIZE, blank
from mazega.gui.opening import open_document
from mazega.gui.window import Window
from mazega.maze.bundled import bundled_names, bundled_path
from mazega.maze.grid import Maze


def launch(target: str, settings: Mapping[str, Any], tab: str) -> None:
    """Show the window until the user quits. A bad file or setting raises `InputError`."""
    search = {name: value for name, value in settings.items() if name not in MAZE_SETTINGS}
    document = _document(target, settings, tab)
    window = Window("mazega")
    app = App(window, document, search, tab)
    refusals: list[InputError] = []

    def judged(refusal: InputError | None) -> None:
        if refusal:
            refusals.append(refusal)
            window.open = False

    # Whether settings go together is the engine's to say, and the first frame cannot wait for it.
    if search.keys() - {"seed"} and document.maze.start and document.maze.exits:
        window.ui.background(partial(_refusal, document.maze, search), judged)
    window.run(app)
    if refusals:
        raise refusals[0]


def _document(target: str, settings: Mapping[str, Any], tab: str) -> Document:
    path = bundled_path(target) if target in bundled_names() else Path(target)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        given = {"start": "start", "exit": "exits", "wall": "wall"}
        return open_document(path, {given[key]: settings[key] for key in given if key in settings})
    if target in PROBLEMS:
        raise InputError(f"The window shows mazes. For {target}, run `mazega solve {target}`.")
    if tab != "Edit" or path.suffix.lower() != ".maze":
        raise InputError(
            f"There is no command, file or bundled maze {target!r}. "
            "See `mazega --help` and `mazega list`."
        )
    files.check_writable(path, force=False)
    origin = Origin(path.absolute(), {}, None, own=True)
    note = f"{path.name} does not exist yet. Save will create it."
    return Document(replace(blank(*NEW_SIZE), name=path.stem), origin, note)


def _refusal(maze: Maze, settings: Mapping[str, Any]) -> InputError | None:
    from mazega import api

    try:
        api.plan(maze, settings, interactive=True)
    except InputError as error:
        return error
    return None
