"""The bar under the race: play, speed, the shared clock of evaluations, and the budget."""

from functools import partial

import pygame

from mazega.draw import theme
from mazega.gui import layout, menus, widgets
from mazega.gui.actions import Action, stepped
from mazega.gui.compare.rivals import BUDGETS
from mazega.gui.compare.session import Session
from mazega.gui.ui import Ui

_SPEEDS = {"¼×": 0.25, "1×": 1.0, "4×": 4.0, "16×": 16.0}
_BUDGETS = {f"{budget:,}": budget for budget in BUDGETS}
_STEP = 0.01  # of the budget


class Transport:
    def __init__(self, session: Session, add: Action) -> None:
        self._session, self._add = session, add
        self._play = Action("Play or pause", "Space", session.toggle)
        self._replay = Action("Replay", "R", session.replay, "The same seed gives the same race.")
        self._reseed = Action("Race with new seeds", "N", session.reseed)
        self.actions = [
            self._play,
            self._replay,
            self._reseed,
            Action("Step on", "Right", partial(self._step, _STEP), repeat=True),
            Action("Step back", "Left", partial(self._step, -_STEP), repeat=True),
            Action("Skip to the end", "End", partial(self._step, 1)),
            Action("Faster", "]", partial(self._shift, 1)),
            Action("Slower", "[", partial(self._shift, -1)),
        ]

    def _step(self, share: float) -> None:
        self._session.seek(round(self._session.clock + share * self._session.budget))

    def _shift(self, notches: int) -> None:
        self._session.speed = stepped(list(_SPEEDS.values()), self._session.speed, notches)

    def _seek(self, share: float) -> None:
        self._session.seek(round(share * self._session.budget))

    def _choose_budget(self, name: str) -> None:
        self._session.set_budget(_BUDGETS[name])

    def _choose_speed(self, name: str) -> None:
        self._session.speed = _SPEEDS[name]

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        session, row = self._session, widgets.card(ui, rect)
        row, roomy = row.inflate(0, ui.px(32) - row.height), row.width > ui.px(760)

        def left(width: int, gap: int = 8) -> pygame.Rect:
            return layout.cut_left(row, ui.px(width), ui.px(gap))

        def right(width: int, gap: int = 8) -> pygame.Rect:
            return layout.cut_right(row, ui.px(width), ui.px(gap))

        widgets.icon_button(ui, left(32), self._replay, "restart")
        icon = "pause" if session.playing else "play"
        widgets.icon_button(ui, left(40).inflate(0, ui.px(8)), self._play, icon, "primary")
        widgets.icon_button(ui, left(32, 12), self._reseed, "dice")
        speed = next(name for name, value in _SPEEDS.items() if value == session.speed)
        menus.dropdown(ui, left(64, 16), "Speed", list(_SPEEDS), speed, self._choose_speed)
        if roomy:
            widgets.button(ui, right(104, 12), self._add, icon="plus")
        else:
            widgets.icon_button(ui, right(32), self._add, "plus")
        budget, tip = f"{session.budget:,}", "The evaluations that each rival may spend."
        place = right(46 + 8 * len(budget))
        menus.dropdown(ui, place, "Budget", list(_BUDGETS), budget, self._choose_budget, tip)
        widgets.label(ui, "of", right(14, 16).midleft, 13, theme.MUTED)
        widgets.label(ui, "Evaluations", left(70).midleft, 13, theme.MUTED)
        count = left(11 * len(budget), 12)
        widgets.label(ui, f"{session.evaluations:,}", count.midleft, 18, bold=True)
        tip = f"Evaluations\nEvery rival has spent this many. The race has the seed {session.seed}."
        share = session.clock / session.budget
        widgets.slider(ui, row, "Evaluations", share, self._seek, tip, accent=True)
