"""Labels, cards, buttons and sliders. Rects are in pixels; sizes of text follow `ui.scale`."""

from collections.abc import Callable, Sequence

import pygame
from pygame.typing import Point

from mazega.draw import icons, shapes, theme
from mazega.draw import text as typeface
from mazega.draw.theme import Colour
from mazega.gui import layout
from mazega.gui.actions import Action, Callback
from mazega.gui.ui import Ui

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
    colour: Colour = theme.TEXT,
    bold: bool = False,
    anchor: str = "midleft",
    width: int | None = None,
    weight: typeface.Weight = "Regular",
) -> pygame.Rect:
    """Draw one line, cut short at `width` pixels, and return its box."""
    ui.labels.append(text)
    weight = "SemiBold" if bold else weight
    return typeface.draw(ui.surface, text, pos, ui.px(size), colour, weight, anchor, width)


def paragraph(
    ui: Ui, text: str, rect: pygame.Rect, size: float = 13, colour: Colour = theme.MUTED
) -> int:
    """Draw wrapped text from the top of `rect`, and return its height."""
    ui.labels.append(text)
    return typeface.paragraph(
        ui.surface, text, rect.topleft, rect.width, ui.px(size), colour
    ).height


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


def button_face(
    ui: Ui, rect: pygame.Rect, action: Action, style: str, on: bool, radius: int
) -> Colour:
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
    ink = button_face(ui, rect, action, style, on, ui.px(10 if style == "card" else 8))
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
    ink = button_face(
        ui, rect, action, style, on, rect.height // 2 if style == "primary" else ui.px(8)
    )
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
    parts = layout.columns(rect.inflate(-2 * ui.px(3), -2 * ui.px(3)), len(actions), 0)
    for index, (action, part) in enumerate(zip(actions, parts, strict=True)):
        light = clickable(ui, part, action)
        if index == selected:
            shapes.rounded(ui.surface, theme.LINE, part, ui.px(7))
        ink = theme.TEXT if index == selected or light else theme.MUTED
        ink = ink if action.enabled() else theme.FAINT
        label(ui, action.label, part.center, 13, ink, index == selected, "center", part.w, "Medium")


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


def legend_mark(ui: Ui, mark: str, colour: Colour, right: tuple[int, int]) -> int:
    """Draw a legend's "dot", "dots", "line" or "hair" up to a point, and return its left edge."""
    x, y = right
    if mark == "dot":
        shapes.disc(ui.surface, colour, (x - ui.px(3), y), ui.px(3))
        return x - ui.px(6)
    if mark == "dots":
        for offset in (1.5, 7.5, 13.5):
            shapes.disc(ui.surface, colour, (x - offset * ui.scale, y), 1.5 * ui.scale)
    else:
        thick = ui.px(3 if mark == "line" else 1)
        shapes.rounded(ui.surface, colour, (x - ui.px(15), y - thick // 2, ui.px(15), thick), thick)
    return x - ui.px(15)
