"""Choosing a file to open or to save."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from mazega import files
from mazega.draw import icons, shapes, theme
from mazega.errors import InputError
from mazega.gui import dialogs, widgets
from mazega.gui.actions import Action, Callback
from mazega.gui.field import text_field
from mazega.gui.scroll import Scroll
from mazega.gui.ui import Ui

_FIELD = "File name"
_ROW = 28


def ask_open(
    ui: Ui, title: str, chosen: Callable[[Path], object], folder: Path | None = None
) -> None:
    """Ask for a file that exists."""
    FileDialog(ui, title, folder or Path(), "", chosen)


def ask_save(ui: Ui, title: str, suggested: Path, chosen: Callable[[Path], object]) -> None:
    """Ask where to write a file with the suffix of `suggested`, and before replacing one."""
    FileDialog(ui, title, suggested.parent, suggested.name, chosen)


def write_waiting(ui: Ui, path: Path, write: Callback) -> None:
    """Have `write` make the file in the background, and say when it is there."""
    dialogs.wait(ui, f"Writing {path.name}", write, lambda _: ui.toast(f"Saved {path.name}."))


def stem_for(title: str) -> str:
    """Turn a maze's title into the beginning of a file's name."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower()))
    return "-".join(words)[:60] or "untitled"


class FileDialog(dialogs.Dialog):
    width, body_height = 640, 400

    def __init__(
        self, ui: Ui, title: str, folder: Path, name: str, chosen: Callable[[Path], object]
    ) -> None:
        super().__init__(ui, title)
        self._saving, self._suffix, self._chosen = bool(name), Path(name).suffix, chosen
        self.name = name
        self._filter = ""
        self._scroll = Scroll()
        self._up = Action("Parent folder", "Alt+Up", lambda: self._enter(self.folder.parent))
        self._home = Action("Home", "", lambda: self._enter(Path.home()))
        self.keys = [
            self._up,
            Action("Next", "Down", partial(self._step, 1), repeat=True),
            Action("Previous", "Up", partial(self._step, -1), repeat=True),
        ]
        self.show([Action("Save" if self._saving else "Open", "Enter", self._accept)])
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self._filter, self.complaint, self._scroll.offset = "", "", 0
        self.folder, self._entries = folder, []
        try:
            self.folder = folder.resolve()
            with os.scandir(folder) as found:
                names = [entry.name + "/" * entry.is_dir() for entry in found]
            self._entries = sorted(names, key=lambda name: (name[-1] != "/", name.casefold()))
        except OSError as error:
            self.complaint = f"Cannot read {folder}: {error.strerror}."
        self._shown = self._matching()
        self.ui.focus_on(_FIELD)

    def _matching(self) -> list[str]:
        hidden = self._filter.startswith(".")
        return [
            name
            for name in self._entries
            if (hidden or name[0] != ".") and self._filter in name.casefold()
        ]

    def _typed(self, name: str) -> None:
        self.name, self.complaint = name, ""
        self._filter = "" if self._saving or os.sep in name else name.casefold()
        self._shown = self._matching()

    def _step(self, rows: int) -> None:
        if self._shown:
            now = self._shown.index(self.name) if self.name in self._shown else min(0, -rows)
            row = (now + rows) % len(self._shown)
            self.name = self._shown[row]
            self._scroll.reveal(row * self.ui.px(_ROW), (row + 1) * self.ui.px(_ROW))

    def _click(self, name: str, *_: object) -> None:
        if name.endswith("/"):
            if self.ui.clicks == 1:  # a habitual second click must not land in the new folder
                self.name = self.name if self._saving else ""
                self._enter(self.folder / name)
        elif self.ui.clicks > 1 and name == self.name:
            self._accept()
        elif self.ui.clicks == 1:
            self.name = name
            self.ui.focus_on(_FIELD)

    def _accept(self) -> None:
        name = self.name
        if self._filter and len(self._shown) == 1:
            name = self._shown[0]
        try:
            path = self.folder / Path(name).expanduser()
            if path.is_dir():
                self.name = ""
                self._enter(path)
            elif self._saving:
                self._save(path)
            elif path.is_file():
                self._finish(path)
            else:
                self.complaint = f"There is no file {path}."
        except InputError as error:
            self.complaint = str(error)
        except RuntimeError:  # the home of an unknown user
            self.complaint = "That is not a name that a file can have."

    def _save(self, path: Path) -> None:
        if path.suffix.lower() != self._suffix.lower():
            path = path.with_name(path.name + self._suffix)
        files.check_writable(path, force=True)
        if path.exists():
            question, replace = f"Replace {path.name}?", {"Replace": partial(self._finish, path)}
            dialogs.choice(self.ui, question, f"{path} already exists.", replace)
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.close()
        with self.ui.reporting():
            self._chosen(path)

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        side = ui.px(32)
        up = pygame.Rect(body.topleft, (side, side))
        home = pygame.Rect(body.right - ui.px(72), body.top, ui.px(72), side)
        widgets.icon_button(ui, up, self._up, "north")
        widgets.button(ui, home, self._home)
        place = str(self.folder)
        place = place if len(place) < 64 else "…" + place[-62:]
        left = up.right + ui.px(12)
        widgets.label(ui, place, (left, up.centery), 13, theme.MUTED, width=home.left - left)
        frame = body.inflate(0, -2 * ui.px(42)).move(0, -ui.px(2))
        shapes.rounded(ui.surface, theme.FLOOR, frame, ui.px(8))
        self._draw_list(ui, frame.inflate(-ui.px(12), -ui.px(10)))
        box = pygame.Rect(body.left, frame.bottom + ui.px(10), body.width, side)
        text_field(ui, box, _FIELD, self.name, self._typed, placeholder="Name or path", live=True)

    def _draw_list(self, ui: Ui, frame: pygame.Rect) -> None:
        step = ui.px(_ROW)
        top = self._scroll.draw(ui, frame, step * len(self._shown))
        if not self._shown:
            widgets.label(ui, "Nothing here", frame.center, 13, theme.FAINT, anchor="center")
        first = self._scroll.offset // step
        with shapes.clipped(ui.surface, frame):
            for index, name in enumerate(self._shown[first : first + frame.h // step + 2], first):
                row = pygame.Rect(frame.left, top + index * step, frame.width, step)
                ui.region(f"file {name}", row, press=partial(self._click, name))
                if name == self.name or ui.hovered(f"file {name}"):
                    ground = theme.LINE if name == self.name else theme.CARD
                    shapes.rounded(ui.surface, ground, row, ui.px(6))
                icon, ink = ("folder", theme.BOB) if name[-1] == "/" else ("file", theme.MUTED)
                icons.draw(ui.surface, icon, (row.left + ui.px(16), row.centery), ui.px(15), ink)
                at = (row.left + ui.px(34), row.centery)
                widgets.label(ui, name.rstrip("/"), at, width=row.width - ui.px(42))
