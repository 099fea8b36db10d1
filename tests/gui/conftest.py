from pathlib import Path

import pytest

from benchmarks.driver import Driver
from mazega.gui.app import App
from mazega.gui.document import Document
from mazega.gui.opening import open_document
from mazega.gui.window import Window
from mazega.maze.bundled import bundled_names, bundled_path
from mazega.maze.grid import Maze


@pytest.fixture
def open_window(tmp_path, monkeypatch):
    """Opens an unseen window, working in `tmp_path`. Opening another closes the first."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / ".state")
    monkeypatch.chdir(tmp_path)
    windows = []

    def start(make_screen):
        if windows:
            windows.pop().close()
        window = Window("mazega")
        windows.append(window)
        window.native.size = (1280, 800)
        window.screen = make_screen(window)
        return Driver(window)

    yield start
    if windows:
        windows.pop().close()


@pytest.fixture
def drive(open_window):
    """`drive(lambda ui: MyScreen(ui))` gives a `Driver` for any screen."""
    return lambda make_screen: open_window(lambda window: make_screen(window.ui))


@pytest.fixture
def launch(open_window):
    """Gives a `Driver` for the main window, on a bundled name, a path or a `Maze`."""

    def start(maze="bob", tab="Watch", **settings):
        if isinstance(maze, Maze):
            document = Document(maze)
        else:
            path = bundled_path(maze) if maze in bundled_names() else Path(maze)
            document = open_document(path, {})
        return open_window(lambda window: App(window, document, settings, tab))

    return start
