"""The card with every chromosome as a row of colours. A click on a row follows that individual."""

from functools import partial

import numpy as np
import pygame

from mazega.draw import genes, icons, shapes, theme
from mazega.draw.scene import Snapshot
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.ui import Point, Ui
from mazega.gui.watch.session import Session

_TIP = "Each row is a chromosome. Columns of one colour are genes that all share. Click a row."


class PopulationCard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.actions = [
            Action("Follow a fitter one", "Up", partial(self._follow_next, -1), repeat=True),
            Action("Follow a less fit one", "Down", partial(self._follow_next, 1), repeat=True),
        ]

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        inner, report = widgets.card(ui, rect, "Population"), self._session.report
        key = inner.move_to(top=inner.bottom - ui.px(18), height=ui.px(18))
        genes.draw_key(ui.surface, key, ui.scale)
        box = inner.move_to(top=inner.top + ui.px(8), height=inner.height - ui.px(36))
        if report is None or not len(report.snapshot.rows):
            shapes.rounded(ui.surface, theme.FLOOR, box, ui.px(4))
            return
        snapshot, playback = report.snapshot, self._session.playback
        count, length = snapshot.size
        note = f"{count:,} × {length:,} genes" + ", fittest on top" * (inner.width > ui.px(300))
        at, room = (inner.right, rect.top + ui.px(22)), inner.width - ui.px(84)
        widgets.label(ui, note, at, 12, theme.MUTED, anchor="midright", width=room)
        ui.surface.blit(genes.matrix_image(snapshot.matrix, box.size), box)
        gene = (snapshot.bob.gene_at(playback.time) or 0) - snapshot.inherited
        if not playback.blurred and snapshot.row is not None and gene >= 0:
            x = box.left + box.width * (gene + 0.5) / length
            icons.draw(ui.surface, "marker", (x, box.top - ui.px(6)), ui.px(10))

        def rank_at(at: Point) -> int:
            rank = (at[1] - box.top) * len(snapshot.rows) // max(1, box.height)
            return min(max(rank, 0), len(snapshot.rows) - 1)

        def follow(at: Point, _: object) -> None:
            self._session.follow(row=int(snapshot.rows[rank_at(at)]))

        if ui.hovered("Matrix"):
            _outline(ui, box, rank_at(ui.mouse), len(snapshot.rows), theme.TEXT)
        if report.wish.row is not None and (rank := _rank(snapshot)) is not None:
            _outline(ui, box, rank, len(snapshot.rows), theme.BOB)
        ui.region("Matrix", box, press=follow, drag=follow, tip=_TIP, cursor=widgets.HAND)

    def _follow_next(self, ranks: int) -> None:
        report = self._session.report
        if report and len(rows := report.snapshot.rows):
            rank = min(max((_rank(report.snapshot) or 0) + ranks, 0), len(rows) - 1)
            self._session.follow(row=int(rows[rank]))


def _rank(snapshot: Snapshot) -> int | None:
    found = np.flatnonzero(snapshot.rows == snapshot.row)
    return int(found[0]) if len(found) else None


def _outline(ui: Ui, box: pygame.Rect, rank: int, count: int, colour: theme.Colour) -> None:
    top, bottom = (box.top - (-edge * box.height // count) for edge in (rank, rank + 1))
    row = pygame.Rect(box.left, top, box.width, max(1, bottom - top))
    shapes.rounded(
        ui.surface, colour, row.inflate(ui.px(8), 2 * ui.px(3)), ui.px(2), width=ui.px(2)
    )
