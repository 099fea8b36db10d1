"""The layout of an exported picture: a heading, the maze, and Bob's chromosome."""

import pygame
from PIL import Image

from mazega.draw import genes, text, theme
from mazega.draw.scene import Extras, Snapshot, Stage
from mazega.maze.grid import Maze

_WIDTH = 760
"""The width that the other lengths are given for."""
_MARGIN, _HEADING, _FOOT = 18, 48, 82


class Poster:
    """Draws pictures of one maze, `width` pixels wide and as high as it needs."""

    def __init__(self, maze: Maze, caption: str, width: int) -> None:
        self._caption, self._stage, self._unit = caption, Stage(), width / _WIDTH
        self._stage.camera.unit = unit = self._unit
        across = _WIDTH - 2 * self._stage.camera.margin[0]
        down = min(max(across * maze.rows / maze.cols, 60), across)
        self._view = pygame.Rect(0, round(_HEADING * unit), width, round(down * unit))
        self._surface = pygame.Surface((width, self._view.bottom + round(_FOOT * unit)), depth=32)

    def picture(self, shown: Snapshot, time: float, extras: Extras) -> Image.Image:
        """Draw everyone after `time` moves."""
        surface, unit = self._surface, self._unit
        surface.fill(theme.CARD)
        self._draw_heading(shown, extras)
        self._stage.draw(surface, self._view, shown, time, extras)
        margin = round(_MARGIN * unit)
        strip = self._view.inflate(-2 * margin, 0)
        strip.top, strip.height = self._view.bottom + margin, round(48 * unit)
        current = shown.bob.gene_at(time) if time < shown.bob.length else None
        genes.draw_strip(surface, strip, shown.bob, current, unit)
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))

    def _draw_heading(self, shown: Snapshot, extras: Extras) -> None:
        surface, unit, y = self._surface, self._unit, self._view.top // 2
        large, small, gap = round(15 * unit), round(12 * unit), round(12 * unit)
        margin, name = _MARGIN * unit, shown.maze.name or "Maze"
        title = text.draw(
            surface, name, (margin, y), large, weight="SemiBold", limit=round(150 * unit)
        )
        text.draw(surface, self._caption, (title.right + gap, y), small, theme.MUTED)
        words, ink = (
            f"Generation {shown.generation:,}",
            theme.BOB if shown.bob.arrives else theme.TEXT,
        )
        right = (self._view.right - margin, y)
        left = text.draw(surface, words, right, large, ink, "SemiBold", "midright").left
        if extras.layer:
            extras.layer.draw_key(surface, (left - 2 * gap, y), unit * 0.9)
