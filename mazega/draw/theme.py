"""The colours that every picture shares."""

from collections.abc import Iterable

Colour = tuple[int, int, int]

BACKGROUND: Colour = (0x0E, 0x12, 0x18)
CARD: Colour = (0x16, 0x1C, 0x25)
CONTROL: Colour = (0x20, 0x28, 0x34)
LINE: Colour = (0x2B, 0x35, 0x44)
WALL: Colour = (0x30, 0x3B, 0x4D)
FLOOR: Colour = (0x10, 0x15, 0x1D)
GRID: Colour = (0x18, 0x1F, 0x2A)

TEXT: Colour = (0xE9, 0xED, 0xF3)
MUTED: Colour = (0x92, 0x9E, 0xB0)
FAINT: Colour = (0x5B, 0x66, 0x78)

BOB: Colour = (0x5F, 0xE0, 0xB7)
POPULATION: Colour = (0xA9, 0xB8, 0xD6)
WARNING: Colour = (0xF5, 0xC0, 0x62)
ERROR: Colour = (0xF2, 0x7A, 0x7A)

MOVES: tuple[Colour, ...] = (
    (0xF3, 0xE3, 0xA1),
    (0xE0, 0x7B, 0x39),
    (0x8F, 0xD3, 0xF4),
    (0x3F, 0x6F, 0xD1),
)
"""North, south, east and west. They stay distinct to colour-blind eyes."""

SERIES: tuple[Colour, ...] = (BOB, (0xF5, 0xA8, 0x5B), (0x7F, 0xB2, 0xFF), (0xE8, 0x8F, 0xD0))
"""For things compared side by side, such as rival settings or two parents."""


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def hex_of(colour: Iterable[int]) -> str:
    """Return a colour as SVG and matplotlib write it."""
    return f"#{bytes(tuple(colour)[:3]).hex()}"
