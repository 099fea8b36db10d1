"""A one-line text field. It draws only what is in view, so a long chromosome costs nothing."""

import re
from bisect import bisect_left
from collections.abc import Callable

import pygame
from pygame.typing import Point

from mazega.draw import shapes, theme
from mazega.draw import text as typeface
from mazega.gui import widgets
from mazega.gui.ui import Ui

_IN_VIEW = 400
"""More characters than the widest field shows."""


class Typing:
    """The text being typed. The selection runs from `anchor` to `caret`."""

    def __init__(self, text: str) -> None:
        self.text = self.original = text
        self.anchor, self.caret = 0, len(text)
        self.first = 0  # the first character in view
        self.grip = 0  # where the mouse was pressed
        self.untouched = True

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def insert(self, text: str) -> None:
        low, high = self.span
        text = re.sub(r"[\x00-\x1f\x7f]+", " ", text.strip("\r\n"))
        self.text = self.text[:low] + text + self.text[high:]
        self.anchor = self.caret = low + len(text)

    def key(self, key: str, ui: Ui) -> None:
        low, high = self.span
        base, words = key.rpartition("+")[2], "Ctrl+" in key or "Alt+" in key
        if key == "Ctrl+A":
            self.anchor, self.caret = 0, len(self.text)
        elif key in ("Ctrl+C", "Ctrl+X") and low < high:
            ui.copy(self.text[low:high])
            if key == "Ctrl+X":
                self.insert("")
        elif key in ("Ctrl+V", "Shift+Insert"):
            self.insert(ui.clipboard())
        elif key == "Ctrl+Z":
            self.anchor, self.caret = 0, len(self.text)
            self.insert(self.original)
        elif base in ("Backspace", "Delete"):
            if low == high:
                self.caret = self._beside(base == "Delete", words)
            self.insert("")
        elif base in ("Left", "Right", "Home", "End"):
            if base in ("Home", "End"):
                self.caret = len(self.text) if base == "End" else 0
            elif low < high and key == base:
                self.caret = high if base == "Right" else low
            else:
                self.caret = self._beside(base == "Right", words)
            if "Shift+" not in key:
                self.anchor = self.caret

    def _beside(self, forward: bool, whole_word: bool) -> int:
        rest = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        found = re.match(r"\W*\w*" if whole_word else ".?", rest)
        return self.caret + (found.end() if found else 0) * (1 if forward else -1)


class _Field:
    """One frame of a field: where its letters are, and what events do to it."""

    def __init__(
        self, ui: Ui, inner: pygame.Rect, commit: Callable[[str], object], right: bool, live: bool
    ) -> None:
        self.ui, self.inner, self.commit, self.right, self.live = ui, inner, commit, right, live

    @property
    def typing(self) -> Typing:
        typing: Typing = self.ui.editing
        return typing

    def width(self, low: int, high: int) -> int:
        return typeface.width(self.typing.text[low:high][:_IN_VIEW], self.ui.px(13), "Medium")

    def x_of(self, index: int) -> int:
        first = self.typing.first
        spare = max(0, self.inner.width - self.width(first, first + _IN_VIEW)) if self.right else 0
        return self.inner.left + spare + self.width(first, max(first, index))

    def index_at(self, position: Point) -> int:
        typing = self.typing
        places = range(max(0, typing.first - 1), min(len(typing.text), typing.first + _IN_VIEW))
        return places.start + bisect_left(places, position[0] - self.ui.px(3), key=self.x_of)

    def drag(self, position: Point, _: object) -> None:
        if (typing := self.typing) and (index := self.index_at(position)) != typing.grip:
            typing.anchor, typing.caret = min(typing.grip, len(typing.text)), index

    def press(self, position: Point, _: int) -> None:
        """The first click selects everything, as does a double click."""
        typing = self.typing
        typing.anchor = typing.caret = typing.grip = self.index_at(position)
        if typing.untouched or self.ui.clicks > 1:
            typing.key("Ctrl+A", self.ui)
        typing.untouched = False

    def key(self, key: str) -> bool:
        if self.live and key in ("Enter", "Esc", "Up", "Down", "PageUp", "PageDown", "Alt+Up"):
            return False  # these are the dialog's
        if key in ("Enter", "Esc"):
            typed, self.ui.editing = self.typing.text, None
            self.ui.set_focus(None)
            if key == "Enter":
                self.commit(typed)
        else:
            self.edit(lambda: self.typing.key(key, self.ui))
        return True

    def text(self, typed: str) -> None:
        self.edit(lambda: self.typing.insert(typed))

    def edit(self, change: Callable[[], None]) -> None:
        before, self.typing.untouched = self.typing.text, False
        change()
        if self.live and self.typing.text != before:
            self.commit(self.typing.text)

    def leave(self) -> None:
        typing, self.ui.editing = self.typing, None
        if typing and not self.live and typing.text != typing.original:
            self.commit(typing.text)

    def draw(self) -> None:
        ui, typing, inner = self.ui, self.typing, self.inner
        # Scroll no further than the caret needs, and no further than the end of the text does.
        needed, last = (self._first_to_show(end) for end in (typing.caret, len(typing.text)))
        typing.first = max(needed, min(typing.first, typing.caret, last))
        band = pygame.Rect(0, inner.centery - ui.px(9), 0, 2 * ui.px(9))
        band.left, right = map(self.x_of, typing.span)
        band.width = right - band.left
        with shapes.clipped(ui.surface, inner.inflate(ui.px(4), 0)):
            shapes.fill(ui.surface, theme.mix(theme.FLOOR, theme.BOB, 0.3), band)
            shown = typing.text[typing.first : typing.first + _IN_VIEW]
            widgets.label(ui, shown, (self.x_of(typing.first), inner.centery), weight="Medium")
            caret = (self.x_of(typing.caret), band.top, max(1, ui.px(1.4)), band.height)
            shapes.fill(ui.surface, theme.BOB, caret)

    def _first_to_show(self, end: int) -> int:
        places = range(max(0, end - _IN_VIEW), end)
        fits = bisect_left(places, True, key=lambda i: self.width(i, end) <= self.inner.width)
        return places.start + fits


def text_field(
    ui: Ui,
    rect: pygame.Rect,
    name: str,
    text: str,
    commit: Callable[[str], object],
    tip: str = "",
    align: str = "left",
    placeholder: str = "",
    live: bool = False,
) -> None:
    """`commit` hears the new text on Enter or on leaving, or at each change if `live`."""
    inner = rect.inflate(-2 * ui.px(10), 0)
    field = _Field(ui, inner, commit, align == "right", live)

    def enter() -> None:
        ui.editing = Typing(text)

    ui.region(
        name,
        rect,
        press=field.press,
        drag=field.drag,
        key=field.key,
        text=field.text,
        enter=enter,
        leave=field.leave,
        tip=tip,
        cursor=pygame.SYSTEM_CURSOR_IBEAM,
    )
    if ui.focused(name):
        if live and text != field.typing.text:
            ui.editing = Typing(text)
        shapes.rounded(ui.surface, theme.FLOOR, rect, ui.px(8))
        field.draw()
        return
    ground = theme.mix(theme.CONTROL, theme.TEXT, 0.05 if ui.hovered(name) else 0)
    shapes.rounded(ui.surface, ground, rect, ui.px(8))
    anchor, ink = f"mid{align}", theme.TEXT if text else theme.FAINT
    shown = text[:_IN_VIEW] or placeholder
    widgets.label(ui, shown, getattr(inner, anchor), 13, ink, False, anchor, inner.width, "Medium")
