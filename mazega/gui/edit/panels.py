"""The cards around the editor's canvas."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from mazega.draw import icons, shapes, theme
from mazega.draw.text import dimensions
from mazega.draw.theme import Colour
from mazega.gui import layout, menus, widgets
from mazega.gui.edit.canvas import BRUSHES
from mazega.gui.edit.gestures import TOOLS, Shape
from mazega.gui.field import text_field
from mazega.gui.ui import Ui
from mazega.maze.generators import KINDS
from mazega.maze.sizing import TEXTBOOK_BITS

if TYPE_CHECKING:
    from mazega.gui.edit.tab import EditTab


def draw_frame(ui: Ui, tab: EditTab, rect: pygame.Rect) -> pygame.Rect:
    """Draw the maze's card, with the view's buttons and a hint. Return the room for the canvas."""
    canvas, maze = tab.canvas, tab.app.maze
    shapes.rounded(ui.surface, theme.CARD, rect, ui.px(10))
    buttons = pygame.Rect(rect.right - ui.px(104), rect.top + ui.px(8), ui.px(92), ui.px(28))
    view = {"Zoom out": "minus", "Zoom in": "plus", "Fit": "fit"}
    for place, (name, icon) in zip(layout.columns(buttons, 3, ui.px(4)), view.items(), strict=True):
        widgets.icon_button(ui, place, tab.action[name], icon, "ghost")
    switch = buttons.move_to(left=buttons.left - ui.px(140), width=ui.px(132))
    widgets.toggle(ui, switch, tab.action["Shortest route"], tab.route_shown)
    heading = rect.move_to(width=switch.left - rect.left, height=ui.px(44))
    widgets.card(ui, heading, tab.app.document.title, dimensions(maze.rows, maze.cols))
    left, y = rect.left + ui.px(16), rect.bottom - ui.px(18)
    end = widgets.label(
        ui, _position(tab), (rect.right - ui.px(16), y), 12, theme.MUTED, anchor="midright"
    )
    widgets.label(ui, canvas.tool.hint, (left, y), 12, theme.MUTED, width=end.left - left)
    return pygame.Rect(rect.left + 2, rect.top + ui.px(44), rect.w - 4, rect.h - ui.px(80))


def _position(tab: EditTab) -> str:
    gesture, cell = tab.canvas.gesture, tab.canvas.pointed
    if isinstance(gesture, Shape):
        first, last = gesture.nearest(gesture.first), gesture.nearest(gesture.last)
        return dimensions(abs(last[0] - first[0]) + 1, abs(last[1] - first[1]) + 1)
    return f"Row {cell[0]}, column {cell[1]}" if cell else ""


def draw_tools(ui: Ui, tab: EditTab, rect: pygame.Rect) -> None:
    widgets.card(ui, rect)
    inner = rect.inflate(-ui.px(16), -ui.px(16))
    strip = inner.move_to(width=min(ui.px(544), inner.width - ui.px(164)))
    for tool, place in zip(TOOLS, layout.columns(strip, len(TOOLS), ui.px(2)), strict=True):
        light, ink = widgets.clickable(ui, place, tab.action[tool.label]), theme.MUTED
        if tool is tab.canvas.tool:
            ink = theme.BOB
            shapes.rounded(ui.surface, theme.mix(theme.CARD, ink, 0.16), place, ui.px(8))
        elif light:
            ink = theme.TEXT
            shapes.rounded(ui.surface, theme.CONTROL, place, ui.px(8))
        icons.draw(ui.surface, tool.icon, (place.centerx, place.top + ui.px(18)), ui.px(19), ink)
        at = (place.centerx, place.bottom - ui.px(13))
        widgets.label(ui, tool.label, at, 11, ink, anchor="center", weight="Medium")
    row = pygame.Rect(0, inner.centery - ui.px(16), ui.px(32), ui.px(32))
    for name, right in (("Undo", 44), ("Redo", 8)):
        place = row.move_to(right=inner.right - ui.px(right))
        widgets.icon_button(ui, place, tab.action[name], name.lower())
    brush = row.move_to(left=inner.right - ui.px(156), width=ui.px(68))
    if brush.left - strip.right > ui.px(60):
        at = (brush.left - ui.px(10), brush.centery)
        widgets.label(ui, "Brush", at, 12, theme.MUTED, anchor="midright")
    sizes, tip = [str(size) for size in BRUSHES], "Its width in cells. The keys [ and ] change it."
    menus.dropdown(ui, brush, "Brush", sizes, str(tab.canvas.brush), tab.set_brush, tip)


def _rows(ui: Ui, inner: pygame.Rect, count: int) -> list[pygame.Rect]:
    gap = max(ui.px(5), (inner.height - count * ui.px(36)) // (count - 1))
    return layout.rows(inner, count, gap)


def _labelled(ui: Ui, row: pygame.Rect, name: str) -> pygame.Rect:
    widgets.label(ui, name, row.midleft, 13, theme.MUTED)
    return row.move_to(left=row.left + ui.px(56), width=row.width - ui.px(56))


def _buttons(ui: Ui, tab: EditTab, row: pygame.Rect, *names: str) -> None:
    for name, place in zip(names, layout.columns(row, len(names), ui.px(5)), strict=True):
        widgets.button(ui, place, tab.action[name], name.removesuffix(" ends"))


def draw_route(ui: Ui, tab: EditTab, rect: pygame.Rect) -> None:
    inner = widgets.card(ui, rect, "Route")
    moves, capacity = tab.moves, tab.app.settings.get("bits", TEXTBOOK_BITS) // 2
    headline, status, colour, account = _verdict(tab, capacity)
    at = (inner.right, rect.top + ui.px(22))
    widgets.label(ui, status, at, 12, colour, anchor="midright", weight="Medium")
    roomy = inner.height >= ui.px(150)
    y = inner.top + ui.px(16 if roomy else 10)
    widgets.label(ui, headline, (inner.left, y), 24 if roomy else 20, bold=True)
    track = pygame.Rect(inner.left, y + ui.px(26 if roomy else 18), inner.width, ui.px(4))
    shapes.rounded(ui.surface, theme.LINE, track, track.height)
    if moves:
        used = track.move_to(width=max(track.height, track.width * moves // max(moves, capacity)))
        shapes.rounded(ui.surface, colour, used, track.height)
    widgets.paragraph(ui, account, inner.move_to(top=track.bottom + ui.px(10 if roomy else 6)), 12)
    height = ui.px(38 if roomy else 30)
    place = inner.move_to(top=inner.bottom - height, height=height)
    widgets.button(ui, place, tab.action["Watch this maze"], icon="play", style="primary")


def _verdict(tab: EditTab, capacity: int) -> tuple[str, str, Colour, str]:
    """Return a headline, a status with its colour, and an account of the chromosome."""
    maze, moves = tab.canvas.maze, tab.moves
    if maze.start is None or not maze.exits:
        end = "start" if maze.start is None else "exit"
        advice = f"Place one with the {end.title()} tool. The maze can be saved as it is."
        return f"No {end}", "Unfinished", theme.WARNING, advice
    if moves is None:
        return "Searching…", "", theme.MUTED, ""
    if not moves:
        return (
            "No route",
            "Blocked",
            theme.ERROR,
            "Walls cut the start off from every exit. Erase one, or undo.",
        )
    headline = f"{moves:,} move{'s' * (moves > 1)}"
    holds = f"A chromosome of {2 * capacity:,} bits holds {capacity:,} moves"
    if moves <= capacity:
        spare = f"{holds}: the shortest route, and {capacity - moves:,} to spare."
        return headline, "Fits the chromosome", theme.BOB, spare
    mend = f"This route needs {2 * moves:,} bits"
    mend += "." if "bits" in tab.app.settings else ", so Watch will use longer ones."
    return headline, f"Too long for {2 * capacity:,} bits", theme.WARNING, f"{holds}. {mend}"


def draw_maze(ui: Ui, tab: EditTab, rect: pygame.Rect) -> None:
    document = tab.app.document
    inner = widgets.card(ui, rect, "Maze")
    origin = document.origin
    state = f"Saved as {origin.path.name}" if origin and origin.own and origin.stamp else ""
    state, colour = ("Unsaved edits", theme.WARNING) if document.unsaved else (state, theme.MUTED)
    at = (inner.right, rect.top + ui.px(22))
    box = widgets.label(ui, state or document.note, at, 12, colour, False, "midright", ui.px(260))
    ui.tip(box, f"{origin.path if origin else ''}\n{document.note}".strip())
    name, about, edits, keeping = _rows(ui, inner, 4)
    for row, field, hint in ((name, "name", "Untitled"), (about, "about", "What it teaches")):
        place, commit = _labelled(ui, row, field.title()), partial(tab.describe, field)
        text_field(
            ui, place, field.title(), getattr(document.maze, field), commit, placeholder=hint
        )
    _buttons(ui, tab, edits, "Resize", "Swap ends", "Invert", "Border", "Clear")
    _buttons(ui, tab, keeping, "New", "Save", "Save as")


def draw_generator(ui: Ui, tab: EditTab, rect: pygame.Rect) -> None:
    generator = tab.generator
    inner = widgets.card(ui, rect, "Generate")
    about, at = KINDS[generator.kind].capitalize(), (inner.right, rect.top + ui.px(22))
    widgets.label(ui, about, at, 12, theme.MUTED, anchor="midright", width=inner.w - ui.px(70))
    kind, size, seed, go = _rows(ui, inner, 4)
    kinds, chosen = [name.capitalize() for name in KINDS], generator.kind.capitalize()
    menus.dropdown(ui, _labelled(ui, kind, "Kind"), "Kind", kinds, chosen, generator.set_kind)
    size = _labelled(ui, size, "Size")
    widgets.label(ui, "×", size.center, 13, theme.MUTED, anchor="center")
    places = (*layout.columns(size, 2, ui.px(28)), _labelled(ui, seed, "Seed"))
    for place, (name, value) in zip(places, generator.numbers.items(), strict=True):
        tip = "The same seed gives the same maze." if name == "Seed" else ""
        text_field(ui, place, name, str(value), partial(generator.set_number, name), tip)
        if name != "Seed":
            at = (place.right - ui.px(10), place.centery)
            widgets.label(ui, name.lower(), at, 12, theme.FAINT, anchor="midright")
    same_seed, new_seed = layout.columns(go, 2, ui.px(5))
    widgets.button(ui, same_seed, tab.action["Generate"])
    widgets.button(ui, new_seed, tab.action["New seed"], icon="dice")
