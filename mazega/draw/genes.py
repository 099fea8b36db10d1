"""Chromosomes as pictures: one as a strip of 2-bit genes, a population as a matrix."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import icons, shapes, text, theme
from mazega.draw.walk_view import Walk
from mazega.maze.grid import MOVE_NAMES

_GENE_WIDTH = 24
_NARROWEST_GENE = 19
_MATRIX_COLOURS = [*(theme.mix(theme.CARD, colour, 0.78) for colour in theme.MOVES), theme.CARD]
_GAP = len(theme.MOVES)


def draw_strip(
    surface: pygame.Surface, rect: pygame.Rect, walk: Walk, current: int | None, unit: float = 1
) -> tuple[range, float]:
    """Draw the genes around the current one, which is lit. Return those drawn and their pitch.

    Wall bumps, and genes that come after the exit, are dimmed.
    """
    total = len(walk.moves)
    fits = total * _NARROWEST_GENE * unit <= rect.width
    count = total if fits else max(1, int(rect.width / (_GENE_WIDTH * unit)))
    pitch = min((rect.width + 2 * unit) / max(1, count), 30 * unit)
    middle = walk.length if current is None else current
    first = min(max(0, middle - count // 2), total - count)
    size = (int(pitch - 2 * unit + 0.5), rect.height)
    for index in range(first, first + count):
        left = rect.left + round((index - first) * pitch)
        if index == current:
            lit = _gene(int(walk.moves[index]), "lit", (size[0] + 2, size[1] + 8), unit)
            surface.blit(lit, (left - 1, rect.top - 4))
        else:
            look = "unread" if index >= walk.length else "bump" if walk.bumps[index] else "plain"
            surface.blit(_gene(int(walk.moves[index]), look, size, unit), (left, rect.top))
    return range(first, first + count), pitch


def matrix_image(moves: NDArray[np.uint8], size: tuple[int, int]) -> pygame.Surface:
    """Return a picture with a row for each chromosome and a column for each gene."""
    (width, height), (count, genes) = size, moves.shape
    if min(width, height, count, genes) <= 0:
        return pygame.Surface((0, 0))
    rows, cols = np.arange(height) * count // height, np.arange(width) * genes // width
    pixels = moves.take(rows, axis=0).take(cols, axis=1)
    if width >= 5 * genes:
        pixels[:, np.flatnonzero(np.diff(cols))] = _GAP
    if height >= 6 * count:
        pixels[np.flatnonzero(np.diff(rows))] = _GAP
    return shapes.indexed(pixels, _MATRIX_COLOURS)


def draw_key(surface: pygame.Surface, rect: pygame.Rect, unit: float = 1) -> None:
    """Draw what each gene's colour means, spread along `rect`."""
    side, size = round(16 * unit), round(12 * unit)
    labels = [f"{move:02b} {name.title()}" for move, name in enumerate(MOVE_NAMES)]
    if sum(text.width(label, size) + side + 12 * unit for label in labels) > rect.width:
        labels = [label[:4] for label in labels]
    widths = [side + round(6 * unit) + text.width(label, size) for label in labels]
    left, gap = float(rect.left), (rect.width - sum(widths)) / 3
    for move, (label, width) in enumerate(zip(labels, widths, strict=True)):
        shapes.centred(surface, badge(move, side), (left + side / 2, rect.centery))
        text.draw(surface, label, (left + side + 6 * unit, rect.centery), size, theme.MUTED)
        left += width + gap


@lru_cache(maxsize=32)
def badge(move: int, side: int) -> pygame.Surface:
    """Return a move's arrow on a square of its colour."""
    colour = theme.MOVES[move]
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill((*colour, 0))
    shapes.rounded(image, colour, image.get_rect(), round(side / 4.5))
    ink = theme.TEXT if MOVE_NAMES[move] == "west" else theme.BACKGROUND
    arrow = icons.image(MOVE_NAMES[move], side - 2 * round(side * 0.17), ink, 3.6)
    shapes.centred(image, arrow, (side / 2, side / 2))
    return image


@lru_cache(maxsize=64)
def _gene(move: int, look: str, size: tuple[int, int], unit: float) -> pygame.Surface:
    image = pygame.Surface(size)
    image.fill(theme.CARD)
    box, radius = image.get_rect(), round(5 * unit)
    side = min(size[0] - 2 * round(2 * unit + (look == "lit")), round(20 * unit))
    digits, arrow = (
        (box.width / 2, box.centery - 11 * unit),
        (box.width / 2, box.centery + 11 * unit),
    )
    ink = {"lit": theme.BACKGROUND, "plain": theme.TEXT}.get(look, theme.FAINT)
    if look in ("lit", "plain"):
        shapes.rounded(image, theme.TEXT if look == "lit" else theme.CONTROL, box, radius)
        shapes.centred(image, badge(move, side), arrow)
    elif look == "bump":
        shapes.rounded(image, theme.LINE, box, radius, width=1)
        icons.draw(image, MOVE_NAMES[move], arrow, round(12 * unit), ink)
    else:
        shapes.disc(image, theme.LINE, arrow, 2 * unit)
    font = round(min(12 * unit, size[0] * 0.58))
    text.draw(image, f"{move:02b}", digits, font, ink, "Medium", "center")
    return image
