"""Colours, and the prints that are laid over them."""

from collections.abc import Callable, Iterator
from math import cos, sin, tau
from typing import NamedTuple

COLOURS = {
    "black": "#26252c",
    "ivory": "#fbf5e6",
    "scarlet": "#dc2f35",
    "burgundy": "#7a2039",
    "blush": "#f3b3bb",
    "mustard": "#e2a92c",
    "emerald": "#12855f",
    "sky blue": "#8cc3ec",
    "navy": "#233768",
    "lavender": "#b09ade",
}
CALICO = "#c4c0ba"
"""For a garment whose colour is not known."""


def _grid(step: float) -> Iterator[tuple[float, float, int]]:
    """Yield staggered points over the figure, each with a number that varies."""
    for row in range(int(180 / step) + 1):
        for column in range(int(100 / step) + 2):
            yield (column + row % 2 / 2) * step - 54, row * step, row * 5 + column * 3


def _disc(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.2f}" fill="{colour}"/>'


def _bands(step: int, width: float, colour: str, opacity: float, crossed: bool = True) -> str:
    lines = [f"M-50 {y}H50" for y in range(0, 180, step)]
    upright = [f"M{x} 0V180" for x in range(-5 * step, 6 * step, step)] * crossed
    style = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" fill="none"'
    return "".join(f'<path d="{"".join(group)}" {style}/>' for group in (lines, upright) if group)


def _flowers() -> str:
    shapes = []
    for x, y, number in _grid(11):
        x, y, size = x + 2 * sin(number), y + 2 * cos(number * 2), 1.5 + number % 2 * 0.5
        petal = ("#e8607a", "#f4a259", "#d1406a")[number // 3 % 3]
        for turn in (number, number + 2.6):
            shapes.append(_disc(x + 4 * cos(turn), y + 4 * sin(turn), 1.2, "#5d9b6c"))
        for turn in (number + tau * index / 5 for index in range(5)):
            shapes.append(_disc(x + size * cos(turn), y + size * sin(turn), 0.75 * size, petal))
        shapes.append(_disc(x, y, 0.9, "#fff3c4"))
    return "".join(shapes)


def _dots() -> str:
    return "".join(_disc(x, y, 1.3, "#fffaf0") for x, y, _ in _grid(6))


def _tartan() -> str:
    return _bands(12, 5.5, "#10261f", 0.5) + _bands(18, 0.6, "#f3d27a", 0.8)


class Print(NamedTuple):
    ground: str
    tone: str  # for what is worn with it
    draw: Callable[[], str]  # as SVG


PRINTS = {
    "polka dot": Print("#1d7f8e", "#1d7f8e", _dots),
    "stripes": Print("#f8f5ee", "#3a569c", lambda: _bands(5, 2, "#233768", 1, crossed=False)),
    "floral": Print("#fdf0dc", "#f9899f", _flowers),
    "tartan": Print("#b5303a", "#b5303a", _tartan),
}
