"""The bar along the top of the window."""

from collections.abc import Sequence

import pygame

from mazega.draw import icons, shapes, theme
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.ui import Ui

_BUTTON_WIDTHS = (120, 120, 92)


def logo(ui: Ui) -> None:
    shapes.centred(ui.surface, icons.bob(ui.px(29)), (ui.px(32), ui.px(31)))
    widgets.label(ui, "mazega", (ui.px(52), ui.px(31)), 18, bold=True)


def button_places(ui: Ui) -> list[pygame.Rect]:
    """Return where the three buttons at the right are."""
    left = ui.surface.get_width() - ui.px(16 + 348)
    places = []
    for width in _BUTTON_WIDTHS:
        places.append(pygame.Rect(left, ui.px(13), ui.px(width), ui.px(36)))
        left = places[-1].right + ui.px(8)
    return places


def draw_bar(ui: Ui, tabs: Sequence[Action], selected: int, buttons: Sequence[Action]) -> None:
    logo(ui)
    strip = pygame.Rect(ui.px(148), ui.px(13), ui.px(6 + 90 * len(tabs)), ui.px(36))
    widgets.segmented(ui, strip, tabs, selected, theme.CARD)
    for place, action in zip(button_places(ui), buttons, strict=True):
        widgets.button(ui, place, action, style="card")
