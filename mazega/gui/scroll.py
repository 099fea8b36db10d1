"""Scrolling by the wheel, a bar or keys."""

import pygame

from mazega.draw import shapes, theme
from mazega.gui.ui import Ui


class Scroll:
    """How far something taller than its frame has been moved up."""

    def __init__(self) -> None:
        self.offset = 0
        self._wanted: tuple[int, int] | None = None

    def move(self, pixels: float) -> None:
        self.offset += round(pixels)

    def reveal(self, top: int, bottom: int) -> None:
        self._wanted = (top, bottom)

    def draw(self, ui: Ui, frame: pygame.Rect, height: int) -> int:
        """Take the wheel, draw a bar at the right if needed, and return the content's top."""
        if self._wanted:
            self.offset = min(max(self.offset, self._wanted[1] - frame.height), self._wanted[0])
        self.offset, self._wanted = max(0, min(self.offset, height - frame.height)), None
        if height > frame.height > 0:
            ui.region("Scroll", frame, wheel=lambda _, amount: self.move(-amount * ui.px(60)))
            bar = pygame.Rect(frame.right, frame.top, ui.px(12), frame.height)
            pace = height / frame.height
            ui.region("Scroll bar", bar, drag=lambda _, moved: self.move(moved[1] * pace))
            thumb = pygame.Rect(bar.left + ui.px(1), 0, ui.px(4), max(ui.px(24), bar.h / pace))
            thumb.top = bar.top + (bar.h - thumb.h) * self.offset // (height - frame.height)
            shapes.rounded(ui.surface, theme.FAINT, thumb, thumb.width)
        return frame.top - self.offset
