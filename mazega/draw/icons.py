"""Bob, and the small pictures on buttons and genes. Each icon is drawn on a 24 by 24 grid."""

from functools import lru_cache

import pygame
from pygame.typing import Point

from mazega.draw import shapes, theme
from mazega.draw.theme import Colour

Shape = tuple[float, ...]

# fmt: off
_STROKES: dict[str, tuple[Shape, ...]] = {
    "north": ((12, 20, 12, 4), (5, 11, 12, 4, 19, 11)),
    "south": ((12, 4, 12, 20), (5, 13, 12, 20, 19, 13)),
    "east": ((4, 12, 20, 12), (13, 5, 20, 12, 13, 19)),
    "west": ((20, 12, 4, 12), (11, 5, 4, 12, 11, 19)),
    "down": ((6, 9, 12, 15, 18, 9),),
    "left": ((15, 6, 9, 12, 15, 18),),
    "right": ((9, 6, 15, 12, 9, 18),),
    "close": ((6, 6, 18, 18), (18, 6, 6, 18)),
    "check": ((5, 13, 10, 18, 19, 7),),
    "plus": ((12, 5, 12, 19), (5, 12, 19, 12)),
    "minus": ((5, 12, 19, 12),),
    "previous": ((5, 5, 5, 19),),
    "next": ((19, 5, 19, 19),),
    "restart": ((4, 4, 4, 9, 9, 9), (4, 9, 7, 5.8, 9.5, 4.4, 12, 4, 15, 4.6, 17.7, 6.3, 19.4, 9,
                20, 12, 19.4, 15, 17.7, 17.7, 15, 19.4, 12, 20, 9, 19.4, 6.3, 17.7, 4.8, 15.5)),
    "dice": ((6, 3, 18, 3, 21, 6, 21, 18, 18, 21, 6, 21, 3, 18, 3, 6, 6, 3),),
    "undo": ((9, 4, 4, 9, 9, 14), (4, 9, 15, 9, 18.5, 10.5, 20, 14, 18.5, 17.5, 15, 19, 10, 19)),
    "redo": ((15, 4, 20, 9, 15, 14), (20, 9, 9, 9, 5.5, 10.5, 4, 14, 5.5, 17.5, 9, 19, 14, 19)),
    "pencil": ((4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20), (13.5, 6.5, 17.5, 10.5)),
    "eraser": ((8, 20, 3, 15, 14, 4, 21, 11, 12, 20), (8, 20, 20, 20), (8, 10, 15, 17)),
    "line": ((5, 19, 19, 5),),
    "rectangle": ((4, 6, 20, 6, 20, 18, 4, 18, 4, 6),),
    "fill": ((8, 3, 18, 12, 10, 20, 3, 13, 10.5, 5.5), (3.5, 13, 17, 13), (20.5, 17, 20.5, 20)),
    "fit": ((4, 9, 4, 4, 9, 4), (15, 4, 20, 4, 20, 9), (20, 15, 20, 20, 15, 20),
            (9, 20, 4, 20, 4, 15)),
    "follow": ((2, 6, 15, 6, 15, 18, 2, 18, 2, 6), (15, 11, 22, 7, 22, 17, 15, 13)),
    "flag": ((7, 3, 7, 21),),
    "folder": ((3, 5, 9, 5, 11, 8, 21, 8, 21, 19, 3, 19, 3, 5),),
    "file": ((6, 3, 14, 3, 19, 8, 19, 21, 6, 21, 6, 3), (13, 3, 13, 9, 19, 9)),
    "hand": ((12, 3, 12, 21), (3, 12, 21, 12), (9.5, 5, 12, 2.5, 14.5, 5),
             (9.5, 19, 12, 21.5, 14.5, 19), (5, 9.5, 2.5, 12, 5, 14.5),
             (19, 9.5, 21.5, 12, 19, 14.5)),
    "start": ((12, 3, 16.5, 4.2, 19.8, 7.5, 21, 12, 19.8, 16.5, 16.5, 19.8, 12, 21, 7.5, 19.8,
               4.2, 16.5, 3, 12, 4.2, 7.5, 7.5, 4.2, 12, 3), (11, 11, 13, 11, 13, 13, 11, 13)),
    "wait": ((6, 3, 18, 3, 18, 6, 6, 18, 6, 21, 18, 21, 18, 18, 6, 6, 6, 3),),
    "warning": ((12, 3, 22, 20, 2, 20, 12, 3), (12, 10, 12, 13), (12, 16.8)),
}
_FILLS: dict[str, tuple[Shape, ...]] = {
    "play": ((7, 3, 21.5, 12, 7, 21),),
    "pause": ((5.5, 4, 10, 4, 10, 20, 5.5, 20), (14, 4, 18.5, 4, 18.5, 20, 14, 20)),
    "previous": ((20, 4, 8, 12, 20, 20),),
    "next": ((4, 4, 16, 12, 4, 20),),
    "flag": ((7, 2.5, 21, 8, 7, 13.5),),
    "dice": tuple((x, y, x + 3, y, x + 3, y + 3, x, y + 3) for x in (7, 14) for y in (7, 14)),
    "marker": ((2, 5, 22, 5, 12, 20),),
}
# fmt: on


