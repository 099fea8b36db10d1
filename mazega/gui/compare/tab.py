"""The Compare tab: a session, and the cards that show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from mazega.gui.actions import Action
from mazega.gui.compare.exports import export_actions
from mazega.gui.compare.lanes import Lanes
from mazega.gui.compare.rivals import MOST, Rival, newcomer, opening_rivals
from mazega.gui.compare.session import Session
from mazega.gui.compare.standings import draw_standings
from mazega.gui.compare.still import Still
from mazega.gui.compare.transport import Transport
from mazega.gui.tab import Tab
from mazega.gui.ui import Ui

if TYPE_CHECKING:
    from mazega.gui.app import App


class CompareTab(Tab):
    export_label = "Export"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        session = self.session = Session(app.ui, app.maze)
        self._chosen = False  # the user's own rivals stay when the maze changes
        add = Action(
            "Add rival",
            "A",
            lambda: self._choose([*session.rivals, newcomer(session.rivals)]),
            f"A race has up to {MOST}.",
            lambda: len(session.rivals) < MOST,
        )
        self._lanes = Lanes(session, self._edit, self._remove, add)
        self._transport, self._chart = Transport(session, add), Still()
        self._exports = export_actions(app.ui, session)
        self.actions = [*self._transport.actions, add, *self._lanes.edits]

    def maze_changed(self) -> None:
        rivals = self.session.rivals if self._chosen else opening_rivals(self.app.settings)
        self.session.open(self.app.maze, rivals, self.app.settings.get("seed"))

    def _choose(self, rivals: list[Rival]) -> None:
        self._chosen = True
        self.session.set_rivals(rivals)

    def _remove(self, index: int) -> None:
        self._choose([rival for place, rival in enumerate(self.session.rivals) if place != index])

    def _edit(self, index: int) -> None:
        from mazega.gui.compare.rival_dialog import RivalDialog

        rivals, problem = self.session.rivals, self.session.problem

        def apply(rival: Rival) -> None:
            self._choose([*rivals[:index], rival, *rivals[index + 1 :]])

        if problem:
            RivalDialog(self.app.ui, f"Rival {index + 1}", problem, rivals[index], apply)

    def exports(self) -> Sequence[Action]:
        return self._exports

    def update(self, seconds: float) -> bool:
        return self.session.update(seconds) or self._lanes.cheering(self.app.ui.now)

    def hidden(self) -> None:
        self.session.rest()

    def close(self) -> None:
        self.session.rest()

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        gap, bar = ui.px(12), ui.px(60)
        side = area.move_to(width=min(ui.px(348), area.width * 3 // 10)).move_to(right=area.right)
        main = area.move_to(width=side.left - gap - area.left, height=area.height - bar - gap)
        self._lanes.draw(ui, main)
        self._transport.draw(ui, main.move_to(top=main.bottom + gap, height=bar))
        draw_standings(ui, side, self.session, self._chart)
