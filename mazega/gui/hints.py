"""What is drawn over everything else: the focus ring, toasts and the tooltip."""

import pygame

from mazega.draw import shapes, text, theme
from mazega.gui import widgets
from mazega.gui.ui import Ui

_TOOLTIP_DELAY = 0.45


def draw_hints(ui: Ui) -> None:
    if ui.focus:
        ring = ui.focus.rect.inflate(2, 2)
        shapes.rounded(ui.surface, theme.BOB, ring, ui.px(9), width=max(1, ui.px(1.4)))
    _draw_toasts(ui)
    hot = ui.hot
    if hot and hot.tip and not ui.held and ui.now - ui.hot_since > _TOOLTIP_DELAY:
        _draw_tooltip(ui, hot.rect, hot.tip)


def _measure(ui: Ui, words: str, size: int, widest: int, pad: tuple[int, int]) -> pygame.Rect:
    lines = text.wrap(words, ui.px(widest), ui.px(size))
    width = max(text.width(line, ui.px(size)) for line in lines)
    height = len(lines) * text.line_height(ui.px(size))
    return pygame.Rect(0, 0, width + 2 * ui.px(pad[0]), height + 2 * ui.px(pad[1]))


def _draw_toasts(ui: Ui) -> None:
    # Each stays for as long as it takes to read.
    ui.toasts = [toast for toast in ui.toasts if ui.now - toast.born < 2.5 + len(toast.text) / 25]
    top = ui.px(108)
    for toast in ui.toasts:
        box = _measure(ui, toast.text, 13, 560, (16, 10))
        box.midtop = (ui.surface.get_width() // 2, top)
        widgets.floating(ui, box, theme.CONTROL)
        words = pygame.Rect(box.left + ui.px(16), box.top + ui.px(10), ui.px(560), 0)
        widgets.paragraph(ui, toast.text, words, 13, theme.TEXT)
        top = box.bottom + ui.px(8)


def _draw_tooltip(ui: Ui, target: pygame.Rect, tip: str) -> None:
    screen = ui.surface.get_rect().inflate(-ui.px(12), -ui.px(12))
    if target.height > ui.px(60) or target.width > ui.px(320):
        target = pygame.Rect(ui.mouse, (0, 0)).inflate(0, ui.px(28))
    box = _measure(ui, tip, 12, 300, (10, 7))
    box.midtop = (target.centerx, target.bottom + ui.px(8))
    if box.bottom > screen.bottom:
        box.bottom = target.top - ui.px(8)
    box.clamp_ip(screen)
    widgets.floating(ui, box, theme.CONTROL, 7)
    words = pygame.Rect(box.left + ui.px(10), box.top + ui.px(7), ui.px(300), 0)
    heading, _, rest = tip.partition("\n")
    words.top += widgets.paragraph(ui, heading, words, 12, theme.TEXT)
    if rest:
        widgets.paragraph(ui, rest, words, 12)
