"""The window's dealings with files: saving, resuming, and the picture of favourites."""

import time
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from mazega.choosing.saving import Keeper, recent_choices, resume
from mazega.choosing.session import Session
from mazega.choosing.storage import MAX_BYTES, unused_name
from mazega.draw import shapes
from mazega.draw.garments.favourites import favourites_sheet, save_sheet
from mazega.files import read_bytes
from mazega.gui import menus
from mazega.gui.actions import Action, Callback
from mazega.gui.dialogs import Dialog
from mazega.gui.file_dialog import ask_open, ask_save
from mazega.gui.ui import Ui
from mazega.problems.clothing.reading import open_catalogue
from mazega.settings import draw_seed

_RECENT = 8


def open_any(path: Path, settings: Mapping[str, Any]) -> Keeper:
    """Resume saved ratings, which are JSON, or begin on a catalogue."""
    if read_bytes(path, 10 * MAX_BYTES).removeprefix(BOM_UTF8).startswith(b"{"):
        return resume(path)
    return Keeper(Session(open_catalogue(path), draw_seed(), settings))


def save_as(ui: Ui, keeper: Keeper) -> None:
    def save(path: Path) -> None:
        keeper.save_as(path)
        ui.toast(f"Saved in {path.name}, as every further rating will be.")

    ask_save(ui, "Save your ratings", unused_name(Path("choices.json")), save)


def offer_saved(
    ui: Ui, anchor: pygame.Rect, keeper: Keeper, chosen: Callable[[Path], object]
) -> None:
    """List earlier sessions by when they were last worked on."""
    earlier = [path for path in recent_choices() if path != keeper.path][:_RECENT]
    items = [
        Action(
            time.strftime("%d %b %Y, %X", time.localtime(p.stat().st_mtime)), "", partial(chosen, p)
        )
        for p in earlier
    ]
    browse = partial(ask_open, ui, "Open saved ratings or a catalogue", chosen)
    menus.menu(ui, anchor, [*items, Action("Saved ratings or a catalogue…", "", browse)])


class Finale(Dialog):
    """Shows the sheet of favourites, and offers to save it."""

    def __init__(self, ui: Ui, keeper: Keeper, picture: Path | None) -> None:
        super().__init__(ui, "Your favourites")
        session = keeper.session
        self._sheet = favourites_sheet(session.catalogue, session.favourites())
        self._shrunk, self._picture = self._sheet, picture
        self.width = max(460, min(1100, round(self._sheet.width * 0.56)))

    def offer(self, saved: Callback, leave: Callback | None = None) -> None:
        """Open. `saved` follows a save; `leave` is for a user who is quitting and wants none."""

        def save(path: Path) -> None:
            save_sheet(self._sheet, path)
            self.ui.toast(f"Saved {path.name}.")
            saved()

        ask = partial(
            ask_save, self.ui, "Save the picture", unused_name(Path("favourites.png")), save
        )
        run = partial(save, self._picture) if self._picture else ask
        buttons = [Action("Save picture", "Enter", self.closing(run))]
        if leave:
            buttons.append(Action("Quit without it", "", self.closing(leave)))
        self.show(buttons, "Keep choosing")

    def measure_body(self, ui: Ui, width: int) -> int:
        return round(width * self._sheet.height / self._sheet.width) + ui.px(4)

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        size = self._sheet.get_rect().fit(body).size
        if self._shrunk.size != size and min(size) > 0:
            self._shrunk = pygame.transform.smoothscale(self._sheet, size)
        shapes.centred(ui.surface, self._shrunk, body.center)
