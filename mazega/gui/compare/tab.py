"""The Compare tab: a session, and the cards that show it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from mazega.gui import layout
from mazega.gui.actions import Action
from mazega.gui.compare.exports import export_actions
from mazega.gui.compare.lanes import Lanes
from mazega.gui.compare.rivals import MOST, Rival, newcomer, opening_budget, opening_rivals
from mazega.gui.compare.session import Session
from mazega.gui.compare.standings import draw_standings
from mazega.gui.compare.transport import Transport
from mazega.gui.still import Still
from mazega.gui.tab import Tab
from mazega.gui.ui import Ui
lazy from mazega.gui.compare.rival_dialog import RivalDialog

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
        maze, settings = self.app.maze, self.app.settings
        rivals = self.session.rivals if self._chosen else opening_rivals(settings)
        self.session.open(maze, rivals, opening_budget(maze, settings), settings.get("seed"))

    def _choose(self, rivals: list[Rival]) -> None:
        self._chosen = True
        self.session.set_rivals(rivals)

    def _remove(self, index: int) -> None:
        self._choose([rival for place, rival in enumerate(self.session.rivals) if place != index])

    def _edit(self, index: int) -> None:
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
        side = layout.cut_sidebar(ui, area)
        transport = layout.cut_bottom(area, ui.px(60), ui.px(12))
        self._lanes.draw(ui, area)
        self._transport.draw(ui, transport)
        draw_standings(ui, side, self.session, self._chart)
