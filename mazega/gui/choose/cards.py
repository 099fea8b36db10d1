"""The row of garments, each with its scale of ratings."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from mazega.draw import shapes, text, theme
from mazega.draw.garments.portraits import GOLD, draw_portrait, load_photo, star, summary
from mazega.draw.theme import Colour
from mazega.errors import InputError
from mazega.gui import layout, widgets
from mazega.gui.ui import Ui
from mazega.problems.clothing.catalogue import HIGHEST, SCREEN, Catalogue, Pair

VERDICTS = ("Never: it drops out", "Not for me", "So-so", "I like it", "I love it: it stays")
_MOST_PHOTOS = 48


class Card(NamedTuple):
    garment: int
    rating: int
    badge: str = ""


class Portraits:
    """Draws a catalogue's garments. Photographs are read in threads, and shown when they come."""

    def __init__(self, ui: Ui, catalogue: Catalogue) -> None:
        self._ui, self.catalogue = ui, catalogue
        self._photos: dict[Path, pygame.Surface | str] = {}

    def draw(self, rect: pygame.Rect, garment: int) -> None:
        ui, path, photo = self._ui, self.catalogue.picture(garment), None
        if path:
            if path not in self._photos:
                ui.jobs.add(partial(_photo_or_why, path), partial(self._photos.__setitem__, path))
            photo = self._photos[path] = self._photos.pop(path, "")  # the newest is last
            if len(self._photos) > _MOST_PHOTOS:
                del self._photos[next(iter(self._photos))]
            if isinstance(photo, str):
                ui.labels.append(photo)
        draw_portrait(ui.surface, rect, self.catalogue, garment, photo, ui.scale)


def _photo_or_why(path: Path) -> pygame.Surface | str:
    try:
        return load_photo(path)
    except InputError as error:
        return str(error)


class Row:
    """Six cards, one of which the number keys rate. With a `pair`, the scale runs between words."""

    def __init__(self, portraits: Portraits, rate: Callable[[int, int], object]) -> None:
        self.portraits, self._rate = portraits, rate
        self.cards: list[Card] = []
        self.pair: Pair | None = None
        self.place = 0

    def show(
        self, ratings: Mapping[int, int], badges: Mapping[int, str], pair: Pair | None
    ) -> None:
        changed = list(ratings) != [card.garment for card in self.cards]
        self.cards = [Card(g, rating, badges.get(g, "")) for g, rating in ratings.items()]
        self.pair = pair
        if changed:
            self.place = next((k for k, card in enumerate(self.cards) if not card.rating), 0)

    def move(self, step: int) -> None:
        self.place = (self.place + step) % len(self.cards)

    def rate(self, rating: int, place: int | None = None) -> None:
        """Rate a card, by default the marked one, and mark the next that needs a rating."""
        place = self.place if place is None else place
        self._rate(self.cards[place].garment, rating)
        later = ((place + step) % len(self.cards) for step in range(1, len(self.cards)))
        following = min(place + 1, len(self.cards) - 1)
        self.place = next((k for k in later if not self.cards[k].rating), following)

    def erase(self) -> None:
        """Take back the marked card's rating or, like Backspace in text, the one before it."""
        rated = (k for k in range(self.place, -1, -1) if self.cards[k].rating)
        self.place = next(rated, self.place)
        self._rate(self.cards[self.place].garment, 0)

    def draw(self, ui: Ui, area: pygame.Rect, marking: bool) -> None:
        for place, rect in enumerate(layout.columns(area, SCREEN, ui.px(12))):
            widgets.card(ui, rect)
            if place < len(self.cards):
                self._draw_card(ui, rect, place)
                if marking and place == self.place:
                    shapes.rounded(ui.surface, theme.BOB, rect, ui.px(10), width=max(1, ui.px(2)))

    def _draw_card(self, ui: Ui, rect: pygame.Rect, place: int) -> None:
        garment, rating, badge = self.cards[place]
        catalogue, inner = self.portraits.catalogue, rect.inflate(-ui.px(14), -ui.px(14))
        picture = inner.move_to(height=inner.height - ui.px(82))
        self.portraits.draw(picture, garment)
        if rating == 1 and not self.pair:
            shapes.rounded(ui.surface, theme.CARD, picture, ui.px(8), alpha=130)
        if badge:
            _draw_badge(ui, picture, badge)
        parts = (f"{part}: {label}" for part, label in catalogue.describe(garment).items())
        tip = "\n".join([catalogue.name(garment), *parts])
        mark = partial(setattr, self, "place", place)
        ui.region(f"Garment {place + 1}", picture, press=lambda *_: mark(), tip=tip)
        title, line = summary(catalogue, garment)
        x, y, width = rect.centerx, picture.bottom, inner.width + ui.px(4)
        widgets.label(ui, title, (x, y + ui.px(17)), 13, bold=True, anchor="center", width=width)
        small = 12 if rect.width > ui.px(180) else 11
        widgets.label(
            ui, line, (x, y + ui.px(35)), small, theme.MUTED, anchor="center", width=width
        )
        scale = pygame.Rect(0, y + ui.px(47), min(inner.width, ui.px(160)), ui.px(32))
        self._draw_scale(ui, scale.move_to(centerx=x), place)

    def _draw_scale(self, ui: Ui, rect: pygame.Rect, place: int) -> None:
        rating = self.cards[place].rating
        names = {point: f"Rate {place + 1} as {point}" for point in range(1, HIGHEST + 1)}
        aimed = next((point for point, name in names.items() if ui.hovered(name)), 0)
        for point, box in zip(names, layout.columns(rect, HIGHEST, 0), strict=True):
            tip = "" if self.pair else f"{VERDICTS[point - 1]}  ({point})"
            press = partial(self._press, point, place)
            ui.region(names[point], box, press=press, tip=tip, cursor=widgets.HAND)
            if self.pair:
                _draw_number(ui, box, point, point == rating, point == aimed)
            else:
                image = star(ui.px(25), _star_colour(point, rating, aimed))
                shapes.centred(ui.surface, image, box.center)

    def _press(self, point: int, place: int, _: object, button: int) -> None:
        if button == pygame.BUTTON_LEFT:
            self.rate(point, place)


def _star_colour(point: int, rating: int, aimed: int) -> Colour:
    if point <= min(rating, aimed or rating):
        return GOLD
    unlit = theme.mix(theme.WALL, theme.FAINT, 0.4)
    return theme.mix(unlit, GOLD, 0.45) if point <= max(rating, aimed) else unlit


def _draw_number(ui: Ui, box: pygame.Rect, point: int, chosen: bool, aimed: bool) -> None:
    ground = theme.BOB if chosen else theme.FAINT if aimed else theme.LINE
    shapes.disc(ui.surface, ground, box.center, ui.px(12))
    ink = theme.BACKGROUND if chosen else theme.TEXT
    widgets.label(ui, str(point), box.center, 12, ink, bold=True, anchor="center")


def _draw_badge(ui: Ui, picture: pygame.Rect, words: str) -> None:
    width = text.width(words, ui.px(11), "SemiBold") + ui.px(14)
    pill = pygame.Rect(picture.left + ui.px(6), picture.top + ui.px(6), width, ui.px(20))
    shapes.rounded(ui.surface, theme.CARD, pill, pill.height)
    widgets.label(ui, words, pill.center, 11, theme.BOB, bold=True, anchor="center")
