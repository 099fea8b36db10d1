"""The picture of a pedigree: the selection wheel, both parents' bits and the child's."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from mazega.draw import shapes, text, theme
from mazega.draw.scene import PARENT_COLOURS
from mazega.gui import widgets
from mazega.gui.ui import Ui
from mazega.gui.watch.report import Bits, Parent, Pedigree

_FLIPPED = 2
"""Where a bit came from: parent 0, parent 1, or this."""
_INKS = (*PARENT_COLOURS, theme.TEXT, *(theme.mix(theme.CARD, c, 0.3) for c in PARENT_COLOURS))
_UNUSED = 3
"""Added to a parent's number for the bits that the child did not get from it."""


def draw_pedigree(ui: Ui, rect: pygame.Rect, pedigree: Pedigree) -> None:
    """Draw a pedigree that has a child."""
    assert pedigree.child is not None
    if pedigree.wheel is not None:
        side = min(rect.height, rect.width // 7)
        ui.surface.blit(_wheel(pedigree, side), (rect.left, rect.centery - side // 2))
        middle = (rect.left + side / 2, rect.centery)
        widgets.label(ui, "Wheel", middle, 11, theme.MUTED, anchor="center")
        ui.tip(rect.move_to(width=side), "Each individual has a slice: its odds of being a parent.")
        rect = rect.move_to(left=rect.left + side + ui.px(16), width=rect.width - side - ui.px(16))
    taken = np.zeros(len(pedigree.child), np.uint8)
    taken[:] = 0 if pedigree.from_second is None else pedigree.from_second
    line, indent = rect.move_to(height=ui.px(24)), ui.px(142)
    strip = line.move_to(left=line.left + indent, width=line.width - indent)
    for index, parent in enumerate(pedigree.parents):
        _draw_name(ui, line, pedigree, parent, index)
        _draw_bits(ui, strip, parent.bits, (index + _UNUSED * (taken != index)).astype(np.uint8))
        line.top = strip.top = line.top + ui.px(34)
    sources = taken.copy()
    sources[list(pedigree.flips)] = _FLIPPED
    widgets.label(ui, "Child", line.midleft, 12, theme.BOB, True)
    _draw_bits(ui, strip, pedigree.child, sources)
    for cut in np.flatnonzero(np.diff(taken))[: 2 * pedigree.one_stretch].tolist():
        x = strip.left + round(strip.width * (cut + 1) / len(taken))
        ui.surface.fill(theme.TEXT, (x - 1, rect.top - 3, ui.px(2), strip.bottom - rect.top + 6))
    widgets.paragraph(ui, pedigree.story, rect.move_to(top=line.bottom + ui.px(8)), 12, theme.TEXT)


def _draw_name(ui: Ui, line: pygame.Rect, pedigree: Pedigree, parent: Parent, index: int) -> None:
    name = ("First parent", "Second parent")[index] if len(pedigree.parents) > 1 else "Before"
    x, y = line.midleft
    widgets.label(ui, name, (x, y - ui.px(7)), 12, PARENT_COLOURS[index], True)
    facts = f"fitness {parent.fitness:.2g}, "
    if pedigree.wheel is None:
        facts += f"rank {parent.rank + 1:,}"
    else:
        facts += f"slice {100 * pedigree.wheel[parent.rank]:.2g}%"
    widgets.label(ui, facts, (x, y + ui.px(8)), 11, theme.MUTED, width=ui.px(138))


def _draw_bits(ui: Ui, strip: pygame.Rect, bits: Bits, sources: NDArray[np.uint8]) -> None:
    """Write the bits in the colour of their source, or where they are too many, draw bars."""
    pitch = strip.width / len(bits)
    flips = strip.left + pitch * np.flatnonzero(sources == _FLIPPED)
    if pitch < 5.5 * ui.scale:
        shown = np.arange(strip.width) * len(bits) // strip.width
        palette = [*(theme.mix(theme.CARD, ink, 0.6) for ink in _INKS), *_INKS]
        bars = (sources[shown] + len(_INKS) * bits[shown])[None].repeat(strip.height, 0)
        ui.surface.blit(shapes.indexed(bars, palette), strip)
        for x in np.unique(flips.astype(int)).tolist():
            ui.surface.fill(theme.TEXT, (x, strip.top - 2, max(2, pitch), strip.height + 4))
        return
    shapes.rounded(ui.surface, theme.FLOOR, strip.inflate(ui.px(6), 0), ui.px(5))
    for x in flips.tolist():
        shapes.rounded(ui.surface, theme.TEXT, (x, strip.top, pitch + 1, strip.height), ui.px(3))
    size = round(min(13 * ui.scale, pitch * 1.55))
    for place, (bit, source) in enumerate(zip(bits.tolist(), sources.tolist(), strict=True)):
        ink = theme.BACKGROUND if source == _FLIPPED else _INKS[source]
        at = (strip.left + (place + 0.5) * pitch, strip.centery)
        text.draw(ui.surface, str(bit), at, size, ink, "SemiBold", "center")


@lru_cache(maxsize=1)
def _wheel(pedigree: Pedigree, side: int) -> pygame.Surface:
    """Draw the slices clockwise from the top, fittest first. The parents' stand out."""
    assert pedigree.wheel is not None
    turn, radius = _polar(2 * side)
    ranks = np.searchsorted(pedigree.wheel.cumsum(), turn)
    ring = (radius > 0.48) & (radius < 0.86)
    kinds = (ring * (1 + ranks % 2)).astype(np.uint8)
    edges = np.append(0, pedigree.wheel.cumsum())
    for index, parent in reversed(list(enumerate(pedigree.parents))):
        # However thin a slice is, a line of it is drawn.
        near = (abs(turn - edges[parent.rank : parent.rank + 2].mean()) < 0.002) | (
            ranks == parent.rank
        )
        kinds[near & (radius > 0.42) & (radius < 1)] = 3 + index
    large = pygame.Surface(kinds.shape, depth=32)
    large.blit(
        shapes.indexed(kinds, (theme.CARD, theme.FAINT, theme.LINE, *PARENT_COLOURS)), (0, 0)
    )
    return pygame.transform.smoothscale(large, (side, side))


@lru_cache(maxsize=1)
def _polar(side: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each pixel's share of a turn, and its distance from the middle, 1 being the edge."""
    across = np.linspace(-1, 1, side)
    down = across[:, None]
    return np.arctan2(across, -down) / (2 * np.pi) % 1, np.hypot(across, down)
