"""Cutting the window into rectangles."""

import pygame

from mazega.gui.ui import Ui


def columns(rect: pygame.Rect, count: int, gap: int) -> list[pygame.Rect]:
    """Cut `rect` into equal parts side by side."""
    edges = [rect.left + (rect.width + gap) * index // count for index in range(count + 1)]
    return [
        pygame.Rect(edges[index], rect.top, edges[index + 1] - edges[index] - gap, rect.height)
        for index in range(count)
    ]


def rows(rect: pygame.Rect, count: int, gap: int) -> list[pygame.Rect]:
    """Cut `rect` into equal parts one above another."""
    bands = columns(pygame.Rect(rect.top, 0, rect.height, 0), count, gap)
    return [rect.move_to(top=band.left, height=band.width) for band in bands]


def cut_left(rect: pygame.Rect, width: int, gap: int) -> pygame.Rect:
    """Take a strip and a gap off `rect`, which shrinks, and return the strip."""
    strip = rect.move_to(width=width)
    rect.left, rect.width = strip.right + gap, rect.width - width - gap
    return strip


def cut_right(rect: pygame.Rect, width: int, gap: int) -> pygame.Rect:
    rect.width -= width + gap
    return rect.move_to(left=rect.right + gap, width=width)


def cut_bottom(rect: pygame.Rect, height: int, gap: int) -> pygame.Rect:
    rect.height -= height + gap
    return rect.move_to(top=rect.bottom + gap, height=height)


def cut_sidebar(ui: Ui, area: pygame.Rect) -> pygame.Rect:
    """Take the column of cards off the right of a tab."""
    return cut_right(area, min(ui.px(348), area.width * 3 // 10), ui.px(12))


def under_bar(ui: Ui) -> pygame.Rect:
    """Return the room that the bar and the window's margins leave."""
    width, height = ui.surface.get_size()
    return pygame.Rect(ui.px(16), ui.px(62), width - 2 * ui.px(16), height - ui.px(62 + 16))
