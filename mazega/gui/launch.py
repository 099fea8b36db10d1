"""Opening the main window from the command line."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazega import files
from mazega.catalog import MAZE_SETTINGS, PROBLEMS
from mazega.errors import InputError
from mazega.gui import dialogs
from mazega.gui.app import App
from mazega.gui.document import Document, Origin
from mazega.gui.edit.changes import NEW_SIZE, blank
from mazega.gui.opening import open_document
from mazega.gui.window import Window
from mazega.maze.bundled import bundled_names, bundled_path
lazy from mazega import api
lazy from mazega.runfile import load_run


def launch(target: str, settings: Mapping[str, Any], tab: str) -> None:
    """Show the window until the user quits. A bad file or setting raises `InputError`."""
    search = {name: value for name, value in settings.items() if name not in MAZE_SETTINGS}
    saved_run = target not in bundled_names() and files.is_run_file(Path(target))
    if saved_run and settings:
        raise InputError(f"{target} is a saved run, with its own settings. Leave yours out.")
    document = _document("bob" if saved_run else target, settings, tab)
    window = Window("mazega")
    app = App(window, document, search, tab)
    refusals: list[InputError] = []

    def refuse(error: InputError) -> None:
        refusals.append(error)
        window.open = False

    def check_settings() -> None:
        try:
            api.plan(maze, search, interactive=True)
        except InputError as error:
            refuse(error)

    def load() -> None:
        load_run(Path(target), interactive=True)

    # Only the engine can judge these, and the first frame does not wait for it to load.
    maze = document.maze
    if saved_run:
        dialogs.wait(app.ui, "Opening the run", load, lambda _: app.open_run(Path(target)), refuse)
    elif search.keys() - {"seed"} and maze.start and maze.exits:
        app.ui.jobs.add(check_settings, lambda _: None)
    window.run(app)
    if refusals:
        raise refusals[0]


def _document(target: str, settings: Mapping[str, Any], tab: str) -> Document:
    path = bundled_path(target) if target in bundled_names() else Path(target)
    if path.exists():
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
