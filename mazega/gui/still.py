"""A part of the window that is painted again only when what it shows has changed."""

from collections.abc import Callable

import pygame

from mazega.gui.ui import Ui


class Still:
    def __init__(self) -> None:
        self._key: object = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, ui: Ui, rect: pygame.Rect, key: object, paint: Callable[[], object]) -> None:
        """`paint` draws within `rect` on the window. An equal `key` means an equal picture."""
        rect = rect.clip(ui.surface.get_rect())
        if (key, rect, ui.scale) == self._key:
            ui.surface.blit(self._picture, rect)
            return
        paint()
        if rect:
            self._key, self._picture = (key, rect, ui.scale), ui.surface.subsurface(rect).copy()
