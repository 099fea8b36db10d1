"""Opening the main window from the command line."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazega.gui.app import App
from mazega.gui.opening import open_document
from mazega.gui.window import Window
from mazega.maze.bundled import bundled_names, bundled_path


def launch(target: str, settings: Mapping[str, Any], tab: str) -> None:
    path = bundled_path(target) if target in bundled_names() else Path(target)
    document = open_document(path, {})
    window = Window("mazega")
    window.run(App(window, document, settings, tab))
