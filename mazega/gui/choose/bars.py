"""The bars above and below the garments."""

from collections.abc import Mapping

import pygame

from mazega.choosing.session import Session
from mazega.draw import theme
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.bar import button_places, logo
from mazega.gui.ui import Ui
from mazega.problems.clothing.catalogue import Pair

WAITING = "Getting ready…", "The first start on a machine takes a few seconds."


def status(session: Session, lesson: Pair | None) -> tuple[str, str]:
    """Return what is going on, and what to do about it."""
    if lesson:
        return f"Teaching {lesson}", f"1 is {lesson.low}, and 5 is {lesson.high}."
    if session.autonomous:
        return "The GA is choosing", "It scores by likeness to what you rated."
    count = len(session.ratings())
    advice = "Click the stars, or type 1 to 5." if session.unrated() else "Enter breeds more."
    return f"Screen {len(session.pages)}", f"{count} rated.  {advice}" if count else advice


def draw_top(ui: Ui, session: Session, actions: Mapping[str, Action]) -> None:
    logo(ui)
    places, catalogue = button_places(ui), session.catalogue
    y = places[0].centery
    x = widgets.label(ui, "Choose", (ui.px(148), y), 14, bold=True).right + ui.px(14)
    source = f"garments in {catalogue.path.name}" if catalogue.path else "dresses"
    about = f"{len(catalogue):,} {source}  ·  {catalogue.bits} bits  ·  seed {session.seed}"
    widgets.label(ui, about, (x, y), 12, theme.MUTED, width=places[0].left - x - ui.px(12))
    for place, name in zip(places, ("Open", "Save as", "Help"), strict=True):
        widgets.button(ui, place, actions[name], style="card")


def draw_foot(
    ui: Ui,
    rect: pygame.Rect,
    actions: Mapping[str, Action],
    status: tuple[str, str],
    complete: bool,
    autonomous: bool,
) -> None:
    widgets.card(ui, rect)
    gap, y, teaching = ui.px(8), rect.centery, actions["Done teaching"].enabled()
    undo = pygame.Rect(rect.left + ui.px(12), y - ui.px(17), ui.px(92), ui.px(34))
    onward = undo.move_to(width=ui.px(124), right=rect.right - ui.px(12))
    finish = undo.move_to(width=ui.px(128 if teaching else 92), right=onward.left - gap)
    alone = undo.move_to(width=0 if teaching else ui.px(124), right=finish.left - gap)
    widgets.button(ui, undo, actions["Undo"], icon="undo")
    if not teaching:
        words, icon = ("Take over", "pause") if autonomous else ("Hand over", "play")
        widgets.button(ui, alone, actions["Hand over"], words, icon, on=autonomous)
    widgets.button(ui, finish, actions["Done teaching" if teaching else "Finish"])
    widgets.button(ui, onward, actions["Next six"], style="primary" if complete else "control")
    at = (undo.right + ui.px(18), y)
    x = widgets.label(ui, status[0], at, 14, bold=True, width=ui.px(260)).right + ui.px(14)
    widgets.label(ui, status[1], (x, y), 13, theme.MUTED, width=alone.left - x - gap)
