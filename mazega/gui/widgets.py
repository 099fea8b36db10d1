"""Labels, cards, buttons and sliders. Rects are in pixels; sizes of text follow `ui.scale`."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame.typing import Point

from mazega.draw import icons, shapes, theme
from mazega.draw import text as typeface
from mazega.draw.theme import Colour
from mazega.gui.actions import Action, Callback
from mazega.gui.ui import Overlay, Ui

HAND = pygame.SYSTEM_CURSOR_HAND

_STYLES: dict[str, tuple[Colour | None, Colour]] = {  # ground and ink
    "control": (theme.CONTROL, theme.TEXT),
    "card": (theme.CARD, theme.TEXT),
    "primary": (theme.BOB, theme.BACKGROUND),
    "ghost": (None, theme.MUTED),
}


def label(
    ui: Ui,
    text: str,
    pos: Point,
    size: float = 13,
    color: Colour = theme.TEXT,
    bold: bool = False,
    anchor: str = "midleft",
    width: int | None = None,
    weight: typeface.Weight = "Regular",
) -> pygame.Rect:
    """Draw one line, cut short at `width` pixels, and return its box."""
    ui.labels.append(text)
    weight = "SemiBold" if bold else weight
    return typeface.draw(ui.surface, text, pos, ui.px(size), color, weight, anchor, width)


def paragraph(
    ui: Ui, text: str, rect: pygame.Rect, size: float = 13, color: Colour = theme.MUTED
) -> int:
    """Draw wrapped text from the top of `rect`, and return its height."""
    ui.labels.append(text)
    return typeface.paragraph(ui.surface, text, rect.topleft, rect.width, ui.px(size), color).height


def paragraph_height(ui: Ui, text: str, width: int, size: float = 13) -> int:
    return len(typeface.wrap(text, width, ui.px(size))) * typeface.line_height(ui.px(size))


def card(ui: Ui, rect: pygame.Rect, title: str = "", note: str = "") -> pygame.Rect:
    """Draw a panel, with a muted note after its title. Return the room that is left in it."""
    shapes.rounded(ui.surface, theme.CARD, rect, ui.px(10))
    inner = rect.inflate(-2 * ui.px(16), -2 * ui.px(12))
    if title:
        y, gap = rect.top + ui.px(22), ui.px(14)
        room = inner.width - (typeface.width(note, ui.px(12)) + gap if note else 0)
        box = label(ui, title, (inner.left, y), 14, bold=True, width=max(room, inner.width // 2))
        if note:
            left = box.right + gap
            label(ui, note, (left, y), 12, theme.MUTED, width=inner.right - left + 1)
        inner.top, inner.height = inner.top + ui.px(28), inner.height - ui.px(28)
    return inner


def floating(ui: Ui, rect: pygame.Rect, ground: Colour = theme.CARD, radius: int = 10) -> None:
    """Draw the ground of something that lies over the rest."""
    shapes.rounded(ui.surface, theme.LINE, rect.inflate(2, 2), ui.px(radius) + 1)
    shapes.rounded(ui.surface, ground, rect, ui.px(radius))


def clickable(ui: Ui, rect: pygame.Rect, action: Action, name: str = "") -> float:
    """Make `rect` do an action. Return how much to lighten it for the mouse that is on it."""
    name = name or action.label
    tip = action.tip if action.keys or action.about else ""
    if not action.enabled():
        ui.region(name, rect, tip=tip)
        return 0

    def release(position: Point) -> None:
        if rect.collidepoint(position) and action.enabled():
            action.run()

    def key(pressed: str) -> bool:
        if pressed in ("Enter", "Space"):
            release(rect.center)
        return pressed in ("Enter", "Space")

    ui.region(name, rect, release=release, key=key, tip=tip, cursor=HAND)
    return 0.13 if ui.pressed(name) else 0.07 if ui.hovered(name) else 0


def _face(ui: Ui, rect: pygame.Rect, action: Action, style: str, on: bool, radius: int) -> Colour:
    """Draw a button's ground, and return the colour for what stands on it."""
    light = clickable(ui, rect, action)
    ground, ink = _STYLES[style]
    if on:
        ground, ink = theme.mix(theme.CONTROL, theme.BOB, 0.18), theme.BOB
    elif ground is None and light:
        ground, ink, light = theme.CONTROL, theme.TEXT, light - 0.07
    if not action.enabled():
        ground, ink = theme.CONTROL if style == "primary" else ground, theme.FAINT
    if ground:
        light *= 3 if style == "primary" else 1
        shapes.rounded(ui.surface, theme.mix(ground, theme.TEXT, light), rect, radius)
    return ink


