"""The bar under the race: play, speed, the shared clock of evaluations, and the budget."""

from functools import partial

import pygame

from mazega.draw import theme
from mazega.gui import widgets
from mazega.gui.actions import Action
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
        speeds = list(_SPEEDS.values())
        place = speeds.index(self._session.speed) + notches
        self._session.speed = speeds[min(max(place, 0), len(speeds) - 1)]

    def _choose_speed(self, name: str) -> None:
        self._session.speed = _SPEEDS[name]

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        session, row = self._session, widgets.card(ui, rect)
        roomy = row.width > ui.px(760)

        def cut(width: int, gap: int = 8, height: int = 32, left: bool = True) -> pygame.Rect:
            box = pygame.Rect(row.left, 0, ui.px(width), ui.px(height))
            box = box.move_to(centery=row.centery, left=row.left if left else row.right - box.w)
            row.width -= ui.px(width + gap)
            row.left += ui.px(width + gap) * left
            return box

        widgets.icon_button(ui, cut(32), self._replay, "restart")
        icon = "pause" if session.playing else "play"
        widgets.icon_button(ui, cut(40, height=40), self._play, icon, "primary")
        widgets.icon_button(ui, cut(32, 12), self._reseed, "dice")
        speed = next(name for name, value in _SPEEDS.items() if value == session.speed)
        widgets.dropdown(ui, cut(64, 16), "Speed", list(_SPEEDS), speed, self._choose_speed)
        if roomy:
            widgets.button(ui, cut(104, 12, left=False), self._add, icon="plus")
        else:
            widgets.icon_button(ui, cut(32, left=False), self._add, "plus")
        budget = f"{session.budget:,}"
        widgets.dropdown(
            ui,
            cut(46 + 8 * len(budget), 8, left=False),
            "Budget",
            list(_BUDGETS),
            budget,
            lambda name: session.set_budget(_BUDGETS[name]),
            "The evaluations that each rival may spend.",
        )
        widgets.label(ui, "of", cut(14, 16, left=False).midleft, 13, theme.MUTED)
        widgets.label(ui, "Evaluations", cut(70).midleft, 13, theme.MUTED)
        count = cut(11 * len(budget), 12)
        widgets.label(ui, f"{session.evaluations:,}", count.midleft, 18, bold=True)
        widgets.slider(
            ui,
            row,
            "Evaluations",
            session.clock / session.budget,
            lambda share: session.seek(round(share * session.budget)),
            f"Evaluations\nEvery rival has spent this many. The race has the seed {session.seed}.",
            accent=True,
        )
