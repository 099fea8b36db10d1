"""Curved outlines, written as TrueType writes them, and turned into SVG.

An outline is points "x,y" with spaces between them. A point marked "~" only pulls the curve
towards it. The figure stands on x = 0, from its hair at y = -22 to its toes at y = 172.
"""

from functools import cache
from typing import NamedTuple


class Piece(NamedTuple):
    """An outline, and what it is made of: a key of the sketch's styles."""

    material: str
    outline: str


def _flipped(outline: str) -> list[str]:
    points = []
    for point in outline.split():
        x, y = point.lstrip("~").split(",")
        points.append(f"{'~' * point.startswith('~')}{-float(x):g},{y}")
    return points


def whole(material: str, half: str) -> list[Piece]:
    """Complete the right half of a shape that lies across the middle."""
    return [Piece(material, " ".join([half, *reversed(_flipped(half))]))]


def both(material: str, *outlines: str) -> list[Piece]:
    """Put each shape on the right and on the left."""
    sides = [side for outline in outlines for side in (outline, " ".join(_flipped(outline)))]
    return [Piece(material, side) for side in sides]


def one(material: str, *outlines: str) -> list[Piece]:
    return [Piece(material, outline) for outline in outlines]


def dot(material: str, x: float, y: float, radius: float) -> list[Piece]:
    left, right, top, bottom = x - radius, x + radius, y - radius, y + radius
    corners = f"~{right},{top} ~{right},{bottom} ~{left},{bottom} ~{left},{top}"
    return one(material, f"{x},{top} {corners} {x},{top}")


@cache
def svg_path(outline: str) -> str:
    """Return the outline as SVG's path data. Between two pulls, the curve passes halfway."""
    commands: list[str] = []
    pull = None
    for word in outline.split():
        x, y = map(float, word.lstrip("~").split(","))
        pulling = word.startswith("~")
        if pull:
            end = ((pull[0] + x) / 2, (pull[1] + y) / 2) if pulling else (x, y)
            commands.append(f"Q{pull[0]:.2f} {pull[1]:.2f} {end[0]:.2f} {end[1]:.2f}")
        elif not pulling:
            commands.append(f"{'L' if commands else 'M'}{x:.2f} {y:.2f}")
        pull = (x, y) if pulling else None
    return "".join(commands)
