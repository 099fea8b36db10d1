"""The card with fitness and diversity: their present values and their history."""

import pygame

from mazega.draw import theme
from mazega.draw.chart import Series, draw_chart
from mazega.draw.layers import ARCHIVE
from mazega.gui import widgets
from mazega.gui.ui import Point, Ui
from mazega.gui.watch.maze_card import draw_mark
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session

_FIGURES = {  # the column of the history: its name, mark, colour and meaning
    "best": ("Best fitness", "line", theme.BOB, "1 / (1 + distance from the exit): 1 is through."),
    "mean": ("Mean fitness", "hair", theme.TEXT, "It nears the best as the best takes over."),
    "diversity": ("Diversity", "dots", theme.MUTED, "1 for random bits, 0 when all are alike."),
    "best_ever": ("Best fitness", "line", theme.BOB, "The archive's nearest to the exit."),
    "archived": ("Archived", "dot", ARCHIVE[2], "The share of the floor that has a chromosome."),
}
_USUAL = ("best", "mean", "diversity")
_SHORTEST_AXIS = 20


def draw_progress(ui: Ui, rect: pygame.Rect, session: Session) -> None:
    inner, report = widgets.card(ui, rect, "Progress"), session.report
    if report and report.solved:
        since = max((g for g in report.arrivals if g <= report.generation), default=0)
        at, room = (inner.right, rect.top + ui.px(22)), inner.width - ui.px(70)
        words = f"Solved in generation {since:,}"
        widgets.label(ui, words, at, 12, theme.BOB, anchor="midright", width=room, weight="Medium")
    heads = widgets.columns(inner.move_to(height=ui.px(46)), len(_USUAL), 0)
    for head, key in zip(heads, report.figures if report else _USUAL, strict=True):
        name, mark, colour, meaning = _FIGURES[key]
        y = head.top + ui.px(10)
        draw_mark(ui, mark, colour, (head.left + ui.px(15), y))
        name = name if head.width > ui.px(98) else name.split()[0]
        widgets.label(ui, name, (head.left + ui.px(21), y), 12, theme.MUTED)
        value = _shown(key, report.figures[key]) if report else "–"
        widgets.label(ui, value, (head.left, y + ui.px(24)), 19, bold=True)
        ui.tip(head, f"{name}\n{meaning}")
    area = inner.move_to(top=inner.top + ui.px(56), height=inner.height - ui.px(54))
    if report is None:
        draw_chart(ui.surface, area, [], (0, _SHORTEST_AXIS), unit=ui.scale)
        return
    first, last = report.span
    limits = (first, max(last, first + _SHORTEST_AXIS))
    plot = draw_chart(
        ui.surface, area, _series(report), limits, (0, 1), ui.scale, report.generation
    )

    def seek(at: Point, _: object) -> None:
        share = (at[0] - plot.left) / max(1, plot.width)
        session.go_to(min(last, first + round(share * (limits[1] - first))))

    ui.region("Chart", plot, press=seek, drag=seek, cursor=widgets.HAND)


def _series(report: Report) -> list[Series]:
    history = report.history
    return [
        Series(history["generation"], history[key], colour, 1 + (mark == "line"), mark == "dots")
        for key, (_, mark, colour, _) in _FIGURES.items()
        if key in report.figures and key != "archived"
    ]


def _shown(key: str, value: float) -> str:
    if key == "archived":
        return f"{value:.0%}"
    return f"{value:.2f}" if value >= 0.1 or value == 0 else f"{value:.2g}"
