"""The picker of bundled mazes."""

from collections.abc import Callable
from functools import partial

import pygame

from mazega.draw import shapes, theme
from mazega.draw.maze_view import MazeView
from mazega.draw.text import dimensions
from mazega.gui import layout, widgets
from mazega.gui.actions import Action
from mazega.gui.dialogs import Dialog
from mazega.gui.ui import Ui
from mazega.maze.bundled import bundled_names, open_maze

_TILE = 176


def show_gallery(ui: Ui, chosen: Callable[[str], object]) -> None:
    _Gallery(ui, chosen).show([], "Close")


class _Gallery(Dialog):
    width = 920

    def __init__(self, ui: Ui, chosen: Callable[[str], object]) -> None:
        super().__init__(ui, "Bundled mazes")
        names = bundled_names()
        self._tiles = [(open_maze(name).maze, MazeView(margin=(10, 10))) for name in names]
        self.keys = [
            Action(maze.name, str(number), self.closing(partial(chosen, name)))
            for number, (name, (maze, _)) in enumerate(zip(names, self._tiles, strict=True), 1)
        ]
        self._across = max(4, (len(names) + 1) // 2)
        self.body_height = 2 * (_TILE + 12) + 36

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        places = layout.columns(body.move_to(height=ui.px(_TILE)), self._across, ui.px(12))
        about = "Each teaches one thing. Point at one to read what; its number opens it."
        for index, ((maze, view), action) in enumerate(zip(self._tiles, self.keys, strict=True)):
            tile = places[index % self._across].move(0, index // self._across * ui.px(_TILE + 12))
            lit = widgets.clickable(ui, tile, Action(action.label, "", action.run))
            shapes.rounded(ui.surface, theme.BOB if lit else theme.LINE, tile, ui.px(10), width=1)
            picture = tile.inflate(-ui.px(20), -ui.px(48)).move(0, -ui.px(14))
            view.camera.unit = 0.6 * ui.scale
            view.draw(ui.surface, picture.inflate(ui.px(12), 0), maze)
            y = tile.bottom - ui.px(19)
            size = dimensions(maze.rows, maze.cols)
            end = widgets.label(ui, size, (picture.right, y), 12, theme.MUTED, anchor="midright")
            key = widgets.label(ui, action.key, (picture.left, y), 12, theme.FAINT)
            left = key.right + ui.px(8)
            widgets.label(ui, maze.name, (left, y), bold=True, width=end.left - left)
            if lit or ui.focused(action.label):
                about = maze.about
        widgets.paragraph(ui, about, body.move(0, 2 * ui.px(_TILE + 12)))
