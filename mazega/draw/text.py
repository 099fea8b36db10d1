"""Text in the Inter typeface. Sizes are in pixels."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal
from unicodedata import east_asian_width

import pygame
from pygame.typing import Point

from mazega.draw import theme
from mazega.draw.theme import Colour
from mazega.files import shipped

Weight = Literal["Regular", "Medium", "SemiBold"]

# SDL snaps each letter to a whole pixel, which spoils the spacing of small text. So text is set
# this many times too large, then shrunk.
_OVERSIZE = 3
_LONGEST = 600
"""More characters than any line can show. A longer text would only cost memory."""
_EAST_ASIAN_FONTS = "notosanscjksc,microsoftyahei,pingfangsc,hiraginosansgb,wenquanyimicrohei"
"""Inter has no Chinese, Japanese or Korean, so such names are set in a font of the system."""


@lru_cache(maxsize=32)
def _font(size: int, weight: Weight, east_asian: bool) -> pygame.Font:
    pygame.font.init()
    if east_asian and (path := pygame.font.match_font(_EAST_ASIAN_FONTS)):
        return pygame.Font(path, size * _OVERSIZE)
    return pygame.Font(shipped("assets") / f"fonts/Inter-{weight}.otf", size * _OVERSIZE)


def _is_east_asian(text: str) -> bool:
    return not text.isascii() and any(
        east_asian_width(letter) in "WF" for letter in text[:_LONGEST]
    )


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])


@lru_cache(maxsize=4096)
def width(text: str, size: int = 13, weight: Weight = "Regular") -> int:
    """Return how many pixels wide the text is drawn."""
    return -(-_font(size, weight, _is_east_asian(text)).size(_printable(text))[0] // _OVERSIZE)


@lru_cache(maxsize=1024)
def render(
    text: str, size: int = 13, colour: Colour = theme.TEXT, weight: Weight = "Regular"
) -> pygame.Surface:
    """Return one line of text on a clear ground, its capitals centred from top to bottom."""
    font = _font(size, weight, _is_east_asian(text))
    small = (width(text, size, weight), 2 * round(size * 0.65))
    large = pygame.Surface((small[0] * _OVERSIZE, small[1] * _OVERSIZE), pygame.SRCALPHA)
    large.fill((*colour, 0))
    if not small[0]:
        return pygame.Surface(small, pygame.SRCALPHA)
    baseline = round(small[1] / 2 + size * 0.364) * _OVERSIZE
    large.blit(font.render(_printable(text), True, colour), (0, baseline - font.get_ascent()))
    return pygame.transform.smoothscale(large, small)


def draw(
    surface: pygame.Surface,
    text: str,
    at: Point,
    size: int = 13,
    colour: Colour = theme.TEXT,
    weight: Weight = "Regular",
    anchor: str = "midleft",
    limit: int | None = None,
) -> pygame.Rect:
    """Draw one line with its `anchor` (an attribute of Rect) at a point, and return its box.

    Text wider than `limit` pixels is cut short with an ellipsis.
    """
    if limit is not None:
        text = shorten(text, limit, size, weight)
    image = render(text, size, colour, weight)
    box = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, box)
    return box


@lru_cache(maxsize=256)
def shorten(text: str, limit: int, size: int = 13, weight: Weight = "Regular") -> str:
    """Return the text, or as much of it as fits in `limit` pixels with an ellipsis."""
    if width(text, size, weight) <= limit:
        return text
    return text[: _fitting(text, limit - width("…", size, weight), size, weight)].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, limit: int, size: int = 13, weight: Weight = "Regular") -> tuple[str, ...]:
    """Break text into lines of at most `limit` pixels, at spaces where it can."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(1, _fitting(rest, limit, size, weight))) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def paragraph(
    surface: pygame.Surface,
    text: str,
    topleft: Point,
    limit: int,
    size: int = 13,
    colour: Colour = theme.MUTED,
    weight: Weight = "Regular",
) -> pygame.Rect:
    """Draw wrapped text, and return its box."""
    lines, step = wrap(text, limit, size, weight), line_height(size)
    for index, line in enumerate(lines):
        draw(surface, line, (topleft[0], topleft[1] + (index + 0.5) * step), size, colour, weight)
    return pygame.Rect(topleft, (limit, step * len(lines)))


def line_height(size: int) -> int:
    """Return the distance between the lines of a paragraph."""
    return 2 * round(size * 0.72)


def _fitting(text: str, limit: int, size: int, weight: Weight) -> int:
    """Return how many leading characters fit in `limit` pixels."""
    counts = range(1, min(len(text), _LONGEST) + 1)
    return bisect_right(counts, limit, key=lambda count: width(text[:count], size, weight))


def brief(number: float, largest: float = 0) -> str:
    """Write a number in a few characters: 0.25, 950, 12k, 1.5M. Beside a `largest` of 10k, 5k."""
    for size, letter, least in ((1e9, "G", 1e9), (1e6, "M", 1e6), (1e3, "k", 1e4)):
        if abs(number) >= (size if largest >= least else least):
            return f"{number / size:.3g}{letter}".replace("1e+03", "1000")
    return f"{number:.4g}"


def dimensions(rows: int, cols: int) -> str:
    """Write a size in the order of `--size`."""
    return f"{rows:,} × {cols:,}"
