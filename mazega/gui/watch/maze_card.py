"""The card with the maze: its picture, its layers and camera, and what the mouse does on it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from mazega.draw import icons, shapes, text, theme
from mazega.draw.scene import PARENT_COLOURS, SHORTEST_COLOUR, Extras, Stage
from mazega.gui import menus, widgets
from mazega.gui.actions import Action, Callback
from mazega.gui.edit.changes import line_cells
from mazega.gui.ui import Point, Ui
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session
from mazega.maze.grid import Cell

_FOLLOWING_SCALE = 22
"""Pixels to a cell that the camera zooms in to, at least, when it begins to follow Bob."""


class MazeCard:
    def __init__(self, ui: Ui, session: Session, pick_maze: Callback) -> None:
        self._ui, self._session, self.stage = ui, session, Stage()
        self.shortest, self.trails, self.following, self.building = False, True, False, False
        self._stroke: tuple[Cell, bool] | None = None  # the last cell, and whether it builds
        self._pick = Action("Another maze", "", pick_maze, "Pick one of the bundled mazes.")
        self._tools = self._make_tools()
        self._switches = [
            Action("Shortest route", "P", self._flip("shortest"), "Bob never sees it."),
            Action("Population’s trails", "T", self._flip("trails")),
        ]
        self.actions = [
            Action("Next layer", "L", self._next_layer, "Heat map, fitness landscape and more."),
            *self._switches,
            *self._tools.values(),
            Action("Restore the walls", "Shift+W", session.restore_walls),
            Action("Zoom in", "+ =", lambda: self.stage.camera.zoom(1.4), repeat=True),
            Action("Zoom out", "-", lambda: self.stage.camera.zoom(1 / 1.4), repeat=True),
        ]

    def _make_tools(self) -> dict[str, Action]:
        building = (
            "Drag on the maze to drop or remove walls while evolution runs. "
            "The right button always does."
        )
        return {
            "pencil": Action("Change walls", "W", self._flip("building"), building),
            "follow": Action("Camera follows Bob", "F", self._follow, "The wheel zooms."),
            "fit": Action("Show the whole maze", "0", self.fit),
        }

    def fit(self) -> None:
        self.following = False
        self.stage.camera.fit()

    def update(self, seconds: float) -> bool:
        """Let the camera catch up with Bob, and return whether it moved."""
        report, camera = self._session.report, self.stage.camera
        if not (self.following and report) or self._stroke:
            return False
        before, place = camera.origin, report.snapshot.bob.position(self._session.playback.time)
        lost = not camera.rect.collidepoint(camera.centre(*place))
        camera.look_at(*place, share=1 if lost else 1 - math.exp(-6 * seconds))
        return camera.origin != before

    def extras(self, report: Report) -> Extras:
        parents = [parent.walk for parent in report.pedigree.parents] if report.pedigree else []
        shortest = report.shortest if self.shortest else None
        cheer, hurried = self._session.playback.cheer, self._session.playback.blurred
        return Extras(report.layer, shortest, parents, report.toggled, self.trails, cheer, hurried)

    def draw(self, ui: Ui, rect: pygame.Rect) -> pygame.Rect:
        """Draw the card, and return the part that shows the maze."""
        session, report, camera = self._session, self._session.report, self.stage.camera
        widgets.card(ui, rect)
        view = pygame.Rect(rect.left, rect.top + ui.px(44), rect.width, rect.height - ui.px(60))
        view, camera.unit = view.inflate(-ui.px(16), 0), ui.scale
        if report is None:
            self.stage.draw_empty(ui.surface, view, session.maze)
            size, start = round(max(camera.scale * 0.82, ui.px(22))), session.maze.start or (0, 0)
            with shapes.clipped(ui.surface, view):
                shapes.centred(ui.surface, icons.bob(size), camera.centre(*start))
        else:
            time = session.playback.time
            self.stage.draw(ui.surface, view, report.snapshot, time, self.extras(report))
        self._draw_header(ui, rect.inflate(-ui.px(32), 0).move_to(height=ui.px(44)))
        self._take_mouse(ui, view)
        return view

    def _draw_header(self, ui: Ui, line: pygame.Rect) -> None:
        maze, y, side = self._session.maze, line.centery, ui.px(28)
        title = maze.name or "Maze"
        box = widgets.label(ui, title, (line.left, y), 14, bold=True, width=line.width // 4)
        size = text.dimensions(maze.rows, maze.cols)
        box = box.union(widgets.label(ui, size, (box.right + ui.px(10), y), 12, theme.MUTED))
        box.width += ui.px(20)
        light = widgets.clickable(ui, box.inflate(0, ui.px(10)), self._pick)
        ink = theme.TEXT if light else theme.MUTED
        icons.draw(ui.surface, "down", (box.right - ui.px(8), y), ui.px(15), ink)
        button = pygame.Rect(line.right - side + ui.px(6), y - side // 2, side, side)
        lit = {"pencil": self.building, "follow": self.following}
        for icon, action in reversed(self._tools.items()):
            widgets.icon_button(ui, button, action, icon, "ghost", lit.get(icon, False))
            button = button.move(-side - ui.px(2), 0)
        button = button.move_to(width=ui.px(64)).move_to(right=button.right)
        unfold = Action("Layers", "", partial(self._open_layers, button), "Maps and routes.")
        widgets.button(ui, button, unfold, style="ghost")
        if self._session.report:
            room = pygame.Rect(
                box.right, line.top, button.left - box.right - ui.px(12), line.height
            )
            self._draw_legend(ui, room, self._session.report)

    def _draw_legend(self, ui: Ui, room: pygame.Rect, report: Report) -> None:
        """Say what the marks on the maze are, as far as there is room."""
        right, y = room.right, room.centery
        entries = [
            ("Population", "dot", theme.POPULATION),
            ("Best Bob" if report.wish.best else "Bob", "line", theme.BOB),
            ("Route ahead", "dots", theme.BOB),
        ]
        if report.pedigree and report.pedigree.parents:
            entries = [("Child", "line", theme.BOB)]
            pair = len(report.pedigree.parents) > 1
            names = ("First parent", "Second parent") if pair else ("Parent",)
            entries += [(n, "line", c) for n, c in zip(names, PARENT_COLOURS, strict=False)]
        elif report.layer:
            with shapes.clipped(ui.surface, room):
                right = report.layer.draw_key(ui.surface, (right, y), ui.scale).left - ui.px(18)
            entries = []
        if self.shortest and report.shortest:
            entries.append(("Shortest", "dots", SHORTEST_COLOUR))
        for name, mark, colour in reversed(entries):
            if right - text.width(name, ui.px(12)) - ui.px(34) < room.left:
                break
            left = widgets.label(ui, name, (right, y), 12, theme.MUTED, anchor="midright").left
            right = widgets.legend_mark(ui, mark, colour, (left - ui.px(7), y)) - ui.px(16)

    def _open_layers(self, anchor: pygame.Rect) -> None:
        report = self._session.report
        if report:
            layers = [
                Action(name or "No map", "", partial(self._session.ask, layer=name))
                for name in ("", *report.layers)
            ]
            switches = [
                Action(
                    f"{'Hide' if on else 'Show'} {action.label.lower()}", action.keys, action.run
                )
                for action, on in zip(self._switches, (self.shortest, self.trails), strict=True)
            ]
            menus.menu(self._ui, anchor, [*layers, *switches], report.layer_name or "No map")

    def _next_layer(self) -> None:
        if report := self._session.report:
            names, wanted = ["", *report.layers], self._session.wish.layer
            shown = wanted if wanted in names else report.layer_name
            name = names[(names.index(shown or "") + 1) % len(names)]
            self._session.ask(layer=name)

    def _flip(self, switch: str) -> Callable[[], None]:
        return lambda: setattr(self, switch, not getattr(self, switch))

    def _follow(self) -> None:
        camera, self.following = self.stage.camera, not self.following
        if self.following and camera.fitted:
            camera.zoom(max(1.5, self._ui.px(_FOLLOWING_SCALE) / camera.scale))

    def _take_mouse(self, ui: Ui, view: pygame.Rect) -> None:
        camera, cursor = self.stage.camera, None
        cell = camera.cell_at(ui.mouse) if ui.hovered("Maze") else None
        with shapes.clipped(ui.surface, view):
            if self.building and cell:
                cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
                box = camera.box(*cell).inflate(2, 2)
                shapes.rounded(ui.surface, theme.WARNING, box, box.width // 7, width=ui.px(2))
            elif cell and (walker := self._walker_at(ui.mouse)):
                cursor = widgets.HAND
                shapes.disc(ui.surface, theme.TEXT, walker[1], ui.px(7), width=1.5 * ui.scale)
        ui.region(
            "Maze",
            view,
            press=self._press,
            drag=self._drag,
            release=lambda _: setattr(self, "_stroke", None),
            wheel=lambda at, amount: camera.zoom(1.25 ** max(-8, min(amount, 8)), at),
            cursor=cursor,
        )

    def _walker_at(self, at: Point) -> tuple[int, tuple[float, float]] | None:
        """Return the row and the pixel of the walker under the mouse."""
        report = self._session.report
        if report is None or not len(report.snapshot.rows):
            return None
        time = report.snapshot.crowd_time(self._session.playback.time)
        points = report.snapshot.crowd.points(self.stage.camera, time)
        gaps = np.hypot(*(points - at).T)
        nearest = int(gaps.argmin())
        x, y = points[nearest]
        return (
            (int(report.snapshot.rows[nearest]), (x, y)) if gaps[nearest] < self._ui.px(9) else None
        )

    def _press(self, at: Point, button: int) -> None:
        report, cell = self._session.report, self.stage.camera.cell_at(at)
        if report is None or cell is None:
            return
        if button == pygame.BUTTON_RIGHT or (self.building and button == pygame.BUTTON_LEFT):
            self._stroke = (cell, not report.snapshot.maze.walls[cell])
            self._session.build([cell], self._stroke[1])
        elif button == pygame.BUTTON_LEFT and (walker := self._walker_at(at)):
            self._session.follow(row=walker[0])

    def _drag(self, at: Point, moved: Point) -> None:
        camera = self.stage.camera
        if self._stroke is None:
            self.following = self.following and camera.fitted
            camera.pan(*moved)
        elif (cell := camera.cell_at(at)) and cell != self._stroke[0]:
            last, wall = self._stroke
            self._stroke = (cell, wall)
            self._session.build(line_cells(last, cell), wall)
