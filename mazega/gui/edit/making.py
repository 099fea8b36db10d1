"""The commands that ask for a size: a new maze, a resized one and a generated one."""

from dataclasses import replace
from functools import partial

from mazega.gui import dialogs
from mazega.gui.app import App
from mazega.gui.document import Document, same
from mazega.gui.edit import changes
from mazega.gui.typed import read_whole
from mazega.maze.generators import KINDS, generate
from mazega.maze.grid import MAX_SIDE, Maze
from mazega.settings import MAX_SEED, draw_seed

_ANCHORS = ("Top left", "Centre")


def _number(name: str, text: str) -> int:
    return read_whole(name, text, *((0, MAX_SEED) if name == "Seed" else (1, MAX_SIDE)))


def _size_entries(rows: int, cols: int) -> list[dialogs.Entry]:
    return [dialogs.Entry("Rows", str(rows)), dialogs.Entry("Columns", str(cols))]


def _size(values: dict[str, str]) -> tuple[int, int]:
    return _number("Rows", values["Rows"]), _number("Columns", values["Columns"])


def ask_new(app: App) -> None:
    def create(values: dict[str, str]) -> None:
        app.offer(Document(changes.blank(*_size(values))))

    dialogs.form(app.ui, "New maze", _size_entries(*changes.NEW_SIZE), create, "Create")


def ask_resize(app: App) -> None:
    def resize(values: dict[str, str]) -> None:
        before = app.maze
        after = changes.resized(before, *_size(values), centred=values["Keep"] == "Centre")
        app.document.change(after)
        if len(changes.ends(after)) < len(changes.ends(before)):
            app.ui.toast("An end was cut off. Place it again, or undo.")
        app.show_maze()

    entries = [*_size_entries(*app.maze.walls.shape), dialogs.Entry("Keep", _ANCHORS[0], _ANCHORS)]
    dialogs.form(app.ui, "Resize", entries, resize, "Resize", "New cells are floor.")


class Generator:
    """What the Generate card holds. A generated maze replaces the walls, and can be undone."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.kind = next(iter(KINDS))
        self.numbers = {"Rows": 15, "Columns": 25, "Seed": 1}

    def set_number(self, name: str, text: str) -> None:
        self.numbers[name] = _number(name, text)

    def set_kind(self, label: str) -> None:
        self.kind = label.lower()

    def another(self) -> None:
        self.numbers["Seed"] = draw_seed()
        self.run()

    def run(self) -> None:
        work = partial(generate, self.kind, *self.numbers.values())
        dialogs.wait(self._app.ui, "Generating", work, self._take)

    def _take(self, maze: Maze) -> None:
        document = self._app.document
        if document.origin and document.origin.own:
            maze = replace(maze, name=document.maze.name)
        if same(maze, document.maze):
            self._app.ui.toast("The same seed gives the same maze. The dice draw another.")
        document.change(maze)
        self._app.show_maze()
