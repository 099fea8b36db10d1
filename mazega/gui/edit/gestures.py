"""The tools, and what a drag with each makes of a maze. A gesture becomes one step of Undo."""

from dataclasses import dataclass

from mazega.gui.edit import changes
from mazega.maze.grid import MAX_SIDE, Cell, Maze


@dataclass(frozen=True)
class Tool:
    label: str
    key: str
    icon: str
    hint: str


PAINT = Tool("Paint", "P", "pencil", "Drag to build walls. Click one, or right-drag, to erase.")
ERASE = Tool("Erase", "E", "eraser", "Drag to remove walls.")
LINE = Tool("Line", "L", "line", "Drag a line. Shift keeps it level; right-drag erases.")
BOX = Tool("Rectangle", "R", "rectangle", "Drag a rectangle. Shift fills it; right-drag clears it.")
FILL = Tool("Fill", "F", "fill", "Click floor to wall it in, or a wall to remove all of it.")
START = Tool("Start", "S", "start", "Click to place the start. Any tool can drag it.")
EXIT = Tool("Exit", "X", "flag", "Click to add an exit, or click one to remove it.")
PAN = Tool("Pan", "H", "hand", "Drag to move the view. The wheel zooms.")
TOOLS = (PAINT, ERASE, LINE, BOX, FILL, START, EXIT, PAN)


class Gesture:
    """A drag in progress, from `first` to `last`. Either may lie off the grid."""

    def __init__(self, before: Maze, cell: Cell) -> None:
        self.before, self.first, self.last = before, cell, cell
        self.moved = self.shift = False
        self._maze: Maze | None = None

    def move(self, cell: Cell, shift: bool) -> None:
        if (cell, shift) != (self.last, self.shift):
            self.moved |= cell != self.last
            self.last, self.shift, self._maze = cell, shift, None

    @property
    def maze(self) -> Maze:
        """The maze so far. It is made when asked for, since many moves can come in one frame."""
        self._maze = self._maze or self.make()
        return self._maze

    def make(self) -> Maze:
        raise NotImplementedError

    def finish(self) -> Maze:
        return self.maze

    def nearest(self, cell: Cell) -> Cell:
        rows, cols = self.before.walls.shape
        return min(max(cell[0], 0), rows - 1), min(max(cell[1], 0), cols - 1)


class Stroke(Gesture):
    def __init__(self, before: Maze, cell: Cell, brush: int, wall: bool) -> None:
        super().__init__(before, cell)
        self._walls, self._brush, self._wall = before.walls.copy(), brush, wall
        changes.stamp(self._walls, [cell], brush, wall)

    def move(self, cell: Cell, shift: bool) -> None:
        changes.stamp(self._walls, changes.line_cells(self.last, cell), self._brush, self._wall)
        super().move(cell, shift)

    def make(self) -> Maze:
        return changes.with_walls(self.before, self._walls.copy())

    def finish(self) -> Maze:
        """A plain click on a wall removes it, as it does in Watch."""
        cell = self.first
        clicked = not self.moved and self._brush == 1 and cell == self.nearest(cell)
        if clicked and self.before.walls[cell]:
            return changes.line(self.before, cell, cell, 1, False)
        return self.maze


class Shape(Gesture):
    def __init__(self, before: Maze, cell: Cell, tool: Tool, brush: int, wall: bool) -> None:
        super().__init__(before, cell)
        self._tool, self._brush, self._wall = tool, brush, wall

    def make(self) -> Maze:
        first, last = self.nearest(self.first), self.nearest(self.last)
        if not self.moved and first != self.first:
            return self.before
        if self._tool is BOX:
            thickness = MAX_SIDE if self.shift or not self._wall else self._brush
            return changes.rectangle(self.before, first, last, thickness, self._wall)
        if self.shift:
            level = abs(last[1] - first[1]) >= abs(last[0] - first[0])
            last = (first[0], last[1]) if level else (last[0], first[1])
        return changes.line(self.before, first, last, self._brush, self._wall)


class EndDrag(Gesture):
    """Carries the end at `old`, or a new one. It will not be set down on another end."""

    def __init__(
        self, before: Maze, cell: Cell, is_start: bool, old: Cell | None, click_removes: bool
    ) -> None:
        super().__init__(before, cell)
        self._is_start, self._old, self._click_removes = is_start, old, click_removes
        self._taken = set(changes.ends(before)) - {old}
        self._place = old or cell

    def move(self, cell: Cell, shift: bool) -> None:
        if cell != self.last and self.nearest(cell) not in self._taken:
            self._place = self.nearest(cell)
        super().move(cell, shift)

    def make(self) -> Maze:
        return changes.with_end(self.before, self._place, self._is_start, self._old)

    def finish(self) -> Maze:
        if self._click_removes and self._old and not self.moved:
            return changes.without_end(self.before, self._old)
        return self.maze
