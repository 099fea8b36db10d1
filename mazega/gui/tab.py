"""What the window asks of a tab."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from mazega.gui.actions import Action
from mazega.gui.ui import Ui

if TYPE_CHECKING:
    from mazega.gui.app import App


class Tab:
    """One page of the window. It is built when first shown, which must be quick: no numba."""

    actions: Sequence[Action] = ()
    export_label = "Export run"

    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let time pass while shown. Return whether anything moves; if not, the window rests."""
        return False

    def shown(self) -> None:
        """The tab has come to the front."""

    def hidden(self) -> None:
        """Another tab has come to the front."""

    def maze_changed(self) -> None:
        """`app.maze` is not the maze that this tab was last shown with."""

    def exports(self) -> Sequence[Action]:
        """Return what the Export button offers."""
        return ()

    def open_run(self, path: Path) -> None:
        """Load a saved run, and pass its maze to `app.use_maze`. The tab may be hidden."""
        raise NotImplementedError

    def paste(self, text: str) -> bool:
        """Take pasted text, or return False to have it read as a maze."""
        return False

    def close(self) -> None:
        """The window is closing: stop any worker."""
