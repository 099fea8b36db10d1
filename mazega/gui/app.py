"""The main window's screen: the bar, the tabs, and the maze that they share."""

import pkgutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from mazega.gui import bar, dialogs, layout, menus
from mazega.gui.actions import Action, Callback
from mazega.gui.document import Document
from mazega.gui.drafts import Draft, Keeper, find_abandoned
from mazega.gui.help import ALGORITHM, show_help
from mazega.gui.opening import Opener, remember
from mazega.gui.saving import Saver
from mazega.gui.tab import Tab
from mazega.gui.ui import Ui
from mazega.gui.window import Screen, Window
from mazega.maze.grid import Maze

TABS = {
    "Watch": "mazega.gui.watch.tab:WatchTab",
    "Edit": "mazega.gui.edit.tab:EditTab",
    "Compare": "mazega.gui.compare.tab:CompareTab",
}


class App(Screen):
    """Holds the open maze. Only the Edit tab is ever shown with one that lacks its ends."""

    def __init__(
        self, window: Window, document: Document, settings: Mapping[str, Any], tab: str = "Watch"
    ) -> None:
        self.window, self.ui = window, window.ui
        self.document, self.settings = document, dict(settings)
        self.opener, self.saver, self._keeper = Opener(self), Saver(self), Keeper()
        self.tabs: dict[str, Tab] = {}
        self.name = ""
        self._revisions: dict[str, int] = {}  # the maze that each tab was last shown with
        self._dismissed = False
        self._trouble = ""
        self._switches = [
            Action(name, f"Ctrl+{number}", partial(self.show, name))
            for number, name in enumerate(TABS, 1)
        ]
        self._adopt(document, tab)
        self.ui.jobs.add(find_abandoned, self._offer_draft)

    @property
    def maze(self) -> Maze:
        return self.document.maze

    @property
    def tab(self) -> Tab:
        return self._tab(self.name)

    def _tab(self, name: str) -> Tab:
        if name not in self.tabs:
            self.tabs[name] = pkgutil.resolve_name(TABS[name])(self)
        return self.tabs[name]

    def show(self, name: str) -> None:
        """Bring a tab to the front, and tell it if the maze has changed."""
        if name != "Edit" and not (self.maze.start and self.maze.exits):
            missing = "an exit" if self.maze.start else "a start"
            both = "" if self.maze.start or self.maze.exits else " and an exit"
            self.ui.toast(f"This maze needs {missing}{both}. Click a floor cell to place one.")
            name = "Edit"
        switched = name != self.name
        if switched:
            self.ui.reset()
            if self.name:
                self.tab.hidden()
            self.name = name
        seen, self._revisions[name] = self._revisions.get(name), self.document.revision
        if seen != self.document.revision:
            self.tab.maze_changed()
        if switched:
            self.tab.shown()

    def show_maze(self) -> None:
        """The maze was changed from outside the tab in front."""
        self.ui.reset()
        self.show(self.name)

    def offer(self, document: Document) -> None:
        """Open this document, unless the user would rather keep the edits to the present one."""
        self.saver.guard(lambda: self._adopt(document, self.name))

    def open_run(self, path: Path) -> None:
        self._tab("Watch").open_run(path)

    def use_maze(self, maze: Maze, then: Callback) -> None:
        """Show a saved run's maze in Watch. `then` is called in place of its `maze_changed`."""

        def use() -> None:
            self.document = Document(maze)
            self._revisions["Watch"] = self.document.revision
            then()
            self.show("Watch")

        self.saver.guard(use)

    def _adopt(self, document: Document, tab: str) -> None:
        self.document = document
        if document.origin:
            remember(document.origin.path)
        if document.note:
            self.ui.toast(document.note)
        self.ui.reset()
        self.show(tab)

    def _offer_draft(self, found: tuple[Draft, Document] | None) -> None:
        if found is None:
            return
        draft, document = found

        def restore() -> None:
            self._keeper.adopt(draft)
            self._adopt(document, "Edit")

        def discard() -> None:
            draft.delete()
            self.ui.jobs.add(find_abandoned, self._offer_draft)

        dialogs.choice(
            self.ui,
            f"Restore your edits to {document.title}?",
            "mazega ended before they were saved.",
            {"Restore": partial(self.saver.guard, restore), "Discard": discard},
            dismiss="Ask next time",
        )

    def _buttons(self) -> list[Action]:
        ui, exports = self.ui, self.tab.exports
        first, second, _ = bar.button_places(ui)
        return [
            Action("Open maze", "Ctrl+M", lambda: menus.menu(ui, first, self.opener.menu())),
            Action(
                self.tab.export_label,
                "Ctrl+E",
                lambda: menus.menu(ui, second, exports()),
                enabled=lambda: bool(exports()),
            ),
            Action("Help", "F1 ?", self._help),
        ]

    def _shared_actions(self) -> list[Action]:
        return [*self._switches, *self.opener.actions, *self._buttons()]

    def _help(self) -> None:
        moving = Action("Next control", "Tab", lambda: None, "Enter or Space presses it.")
        everywhere = [*self._shared_actions(), moving, *self.window.actions]
        sections = {self.name: self.tab.actions, "Everywhere": everywhere}
        sections |= {name: self._tab(name).actions for name in TABS}
        show_help(self.ui, sections, ALGORITHM)

    def update(self, seconds: float) -> bool:
        self.saver.watch_file()
        self._keeper.follow(self.document, self.ui.now)
        if self._keeper.trouble not in ("", self._trouble):
            self._trouble = self._keeper.trouble
            self.ui.toast(self._trouble)
        title = f"{self.document.title}{' (unsaved)' * self.document.unsaved} – mazega"
        self.window.set_title(title)
        return self.tab.update(seconds)

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        selected = list(TABS).index(self.name)
        bar.draw_bar(ui, self._switches, selected, self._buttons())
        self.tab.draw(ui, layout.under_bar(ui))
        self.actions = [*self._shared_actions(), *self.tab.actions]

    def drop(self, path: Path) -> None:
        self.opener.open(path)

    def request_close(self, close: Callback) -> None:
        def leave() -> None:
            self._dismissed = True
            close()

        self.saver.guard(leave)

    def close(self) -> None:
        self._keeper.close(None if self._dismissed else self.document)
        for tab in self.tabs.values():
            tab.close()
