"""The Edit tab: its table of actions, and its layout."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from mazega.gui import layout
from mazega.gui.actions import Action, stepped
from mazega.gui.app import App
from mazega.gui.edit import changes, making, panels
from mazega.gui.edit.canvas import BRUSHES, Canvas
from mazega.gui.edit.gestures import TOOLS
from mazega.gui.edit.survey import Finding, Survey
from mazega.gui.tab import Tab
from mazega.gui.ui import Ui
from mazega.maze.formats import format_maze
from mazega.maze.grid import Maze

_PANS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}
_EXPORTS = {"Picture (PNG)": ".png", "Spreadsheet (CSV)": ".csv", "Moving AI map": ".map"}


class EditTab(Tab):
    export_label = "Export maze"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.canvas, self.generator = Canvas(app), making.Generator(app)
        self.route_shown = True
        self._survey = Survey(app.ui)
        self._document = app.document
        self.actions = [*self._drawing(), *self._editing(), *self._keeping(), *self._viewing()]
        self.action = {action.label: action for action in self.actions}

    def _drawing(self) -> list[Action]:
        take = partial(setattr, self.canvas, "tool")
        return [
            *(Action(tool.label, tool.key, partial(take, tool), tool.hint) for tool in TOOLS),
            Action("Narrower brush", "[", partial(self._step_brush, -1)),
            Action("Wider brush", "]", partial(self._step_brush, 1)),
        ]

    def _editing(self) -> list[Action]:
        app = self.app

        def edit(label: str, keys: str, change: Callable[[Maze], Maze], about: str) -> Action:
            return Action(label, keys, lambda: app.document.change(change(app.maze)), about)

        def travel(label: str, keys: str, steps: Callable[[], object]) -> Action:
            def run() -> None:
                app.ui.reset()  # a stroke in progress becomes the step to undo
                getattr(app.document, label.lower())()

            return Action(label, keys, run, enabled=lambda: bool(steps()), repeat=True)

        return [
            travel("Undo", "Ctrl+Z", lambda: app.document.past or self.canvas.gesture),
            travel("Redo", "Ctrl+Y Ctrl+Shift+Z", lambda: app.document.future),
            edit("Swap ends", "T", changes.swapped, "The start and the first exit trade places."),
            edit("Invert", "I", changes.inverted, "Walls become floor, and floor becomes wall."),
            edit("Border", "B", changes.bordered, "Wall the maze in."),
            edit("Clear", "Delete", changes.cleared, "Remove every wall."),
            Action("Resize", "Ctrl+R", partial(making.ask_resize, app)),
            Action("Generate", "G", self.generator.run, "Undo brings your maze back."),
            Action("New seed", "D", self.generator.another, "Generate with a new seed."),
        ]

    def _keeping(self) -> list[Action]:
        app = self.app
        return [
            Action("Watch this maze", "W", partial(app.show, "Watch")),
            Action("New", "Ctrl+N", partial(making.ask_new, app)),
            Action("Save", "Ctrl+S", app.saver.save),
            Action("Save as", "Ctrl+Shift+S", app.saver.save_as),
            Action("Copy as text", "Ctrl+C", self._copy),
            Action("Rename", "F2", partial(app.ui.focus_on, "Name")),
        ]

    def _viewing(self) -> list[Action]:
        camera = self.canvas.camera
        return [
            Action("Shortest route", "O", self._toggle_route),
            Action("Zoom in", "+ =", partial(camera.zoom, 1.5), "Or turn the wheel.", repeat=True),
            Action("Zoom out", "-", partial(camera.zoom, 1 / 1.5), repeat=True),
            Action("Fit", "0", camera.fit, "Show the whole maze."),
            *(
                Action(f"Pan {key.lower()}", key, partial(camera.pan, 60 * x, 60 * y), repeat=True)
                for key, (x, y) in _PANS.items()
            ),
        ]

    def exports(self) -> list[Action]:
        export = self.app.saver.export
        formats = [Action(name, "", partial(export, suffix)) for name, suffix in _EXPORTS.items()]
        return [*formats, self.action["Copy as text"]]

    def maze_changed(self) -> None:
        if self._document is not self.app.document:
            self._document, self._survey = self.app.document, Survey(self.app.ui)
            self.canvas.camera.fit()
        self.canvas.offer_missing_end()

    def set_brush(self, size: str) -> None:
        self.canvas.brush = int(size)

    def describe(self, field: str, text: str) -> None:
        """Set the maze's name or its about line."""
        words: dict[str, Any] = {field: " ".join(text.split())}
        self.app.document.change(replace(self.app.maze, **words))

    def _step_brush(self, step: int) -> None:
        self.canvas.brush = stepped(BRUSHES, self.canvas.brush, step)

    def _toggle_route(self) -> None:
        self.route_shown = not self.route_shown

    def _copy(self) -> None:
        self.app.ui.copy(format_maze(self.app.maze))
        self.app.ui.toast("Copied the maze as text.")

    @property
    def _finding(self) -> Finding | None:
        """The newest search. It trails a drag by a frame or so, but never shows another grid's."""
        finding = self._survey.finding
        return (
            finding if finding and finding.maze.walls.shape == self.app.maze.walls.shape else None
        )

    @property
    def moves(self) -> int | None:
        """The length of the shortest route, 0 if there is none, or None while it is sought."""
        return self._finding.moves if self._finding else None

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        gap = ui.px(12)
        side = layout.cut_right(area, ui.px(348), gap)
        tools = layout.cut_bottom(area, ui.px(68), gap)
        route = self._finding.route if self._finding and self.route_shown else None
        self.canvas.draw(ui, panels.draw_frame(ui, self, area), route)
        panels.draw_tools(ui, self, tools)
        cards = layout.rows(side.move_to(height=min(side.height, ui.px(746))), 3, gap)
        panels.draw_route(ui, self, cards[0])
        panels.draw_maze(ui, self, cards[1])
        panels.draw_generator(ui, self, cards[2])
        self._survey.follow(self.canvas.maze)
