"""Lists that open from a button: menus and dropdowns."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from mazega.draw import icons, shapes, text, theme
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.scroll import Scroll
from mazega.gui.ui import Overlay, Ui


def dropdown(
    ui: Ui,
    rect: pygame.Rect,
    name: str,
    options: Sequence[str],
    selected: str,
    choose: Callable[[str], object],
    tip: str = "",
) -> None:
    """A button that shows the selected option, and opens a list of them all."""

    def unfold() -> None:
        menu(ui, rect, [Action(item, "", partial(choose, item)) for item in options], selected)

    ink = widgets.button_face(ui, rect, Action(name, "", unfold, tip), "control", False, ui.px(8))
    at, room = (rect.left + ui.px(12), rect.centery), rect.width - ui.px(34)
    widgets.label(ui, selected, at, 13, ink, width=room, weight="Medium")
    icons.draw(ui.surface, "down", (rect.right - ui.px(15), rect.centery), ui.px(17), theme.MUTED)


def menu(ui: Ui, anchor: pygame.Rect, actions: Sequence[Action], selected: str = "") -> None:
    """Open a list of actions under `anchor`, or above it where there is more room."""
    if actions:
        ui.open(_Menu(ui, anchor, actions, selected))


class _Menu(Overlay):
    def __init__(self, ui: Ui, anchor: pygame.Rect, items: Sequence[Action], selected: str) -> None:
        self._ui, self._anchor, self._items, self._selected = ui, anchor.copy(), items, selected
        self._row = next((i for i, item in enumerate(items) if item.label == selected), -1)
        self._mouse, self._size, self._scroll = ui.mouse, ui.surface.get_size(), Scroll()
        self._step(0)
        self._picks = [
            Action(item.label, item.keys, partial(self._pick, item), item.about, item.enabled)
            for item in items
        ]
        self.actions = [
            Action("Close", "Esc", partial(ui.close, self)),
            Action("Next", "Down", partial(self._step, 1), repeat=True),
            Action("Previous", "Up", partial(self._step, -1), repeat=True),
            Action("Pick", "Enter Space", lambda: self._pick(items[max(0, self._row)])),
            *self._picks,
        ]

    def _step(self, rows: int) -> None:
        if rows:
            self._row = (max(self._row, -rows) + rows) % len(self._items)
        self._scroll.reveal(self._row * self._ui.px(30), (self._row + 1) * self._ui.px(30))

    def _pick(self, item: Action) -> None:
        if item.enabled():
            self._ui.close(self)
            item.run()

    def _place(self, ui: Ui) -> pygame.Rect:
        screen, anchor = ui.surface.get_rect().inflate(-ui.px(16), -ui.px(16)), self._anchor
        widest = max(text.width(item.label + item.key, ui.px(13)) for item in self._items)
        width = min(max(anchor.width, widest + ui.px(64)), ui.px(440))
        box = pygame.Rect(anchor.left, 0, width, len(self._items) * ui.px(30) + 2 * ui.px(5))
        above, below = anchor.top - screen.top, screen.bottom - anchor.bottom
        box.height = min(box.height, max(above, below) - ui.px(4))
        box.top = anchor.bottom + ui.px(4) if box.h < below else anchor.top - ui.px(4) - box.h
        return box.clamp(screen)

    def draw(self, ui: Ui) -> None:
        if ui.surface.get_size() != self._size:  # its button has moved
            ui.close(self)
            return
        box, step = self._place(ui), ui.px(30)
        ui.region("Outside", ui.surface.get_rect(), press=lambda *_: ui.close(self))
        widgets.floating(ui, box, theme.CONTROL)
        frame = box.inflate(-2 * ui.px(5), -2 * ui.px(5))
        top = self._scroll.draw(ui, frame, step * len(self._items))
        moved, self._mouse = ui.mouse != self._mouse, ui.mouse
        ui.surface.set_clip(frame)
        for index, item in enumerate(self._picks):
            row = pygame.Rect(frame.left, top + index * step, frame.width, step)
            widgets.clickable(ui, row, Action(item.label, "", item.run, item.about, item.enabled))
            if moved and ui.hovered(item.label):
                self._row = index
            self._draw_row(ui, row, item, index == self._row)
        ui.surface.set_clip(None)

    def _draw_row(self, ui: Ui, row: pygame.Rect, item: Action, lit: bool) -> None:
        if lit:
            shapes.rounded(ui.surface, theme.WALL, row, ui.px(6))
        inner = row.inflate(-ui.px(16), 0)
        key = widgets.label(ui, item.key, inner.midright, 12, theme.MUTED, anchor="midright")
        ink = theme.TEXT if item.enabled() else theme.FAINT
        widgets.label(
            ui, item.label, inner.midleft, 13, ink, width=key.left - inner.left - ui.px(18)
        )
        if item.label == self._selected:
            tick = (inner.right - ui.px(6), row.centery)
            icons.draw(ui.surface, "check", tick, ui.px(14), theme.BOB)
