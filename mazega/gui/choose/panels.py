"""The three cards under the garments: the wish, the taste so far, and the favourites."""

from collections.abc import Callable, Mapping, Sequence

import pygame

from mazega.choosing.session import Session
from mazega.draw import shapes, theme
from mazega.draw.garments.portraits import GOLD, star
from mazega.gui import layout, menus, widgets
from mazega.gui.actions import Action
from mazega.gui.choose.cards import Portraits
from mazega.gui.ui import Ui
from mazega.problems.clothing.catalogue import HIGHEST, Catalogue

NO_WISH = "Anything"


def draw_wish(
    ui: Ui, rect: pygame.Rect, session: Session, choose: Callable[[str], object], teach: Action
) -> None:
    inner = widgets.card(ui, rect, "Wish")
    words, wish = session.adjectives.words(), session.wish
    button = pygame.Rect(0, inner.top, ui.px(76), ui.px(30)).move_to(right=inner.right)
    box = button.move_to(left=inner.left, width=inner.width - button.width - ui.px(8))
    options = [NO_WISH, *(word.capitalize() for word in words)]
    menus.dropdown(ui, box, "Wish", options, wish.word.capitalize() if wish else NO_WISH, choose)
    widgets.button(ui, button, teach)
    if wish:
        account = wish.account()
    elif words:
        account = "Say what you have in mind, and a fit to ratings on that word picks the garments."
    else:
        account = "This catalogue has no ratings to wish by. Teach it a pair of words."
    widgets.paragraph(ui, account, inner.move(0, ui.px(38)), 12)


def draw_taste(
    ui: Ui, rect: pygame.Rect, catalogue: Catalogue, likings: Sequence[tuple[int, float]]
) -> None:
    inner = widgets.card(ui, rect, "Your taste so far")
    if not likings:
        widgets.paragraph(ui, "What you like and dislike will show here as you rate.", inner, 12)
        return
    rows, most = inner.height // ui.px(22), max(abs(worth) for _, worth in likings)
    step = (inner.height + ui.px(3)) // rows
    liked = [entry for entry in likings if entry[1] > 0]
    disliked = [entry for entry in reversed(likings) if entry[1] < 0]
    sides = zip(layout.columns(inner, 2, ui.px(10)), (liked, disliked), strict=True)
    for column, entries in sides:
        for index, (category, worth) in enumerate(entries[:rows]):
            line = column.move_to(top=column.top + index * step, height=step - ui.px(3))
            _draw_liking(ui, line, catalogue, category, worth / most)


def _draw_liking(
    ui: Ui, line: pygame.Rect, catalogue: Catalogue, category: int, worth: float
) -> None:
    """The stronger the liking, from -1 to 1, the stronger the tint."""
    colour, sign = (theme.BOB, "+") if worth > 0 else (theme.ERROR, "−")
    shapes.rounded(
        ui.surface, theme.mix(theme.CARD, colour, 0.04 + 0.18 * abs(worth)), line, ui.px(6)
    )
    widgets.label(ui, sign, (line.left + ui.px(12), line.centery), 12, colour, True, "center")
    label, part = catalogue.all_labels[category], catalogue.parts[catalogue.part_of[category]]
    left, right = line.left + ui.px(22), line.right - ui.px(8)
    room = right - widgets.label(ui, label, (left, line.centery), 12, width=right - left).right
    if room > ui.px(44):
        at = (right, line.centery)
        widgets.label(ui, part, at, 11, theme.MUTED, anchor="midright", width=room - ui.px(4))


def draw_favourites(
    ui: Ui, rect: pygame.Rect, portraits: Portraits, favourites: Mapping[int, int]
) -> None:
    loved = sum(rating == HIGHEST for rating in favourites.values())
    inner = widgets.card(ui, rect, "Favourites", f"{loved} with five stars" if loved else "")
    if not favourites:
        widgets.paragraph(ui, "The garments that you rate best gather here.", inner, 12)
        return
    width = round(inner.height * 0.58)
    fitting = max(1, (inner.width + ui.px(6)) // (width + ui.px(6)))
    boxes = layout.columns(inner, fitting, ui.px(6))
    for box, (garment, rating) in zip(boxes, favourites.items(), strict=False):
        portraits.draw(box, garment)
        ui.tip(box, f"{portraits.catalogue.caption(garment)}\nYou gave it {rating}.")
        if rating == HIGHEST:
            corner = (box.right - ui.px(9), box.top + ui.px(9))
            shapes.disc(ui.surface, theme.CARD, corner, ui.px(7))
            shapes.centred(ui.surface, star(ui.px(11), GOLD), corner)