@lru_cache(maxsize=256)
def image(name: str, size: int, colour: Colour = theme.TEXT, weight: float = 2.4) -> pygame.Surface:
    """Return the named icon, `size` pixels square."""
    if name not in _STROKES and name not in _FILLS:
        raise KeyError(f"There is no icon {name!r}")

    def paint(large: pygame.Surface) -> None:
        pen = shapes.Pen(large, 24)
        for stroke in _STROKES.get(name, ()):
            pen.line(colour, weight, *stroke)
        for corners in _FILLS.get(name, ()):
            pen.polygon(colour, *corners)

    return shapes.sprite(size, colour, paint)


def draw(
    surface: pygame.Surface, name: str, centre: Point, size: int = 16, colour: Colour = theme.TEXT
) -> None:
    """Draw the named icon around a point."""
    shapes.centred(surface, image(name, size, colour), centre)


@lru_cache(maxsize=128)
def bob(
    size: int, look: tuple[int, int] = (0, 0), mood: str = "calm", colour: Colour = theme.BOB
) -> pygame.Surface:
    """Return Bob, looking along a (row, column) step. His mood is calm, hurt or glad."""

    def paint(large: pygame.Surface) -> None:
        pen, dark = shapes.Pen(large, 48), theme.mix(colour, theme.BACKGROUND, 0.25)
        pen.ellipse(dark, 17, 43, 5.5, 3.8)
        pen.ellipse(dark, 31, 43, 5.5, 3.8)
        pen.line(colour, 1.8, 24, 12, 24.5, 8, 26.5, 4)
        pen.ellipse(colour, 26.8, 3.8, 2.9, 2.9)
        pen.ellipse(colour, 24, 26.5, 17.5, 16)
        pen.ellipse(theme.mix(colour, theme.TEXT, 0.55), 15.5, 15.8, 3.4, 1.9)
        _face(pen, 24 + 2 * look[1], 24 + 1.5 * look[0], look, mood)

    return shapes.sprite(size, colour, paint)


def _face(pen: shapes.Pen, x: float, y: float, look: tuple[int, int], mood: str) -> None:
    ink, white = theme.BACKGROUND, (255, 255, 255)
    for side in (-1, 1):
        eye = x + 6.5 * side
        if mood == "hurt":
            pen.line(ink, 2, eye + 3 * side, y - 3, eye - 2 * side, y, eye + 3 * side, y + 3)
        elif mood == "glad":
            pen.line(ink, 2, eye - 3.5, y + 1, eye - 1.5, y - 2, eye + 1.5, y - 2, eye + 3.5, y + 1)
        else:
            pen.ellipse(white, eye, y, 5.4, 5.6)
            pen.ellipse(ink, eye + 2 * look[1], y + 2 * look[0], 2.9, 2.9)
            pen.ellipse(white, eye + 2 * look[1] + 1, y + 2 * look[0] - 1, 0.8, 0.8)
    if mood == "hurt":
        pen.ellipse(ink, x, y + 10, 2.4, 2.6)
    elif mood == "glad":
        pen.polygon(ink, x - 6, y + 6, x + 6, y + 6, x + 4, y + 11, x, y + 12.5, x - 4, y + 11)
    else:
        pen.line(ink, 1.6, x - 3.6, y + 9, x - 1.4, y + 10.6, x + 1.4, y + 10.6, x + 3.6, y + 9)
