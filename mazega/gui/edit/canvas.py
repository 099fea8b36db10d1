"""The part of the editor that the mouse draws on."""

import pygame

from mazega.draw import shapes, theme
from mazega.draw.maze_view import MazeView, draw_ends
from mazega.draw.routes import Route
from mazega.gui.app import App
from mazega.gui.edit import changes
from mazega.gui.edit.gestures import (
    BOX,
    ERASE,
    EXIT,
    FILL,
    LINE,
    PAINT,
    PAN,
    START,
    EndDrag,
    Gesture,
    Shape,
    Stroke,
)
from mazega.gui.ui import Point, Ui
from mazega.maze.grid import Cell, Maze

BRUSHES = (1, 2, 3, 5, 9, 17, 33, 65)
_NAME = "Canvas"


def _shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)


class Canvas:
    """Turns presses and drags into gestures, and finished gestures into changes."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._view = MazeView(margin=(48, 4))
        self.camera = self._view.camera
        self.tool, self.brush = PAINT, 1
        self.gesture: Gesture | None = None
        self._panning = False

    @property
    def maze(self) -> Maze:
        """The maze as it would be if the button were let go."""
        return self.gesture.maze if self.gesture else self._app.maze

    @property
    def pointed(self) -> Cell | None:
        ui = self._app.ui
        return self.camera.cell_at(ui.mouse) if ui.hovered(_NAME) else None

    def offer_missing_end(self) -> None:
        """Take up the tool for an end that the maze lacks, and put it down once none is lacking."""
        maze = self._app.maze
        if maze.start is None or not maze.exits:
            self.tool = START if maze.start is None else EXIT
        elif self.tool in (START, EXIT):
            self.tool = PAINT

    def _cell(self, position: Point) -> Cell:
        """Return the cell at the nearest pixel of the view, so that nothing unseen is painted."""
        inside = pygame.Rect(position, (1, 1)).clamp(self.camera.rect).topleft
        return self.camera.cell_at(inside, anywhere=True) or (0, 0)

    def _end_at(self, position: Point) -> Cell | None:
        """Return the end whose mark is at a pixel. Among tiny cells, a mark covers many."""
        row, col = self._cell(position)
        reach = int(self._app.ui.px(7) / self.camera.scale)
        distances = (
            (max(abs(r - row), abs(c - col)), (r, c)) for r, c in changes.ends(self._app.maze)
        )
        distance, cell = min(distances, default=(0, None))
        return cell if distance <= reach else None

    def _press(self, position: Point, button: int) -> None:
        maze, tool, cell = self._app.maze, self.tool, self._cell(position)
        end, left = self._end_at(position), button == pygame.BUTTON_LEFT
        on_grid = self.camera.cell_at(position) is not None
        if button == pygame.BUTTON_MIDDLE or tool is PAN:
            self._panning = True
        elif end and left:
            removes = tool is EXIT and end != maze.start
            self.gesture = EndDrag(maze, cell, end == maze.start, end, removes)
        elif tool in (START, EXIT):
            if end:
                self._app.document.change(changes.without_end(maze, end))
            elif left and on_grid:
                self.gesture = EndDrag(maze, cell, tool is START, None, False)
        elif tool is FILL:
            if on_grid:
                self._fill(maze, cell)
        elif tool in (LINE, BOX):
            self.gesture = Shape(maze, cell, tool, self.brush, left)
        else:
            self.gesture = Stroke(maze, cell, self.brush, left and tool is not ERASE)

    def _fill(self, maze: Maze, cell: Cell) -> None:
        """Flood between two frames: in a large maze, that and the new picture would overrun one."""

        def take(filled: Maze) -> None:
            if self._app.maze is maze:
                self._app.document.change(filled)

        self._app.ui.jobs.add(lambda: changes.fill(maze, cell), take)

    def _drag(self, position: Point, moved: Point) -> None:
        if self._panning:
            self.camera.pan(*moved)
        elif self.gesture:
            self.gesture.move(self._cell(position), _shift_held())

    def _release(self, position: Point) -> None:
        self._drag(position, (0, 0))
        gesture, self.gesture, self._panning = self.gesture, None, False
        if gesture and gesture.before is self._app.maze:
            self._app.document.change(gesture.finish())
            unfinished = gesture.before.start is None or not gesture.before.exits
            if unfinished and isinstance(gesture, EndDrag):
                self.offer_missing_end()

    def draw(self, ui: Ui, rect: pygame.Rect, route: Route | None) -> None:
        if isinstance(self.gesture, Shape):  # Shift counts without a move of the mouse
            self._drag(ui.mouse, (0, 0))
        maze, camera = self.maze, self.camera
        camera.unit = ui.scale
        self._view.draw_walls(ui.surface, rect, maze.walls)
        grabbing = self.tool is PAN or (ui.hovered(_NAME) and self._end_at(ui.mouse) is not None)
        with shapes.clipped(ui.surface, rect):
            if route:
                route.draw(ui.surface, camera, theme.BOB, dotted=True)
            draw_ends(ui.surface, camera, maze)
            if (cell := self.pointed) and not grabbing and not self._panning:
                self._draw_brush(ui, cell)
        ui.region(
            _NAME,
            rect,
            press=self._press,
            drag=self._drag,
            release=self._release,
            wheel=lambda at, turn: camera.zoom(1.25 ** pygame.math.clamp(turn, -5, 5), at),
            cursor=pygame.SYSTEM_CURSOR_SIZEALL if grabbing else pygame.SYSTEM_CURSOR_CROSSHAIR,
        )

    def _draw_brush(self, ui: Ui, cell: Cell) -> None:
        brush = self.brush if self.tool in (PAINT, ERASE, LINE) else 1
        box = self.camera.box(cell[0] - brush // 2, cell[1] - brush // 2, brush, brush)
        box = box.clip(self.camera.box(0, 0, *self.camera.shape))
        ink = theme.BOB if self.tool in (START, EXIT) else theme.TEXT
        radius = round(min(self.camera.scale * 0.15, ui.px(8)))
        shapes.rounded(ui.surface, ink, box, radius, alpha=150, width=max(1, ui.px(1.4)))