def button(
    ui: Ui,
    rect: pygame.Rect,
    action: Action,
    text: str | None = None,
    icon: str | None = None,
    style: str = "control",
    on: bool = False,
) -> None:
    """A button in the style "control", "card", "primary" or "ghost", lit if it is `on`."""
    ink = _face(ui, rect, action, style, on, ui.px(10 if style == "card" else 8))
    words, lead = action.label if text is None else text, ui.px(22) if icon else 0
    weight: typeface.Weight = "SemiBold" if style == "primary" else "Medium"
    room = rect.width - lead - ui.px(8)
    left = rect.centerx - (min(typeface.width(words, ui.px(13), weight), room) + lead) // 2
    if icon:
        icons.draw(ui.surface, icon, (left + ui.px(7), rect.centery), ui.px(15), ink)
    label(ui, words, (left + lead, rect.centery), 13, ink, width=room, weight=weight)


def button_width(ui: Ui, text: str) -> int:
    return max(ui.px(80), typeface.width(text, ui.px(13), "SemiBold") + ui.px(32))


def icon_button(
    ui: Ui, rect: pygame.Rect, action: Action, icon: str, style: str = "control", on: bool = False
) -> None:
    """A button with a picture alone. A primary one is round."""
    ink = _face(ui, rect, action, style, on, rect.height // 2 if style == "primary" else ui.px(8))
    icons.draw(ui.surface, icon, rect.center, min(rect.size) // 2, ink)


def toggle(ui: Ui, rect: pygame.Rect, action: Action, on: bool) -> None:
    """A switch, with the action's label after it."""
    light = clickable(ui, rect, action)
    track = pygame.Rect(rect.left, rect.centery - ui.px(8), ui.px(28), 2 * ui.px(8))
    ground = theme.BOB if on and action.enabled() else theme.LINE
    shapes.rounded(ui.surface, theme.mix(ground, theme.TEXT, light), track, track.height)
    x = track.right - ui.px(8) if on else track.left + ui.px(8)
    shapes.disc(ui.surface, theme.CARD if on else theme.MUTED, (x, track.centery), ui.px(6))
    ink = theme.FAINT if not action.enabled() else theme.TEXT if on or light else theme.MUTED
    left = track.right + ui.px(8)
    label(ui, action.label, (left, rect.centery), 13, ink, width=rect.right - left)


def segmented(
    ui: Ui,
    rect: pygame.Rect,
    actions: Sequence[Action],
    selected: int,
    ground: Colour = theme.FLOOR,
) -> None:
    """A row of choices, of which one is selected."""
    shapes.rounded(ui.surface, ground, rect, ui.px(10))
    parts = columns(rect.inflate(-2 * ui.px(3), -2 * ui.px(3)), len(actions), 0)
    for index, (action, part) in enumerate(zip(actions, parts, strict=True)):
        light = clickable(ui, part, action)
        if index == selected:
            shapes.rounded(ui.surface, theme.LINE, part, ui.px(7))
        ink = theme.TEXT if index == selected or light else theme.MUTED
        ink = ink if action.enabled() else theme.FAINT
        label(ui, action.label, part.center, 13, ink, index == selected, "center", part.w, "Medium")


def columns(rect: pygame.Rect, count: int, gap: int) -> list[pygame.Rect]:
    """Cut `rect` into equal parts side by side."""
    edges = [rect.left + (rect.width + gap) * index // count for index in range(count + 1)]
    return [
        pygame.Rect(edges[index], rect.top, edges[index + 1] - edges[index] - gap, rect.height)
        for index in range(count)
    ]


def slider(
    ui: Ui,
    rect: pygame.Rect,
    name: str,
    fraction: float,
    change: Callable[[float], object],
    tip: str = "",
    accent: bool = False,
    step: float = 0.02,
    done: Callback | None = None,
) -> None:
    """A track as wide as `rect`. `change` hears each move, and `done` the end of a drag."""

    def drag(position: Point, _: object) -> None:
        change(pygame.math.clamp((position[0] - rect.left) / max(1, rect.width), 0, 1))

    def release(_: object = None) -> None:
        if done:
            done()

    def key(pressed: str) -> bool:
        moves = {"Left": -step, "Down": -step, "Right": step, "Up": step, "Home": -1, "End": 1}
        if pressed in moves:
            change(pygame.math.clamp(fraction + moves[pressed], 0, 1))
            release()
        return pressed in moves

    reach = rect.inflate(ui.px(16), 0)
    ui.region(name, reach, press=drag, drag=drag, release=release, key=key, tip=tip, cursor=HAND)
    track = pygame.Rect(rect.left, rect.centery - ui.px(2), rect.width, 2 * ui.px(2))
    shapes.rounded(ui.surface, theme.LINE, track, track.height)
    track.width = round(rect.width * pygame.math.clamp(fraction, 0, 1))
    shapes.rounded(ui.surface, theme.BOB if accent else theme.MUTED, track, track.height)
    shapes.disc(ui.surface, theme.CARD, track.midright, ui.px(9))
    shapes.disc(ui.surface, theme.TEXT, track.midright, ui.px(8 if ui.hovered(name) else 7))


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

    ink = _face(ui, rect, Action(name, "", unfold, tip), "control", False, ui.px(8))
    at, room = (rect.left + ui.px(12), rect.centery), rect.width - ui.px(34)
    label(ui, selected, at, 13, ink, width=room, weight="Medium")
    icons.draw(ui.surface, "down", (rect.right - ui.px(15), rect.centery), ui.px(17), theme.MUTED)


def menu(ui: Ui, anchor: pygame.Rect, actions: Sequence[Action], selected: str = "") -> None:
    """Open a list of actions under `anchor`, or above it where there is more room."""
    if actions:
        ui.open(_Menu(ui, anchor, actions, selected))


class Scroll:
    """How far something taller than its frame has been moved up."""

    def __init__(self) -> None:
        self.offset = 0
        self._wanted: tuple[int, int] | None = None

    def move(self, pixels: float) -> None:
        self.offset += round(pixels)

    def reveal(self, top: int, bottom: int) -> None:
        self._wanted = (top, bottom)

    def draw(self, ui: Ui, frame: pygame.Rect, height: int) -> int:
        """Take the wheel, draw a bar at the right if needed, and return the content's top."""
        if self._wanted:
            self.offset = min(max(self.offset, self._wanted[1] - frame.height), self._wanted[0])
        self.offset, self._wanted = max(0, min(self.offset, height - frame.height)), None
        if height > frame.height > 0:
            ui.region("Scroll", frame, wheel=lambda _, amount: self.move(-amount * ui.px(60)))
            bar = pygame.Rect(frame.right, frame.top, ui.px(12), frame.height)
            pace = height / frame.height
            ui.region("Scroll bar", bar, drag=lambda _, moved: self.move(moved[1] * pace))
            thumb = pygame.Rect(bar.left + ui.px(1), 0, ui.px(4), max(ui.px(24), bar.h / pace))
            thumb.top = bar.top + (bar.h - thumb.h) * self.offset // (height - frame.height)
            shapes.rounded(ui.surface, theme.FAINT, thumb, thumb.width)
        return frame.top - self.offset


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
        widest = max(typeface.width(item.label + item.key, ui.px(13)) for item in self._items)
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
        floating(ui, box, theme.CONTROL)
        frame = box.inflate(-2 * ui.px(5), -2 * ui.px(5))
        top = self._scroll.draw(ui, frame, step * len(self._items))
        moved, self._mouse = ui.mouse != self._mouse, ui.mouse
        ui.surface.set_clip(frame)
        for index, item in enumerate(self._picks):
            row = pygame.Rect(frame.left, top + index * step, frame.width, step)
            clickable(ui, row, Action(item.label, "", item.run, item.about, item.enabled))
            if moved and ui.hovered(item.label):
                self._row = index
            self._draw_row(ui, row, item, index == self._row)
        ui.surface.set_clip(None)

    def _draw_row(self, ui: Ui, row: pygame.Rect, item: Action, lit: bool) -> None:
        if lit:
            shapes.rounded(ui.surface, theme.WALL, row, ui.px(6))
        inner = row.inflate(-ui.px(16), 0)
        key = label(ui, item.key, inner.midright, 12, theme.MUTED, anchor="midright")
        ink = theme.TEXT if item.enabled() else theme.FAINT
        label(ui, item.label, inner.midleft, 13, ink, width=key.left - inner.left - ui.px(18))
        if item.label == self._selected:
            tick = (inner.right - ui.px(6), row.centery)
            icons.draw(ui.surface, "check", tick, ui.px(14), theme.BOB)
