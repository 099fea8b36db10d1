"""A sheet of someone's favourite garments."""

from collections.abc import Mapping
from pathlib import Path

import pygame

from mazega.draw import icons, shapes, text, theme
from mazega.draw.garments.portraits import GOLD, draw_portrait, load_photo, star, summary
from mazega.errors import InputError
from mazega.files import replacing
from mazega.problems.clothing.catalogue import HIGHEST, Catalogue

MOST = 60
"""A sheet shows no more than these."""

_CARD, _GAP, _MARGIN, _HEADING, _COLUMNS = (300, 680), 18, 32, 96, 6
_UNIT = 1.4


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise InputError(f"Cannot write the picture {path}: end its name with .png or .jpg.")


def favourites_sheet(catalogue: Catalogue, favourites: Mapping[int, int]) -> pygame.Surface:
    """Draw garments with their ratings, in the order given."""
    shown = list(favourites.items())[:MOST]
    rows = -(-len(shown) // _COLUMNS)
    columns = -(-len(shown) // rows)
    across, down = _CARD[0] + _GAP, _CARD[1] + _GAP
    size = (2 * _MARGIN + columns * across - _GAP, _HEADING + rows * down - _GAP + _MARGIN)
    sheet = pygame.Surface(size)
    sheet.fill(theme.BACKGROUND)
    shapes.centred(sheet, icons.bob(40), (_MARGIN + 18, _HEADING // 2))
    more = f", {MOST} of {len(favourites)}" if len(favourites) > MOST else ""
    at = (_MARGIN + 50, _HEADING // 2 + 2)
    text.draw(sheet, f"My favourites{more}", at, 26, weight="SemiBold")
    for place, (garment, rating) in enumerate(shown):
        corner = (_MARGIN + place % columns * across, _HEADING + place // columns * down)
        _draw_card(sheet, pygame.Rect(corner, _CARD), catalogue, garment, rating)
    return sheet


def save_sheet(sheet: pygame.Surface, path: Path) -> None:
    check_picture_name(path)
    with replacing(path) as draft, draft.open("wb") as file:
        try:
            pygame.image.save(sheet, file, path.name)
        except pygame.error as error:
            raise InputError(f"Cannot write {path}: {error}.") from error


def _draw_card(
    sheet: pygame.Surface, card: pygame.Rect, catalogue: Catalogue, garment: int, rating: int
) -> None:
    shapes.rounded(sheet, theme.CARD, card, 14)
    picture = card.inflate(-20, -20).move_to(top=card.top + 10, height=card.height - 120)
    photo: pygame.Surface | str | None
    try:
        photo = load_photo(path) if (path := catalogue.picture(garment)) else None
    except InputError as error:
        photo = str(error)
    draw_portrait(sheet, picture, catalogue, garment, photo, _UNIT)
    title, line = summary(catalogue, garment)
    x, y = card.centerx, picture.bottom
    text.draw(sheet, title, (x, y + 26), 19, theme.TEXT, "SemiBold", "center", picture.width)
    text.draw(sheet, line, (x, y + 51), 15, theme.MUTED, "Regular", "center", picture.width)
    for point in range(HIGHEST):
        image = star(24, GOLD if point < rating else theme.LINE)
        shapes.centred(sheet, image, (x + 28 * (point - 2), y + 83))
