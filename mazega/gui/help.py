"""The Help dialog: a short account, and every key, taken from the tables of actions."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from mazega.draw import shapes, text, theme
from mazega.gui import layout, widgets
from mazega.gui.actions import Action
from mazega.gui.dialogs import Dialog
from mazega.gui.scroll import Scroll
from mazega.gui.ui import Ui

ALGORITHM = {
    "Bob is a string of bits": "Each pair of bits in his chromosome is a move: 00 north, 01 south, "
    "10 east, 11 west. A move into a wall is wasted. He cannot see the maze.",
    "Fitness": "A walk scores 1 / (1 + rows + columns from its end to the exit), so 1 at the exit.",
    "One epoch": "Selection: a roulette wheel picks parents, the fitter more often. Crossover: two "
    "parents swap their bits after a random cut. Mutation: each bit has a small chance to flip. "
    "The children are the next generation.",
    "Why it can fail": "Nearness to the exit leads into dead ends, and the population grows alike. "
    "Novelty rewards ending where few have ended. Elites keeps the shortest way to each cell.",
}

_LINE = 24


def show_help(ui: Ui, sections: Mapping[str, Sequence[Action]], about: Mapping[str, str]) -> None:
    """Open Help. `about` maps headings to paragraphs."""
    _Help(ui, sections, about).show([], "Close")


def _columns(ui: Ui, body: pygame.Rect) -> list[pygame.Rect]:
    return layout.columns(body.move_to(width=body.width - ui.px(10)), 3, ui.px(32))


class _Help(Dialog):
    width = 1100

    def __init__(
        self, ui: Ui, sections: Mapping[str, Sequence[Action]], about: Mapping[str, str]
    ) -> None:
        super().__init__(ui, "Help")
        self._about, self._scroll = about, Scroll()
        self._sections = {name: [a for a in table if a.keys] for name, table in sections.items()}
        self.keys = [
            Action("Close", "F1 ?", self.close),
            Action("Down", "Down PageDown", partial(self._scroll.move, ui.px(72)), repeat=True),
            Action("Up", "Up PageUp", partial(self._scroll.move, -ui.px(72)), repeat=True),
        ]

    def measure_body(self, ui: Ui, width: int) -> int:
        lines = sum(2 + (len(table) + 1) // 2 for table in self._sections.values()) - 1
        return max(self._about_height(ui, width), lines * ui.px(_LINE))

    def _about_height(self, ui: Ui, width: int) -> int:
        column = _columns(ui, pygame.Rect(0, 0, width, 0))[0].width
        return sum(
            widgets.paragraph_height(ui, p, column) + ui.px(38) for p in self._about.values()
        )

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        parts = _columns(ui, body)
        top = self._scroll.draw(ui, body, self.measure_body(ui, body.width) - ui.px(2))
        with shapes.clipped(ui.surface, body):
            # The account stays in view while the keys scroll on.
            highest = min(body.top, body.bottom - self._about_height(ui, body.width))
            self._draw_about(ui, parts[0].move_to(top=max(top, highest)))
            for name, table in self._sections.items():
                top = self._draw_keys(ui, name, table, [p.move_to(top=top) for p in parts[1:]])

    def _draw_about(self, ui: Ui, column: pygame.Rect) -> None:
        for heading, words in self._about.items():
            widgets.label(ui, heading, (column.left, column.top + ui.px(12)), bold=True)
            column.top += ui.px(24)
            column.top += widgets.paragraph(ui, words, column) + ui.px(14)

    def _draw_keys(
        self, ui: Ui, name: str, table: Sequence[Action], parts: Sequence[pygame.Rect]
    ) -> int:
        step, rows = ui.px(_LINE), (len(table) + 1) // 2
        widgets.label(ui, name, (parts[0].left, parts[0].top + step // 2), 13, theme.BOB, True)
        for index, action in enumerate(table):
            line = parts[index // rows].move(0, (1 + index % rows) * step).move_to(height=step)
            cap = line.inflate(0, -ui.px(4))
            cap.width = max(cap.height, text.width(action.key, ui.px(12), "Medium") + ui.px(14))
            cap.right = line.right
            shapes.rounded(ui.surface, theme.CONTROL, cap, ui.px(5))
            widgets.label(ui, action.key, cap.center, 12, anchor="center", weight="Medium")
            room = line.width - cap.width
            widgets.label(ui, action.label, line.midleft, 13, theme.MUTED, width=room)
            if action.about:
                ui.region(f"{name}: {action.label}", line, tip=action.tip)
        return parts[0].top + (rows + 2) * step
