"""The card with fitness and diversity: their present values and their history."""

import pygame

from mazega.draw import theme
from mazega.draw.chart import Series, draw_chart
from mazega.draw.layers import ARCHIVE
from mazega.gui import layout, widgets
from mazega.gui.still import Still
from mazega.gui.ui import Point, Ui
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session

_FIGURES = {  # the column of the history: its name, mark, colour and meaning
    "best": ("Best fitness", "line", theme.BOB, "1 / (1 + distance from the exit): 1 is through."),
    "mean": ("Mean fitness", "hair", theme.TEXT, "It nears the best as the best takes over."),
    "diversity": ("Diversity", "dots", theme.MUTED, "1 for random bits, 0 when all are alike."),
    "best_ever": ("Best fitness", "line", theme.BOB, "The archive’s nearest to the exit."),
    "archived": (
        "Archived",
        "dot",
        theme.mix(ARCHIVE[2], theme.TEXT, 0.3),
        "The share of the floor that has a chromosome.",
    ),
}
_USUAL = ("best", "mean", "diversity")
_SHORTEST_AXIS = 20
_BLEED = 8
"""Room around the chart for the labels and dots that stick out of it."""
_REFRESH = 0.1
"""Seconds between two charts while generations race by."""


class ProgressCard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._chart, self._plot = Still(), pygame.Rect()
        self._charted: tuple[Report | None, float] = (None, 0.0)  # of what, and when

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        inner, report = widgets.card(ui, rect, "Progress"), self._session.report
        if report and report.solved:
            since = max((g for g in report.arrivals if g <= report.generation), default=0)
            at, room = (inner.right, rect.top + ui.px(22)), inner.width - ui.px(70)
            words = f"Solved in generation {since:,}"
            widgets.label(ui, words, at, 12, theme.BOB, False, "midright", room, "Medium")
        heads = layout.columns(inner.move_to(height=ui.px(46)), len(_USUAL), ui.px(10))
        for head, key in zip(heads, report.figures if report else _USUAL, strict=True):
            name, mark, colour, meaning = _FIGURES[key]
            y = head.top + ui.px(10)
            widgets.legend_mark(ui, mark, colour, (head.left + ui.px(15), y))
            name = name if head.width > ui.px(95) else name.split()[0]
            widgets.label(ui, name, (head.left + ui.px(21), y), 12, theme.MUTED)
            value = _shown(key, report.figures[key]) if report else "–"
            widgets.label(ui, value, (head.left, y + ui.px(24)), 19, bold=True)
            ui.tip(head, f"{name}\n{meaning}")
        area = inner.move_to(top=inner.top + ui.px(56), height=max(1, inner.height - ui.px(54)))
        self._draw_chart(ui, area, report)

    def _draw_chart(self, ui: Ui, area: pygame.Rect, report: Report | None) -> None:
        if not self._session.playback.blurred or ui.now - self._charted[1] >= _REFRESH:
            self._charted = (report, ui.now)
        report = self._charted[0]
        first, last = report.span if report else (0, 0)
        limits = (first, max(last, first + _SHORTEST_AXIS))

        def paint() -> None:
            series, marker = (_series(report), report.generation) if report else ([], None)
            heights = (0, _top(report))
            self._plot = draw_chart(ui.surface, area, series, limits, heights, ui.scale, marker)

        self._chart.draw(ui, area.inflate(2 * ui.px(_BLEED), 2 * ui.px(_BLEED)), report, paint)
        plot = self._plot

        def seek(at: Point, _: object) -> None:
            share = (at[0] - plot.left) / max(1, plot.width)
            self._session.go_to(min(last, first + round(share * (limits[1] - first))))

        ui.region("Chart", plot, press=seek, drag=seek, cursor=widgets.HAND)


def _top(report: Report | None) -> float:
    """Far from the exit of a large maze, fitness is tiny. With no diversity beside it, zoom in."""
    if report is None or "diversity" in report.figures:
        return 1
    return min(1, 1.2 * float(report.history["best_ever"].max()))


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
