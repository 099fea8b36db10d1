"""The cards for the hundred seeds: success curves, and what the statistics say."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from numpy.typing import ArrayLike

from mazega.draw import theme
from mazega.draw.chart import Series, draw_chart
from mazega.gui import layout, widgets
from mazega.gui.compare.lanes import draw_title
from mazega.gui.compare.rivals import SEEDS, details_of, name_of
from mazega.gui.compare.session import Session
from mazega.gui.still import Still
from mazega.gui.ui import Ui

if TYPE_CHECKING:
    from mazega.gui.compare.trials import Standing

_CHART_TIP = (
    "Success curves\nOne run proves nothing, so each rival runs with a hundred seeds. A curve is "
    "the share solved within so many evaluations, and its band a 95% Wilson interval."
)
_TESTS = (
    "Differences from the best are tested by Fisher’s exact test (successes) and Mann-Whitney "
    "(speed), with Holm’s correction."
)


def draw_standings(ui: Ui, side: pygame.Rect, session: Session, chart: Still) -> None:
    pitch = ui.px(80 if side.height > ui.px(660) else 70)
    table = layout.cut_bottom(side, ui.px(44) + pitch * len(session.rivals), ui.px(12))
    _draw_curves(ui, side, session, chart)

    inner = widgets.card(ui, table, "Standings", f"within {session.budget:,} evaluations")
    for index, rival in enumerate(session.rivals):
        block = inner.move_to(top=inner.top + index * pitch, height=pitch)
        ui.surface.fill(theme.CONTROL, block.move_to(height=1))
        line = block.move_to(top=block.centery - ui.px(30), height=ui.px(22))
        title = line.move_to(width=line.width - ui.px(62))
        draw_title(ui, title, name_of(rival), details_of(rival), theme.SERIES[index], 13)
        if standing := session.standings.get(index):
            _draw_figures(ui, line, standing)
            ui.tip(block, _explain(standing))
        else:
            words = "It cannot run here" if session.final else "Waiting for its first seeds…"
            widgets.label(
                ui, words, (line.left + ui.px(18), line.centery + ui.px(20)), 12, theme.FAINT
            )


def _draw_curves(ui: Ui, rect: pygame.Rect, session: Session, chart: Still) -> None:
    done = min((each.summary.runs for each in session.standings.values()), default=0)
    note = f"% of {SEEDS} seeds, by evaluations" if session.final else f"{done} of {SEEDS} seeds…"
    inner = widgets.card(ui, rect, "Solved", note)
    series = [
        Series(each.marks, each.curve[0], theme.SERIES[index], band=_band(each))
        for index, each in session.standings.items()
    ]
    marker = session.reached if series and session.reached > 0 else None
    limits = (0, session.budget), (0, 100)
    paint = partial(draw_chart, ui.surface, inner, series, *limits, ui.scale, marker)
    shown = [(each.results, each.summary.runs) for each in session.standings.values()]
    chart.draw(ui, inner.inflate(ui.px(20), ui.px(8)), (shown, limits, marker), paint)
    ui.tip(inner, _CHART_TIP)


def _band(standing: Standing) -> tuple[ArrayLike, ArrayLike] | None:
    """The intervals of the first few seeds would cover the whole chart."""
    return (standing.curve[1], standing.curve[2]) if standing.summary.runs >= SEEDS // 5 else None


def _draw_figures(ui: Ui, line: pygame.Rect, standing: Standing) -> None:
    widgets.label(ui, standing.rate, line.midright, 18, bold=True, anchor="midright")
    left, y = line.left + ui.px(18), line.centery + ui.px(20)
    box = widgets.label(ui, standing.interval, (line.right, y), 12, theme.MUTED, anchor="midright")
    expected = standing.summary.expected_evaluations
    cost = f"{expected:,.0f} evaluations a success" if expected else "No seed solved it"
    widgets.label(ui, cost, (left, y), 12, theme.MUTED, width=box.left - left - ui.px(6))
    if verdict := standing.verdict:
        best, words = verdict.p_value is None, str(verdict)
        colour = theme.BOB if best else theme.TEXT if verdict.significant else theme.MUTED
        words, at = words[0].upper() + words[1:], (left, y + ui.px(18))
        widgets.label(ui, words, at, 12, colour, bold=best, width=line.right - left)


def _explain(standing: Standing) -> str:
    summary, ratio = standing.summary, standing.route_ratio
    route = f" Its routes are {ratio:.2f} times the shortest." if ratio else ""
    return (
        f"{summary.solved} of {summary.runs} seeds solved it\nThe true rate is likely to be "
        f"{standing.interval}. Evaluations a success count the failed runs too.{route} {_TESTS}"
    )
