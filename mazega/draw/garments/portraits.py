"""A catalogue's garment on a plain ground: its photograph, or our sketch, and its description."""

from functools import lru_cache
from pathlib import Path

import pygame
lazy from PIL import Image, ImageOps

from mazega.draw import shapes, text
from mazega.draw.garments.sketch import look_of, sketch
from mazega.draw.theme import Colour
from mazega.errors import InputError
from mazega.problems.clothing.catalogue import UNKNOWN, Catalogue

PAPER: Colour = (0xEC, 0xE6, 0xDD)
INK: Colour = (0x2B, 0x27, 0x30)
PALE_INK: Colour = (0x6E, 0x67, 0x66)
RED_INK: Colour = (0xB0, 0x30, 0x2C)
GOLD: Colour = (0xF5, 0xC0, 0x62)

_PHOTO_SIDE = 900
_LINE, _LEAST_SKETCH = 17, 70


def load_photo(path: Path) -> pygame.Surface:
    """Read a picture, upright and no larger than a card can show. Any thread may call this."""
    try:
        if not path.is_file():
            raise InputError(f"The picture {path.name[:60]} is missing.")
        with Image.open(path) as opened:
            opened.thumbnail((_PHOTO_SIDE, _PHOTO_SIDE))
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"The picture {path.name[:60]} cannot be read.") from error
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


def draw_portrait(
    surface: pygame.Surface,
    rect: pygame.Rect,
    catalogue: Catalogue,
    garment: int,
    photo: pygame.Surface | str | None,
    unit: float = 1,
) -> None:
    """Fill `rect`. `photo` is the garment's photograph, or words to show in its place, or None.

    A user's garment without a photograph has all its parts listed, as a sketch shows only some.
    """
    shapes.rounded(surface, PAPER, rect, round(8 * unit))
    room, parts = rect.inflate(-round(8 * unit), -round(12 * unit)), catalogue.describe(garment)
    if isinstance(photo, pygame.Surface):
        shapes.centred(surface, _fitted(photo, room.size), room.center)
        return
    if catalogue.path and room.height > 160 * unit:
        words = room.inflate(-round(12 * unit), -round(4 * unit))
        if photo:
            note = text.paragraph(surface, photo, words.topleft, words.w, round(12 * unit), RED_INK)
            room.top, room.height = note.bottom, room.bottom - note.bottom
            words = words.clip(room)
        room.height = _list_parts(surface, words, parts, unit) - room.top
        if room.height < _LEAST_SKETCH * unit:
            return
    if look := look_of(parts):
        shapes.centred(surface, sketch(look, min(room.height, 2 * room.width)), room.center)
    else:
        name, size = catalogue.name(garment), round(12 * unit)
        text.draw(surface, name, room.center, size, INK, "SemiBold", "center", room.width)


def _list_parts(
    surface: pygame.Surface, room: pygame.Rect, parts: dict[str, str], unit: float
) -> int:
    """List as many parts as fit, at the foot of `room`, and return where the list begins."""
    step, size = round(_LINE * unit), round(12 * unit)
    lines = sorted(parts.items(), key=lambda line: line[1] == UNKNOWN)[: room.height // step]
    top = room.bottom - step * len(lines)
    for index, (part, label) in enumerate(line for line in parts.items() if line in lines):
        y = top + (index + 0.5) * step
        ink, most = PALE_INK if label == UNKNOWN else INK, room.width * 2 // 3
        box = text.draw(surface, label, (room.right, y), size, ink, "Medium", "midright", most)
        space = box.left - room.left - size // 2
        text.draw(surface, part, (room.left, y), size, PALE_INK, limit=space)
    return top - step // 3


@lru_cache(maxsize=32)
def _fitted(photo: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    width, height = photo.get_rect().fit((0, 0), size).size
    return pygame.transform.smoothscale(photo, (max(1, width), max(1, height)))


@lru_cache(maxsize=32)
def star(size: int, colour: Colour) -> pygame.Surface:
    def paint(large: pygame.Surface) -> None:
        rays = (pygame.Vector2(0, -4.9 if k % 2 else -10).rotate(36 * k) for k in range(11))
        corners = [value for ray in rays for value in ray + pygame.Vector2(12, 12.8)]
        pen = shapes.Pen(large, 24)
        pen.polygon(colour, *corners)
        pen.line(colour, 2, *corners)

    return shapes.sprite(size, colour, paint)


def summary(catalogue: Catalogue, garment: int) -> tuple[str, str]:
    """Return a title and a line to stand under a garment's picture."""
    parts = catalogue.describe(garment)
    if catalogue.path:
        return catalogue.name(garment), ", ".join(parts.values())
    neckline, sleeves, skirt, colour = parts.values()
    neckline += "" if neckline.endswith(("neck", "collar", "sweetheart")) else " neck"
    sleeves += "" if sleeves == "sleeveless" else " sleeves"
    return f"{colour.capitalize()} {skirt}", f"{neckline}, {sleeves}"
