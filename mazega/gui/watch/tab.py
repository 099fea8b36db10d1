"""The Watch tab: a session, and the cards that show it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from mazega.gui import dialogs, layout
from mazega.gui.actions import Action
from mazega.gui.tab import Tab
from mazega.gui.ui import Ui
from mazega.gui.watch.exports import export_actions
from mazega.gui.watch.gene_card import GeneCard
from mazega.gui.watch.maze_card import MazeCard
from mazega.gui.watch.notice import Notice
from mazega.gui.watch.population_card import PopulationCard
from mazega.gui.watch.progress_card import ProgressCard
from mazega.gui.watch.session import Session
from mazega.gui.watch.settings_card import SettingsCard
from mazega.gui.watch.transport import Transport
from mazega.settings import SEARCH, draw_seed
lazy from mazega.gui.watch.storing import load_run
lazy from mazega.gui.watch.timeline import Timeline

if TYPE_CHECKING:
    from mazega.gui.app import App


class WatchTab(Tab):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        ui = app.ui
        session = self.session = Session(ui, app.maze)
        self.maze_card = MazeCard(ui, session, app.opener.pick_bundled)
        self._genes, self._transport = GeneCard(ui, session), Transport(ui, session)
        self._settings, self._population = SettingsCard(ui, session), PopulationCard(session)
        self._notice, self._progress = Notice(session), ProgressCard(session)
        self._exports = export_actions(ui, session, self.maze_card.extras)
        self.actions = [
            *self._transport.actions,
            *self._genes.actions,
            *self._population.actions,
            *self._settings.actions,
            *self.maze_card.actions,
            *self._notice.actions,
            *self._exports,
        ]

    def maze_changed(self) -> None:
        maze = self.app.maze
        settings = {key: value for key, value in self.app.settings.items() if key in SEARCH}
        seed = settings.pop("seed", None)
        seed = draw_seed() if seed is None else seed
        self.maze_card.fit()
        self.session.open(maze, lambda worker: worker.open(maze, settings, seed))

    def exports(self) -> Sequence[Action]:
        return self._exports

    def open_run(self, path: Path) -> None:
        def load() -> Timeline:
            return load_run(path)

        def adopt(timeline: Timeline) -> None:
            self.maze_card.fit()
            self.session.open(self.app.maze, lambda worker: worker.adopt(timeline), playing=False)

        def offer(timeline: Timeline) -> None:
            self.app.use_maze(timeline.script.maze, lambda: adopt(timeline))

        dialogs.wait(self.app.ui, f"Opening {path.name}", load, offer)

    def paste(self, text: str) -> bool:
        """Take one line of 0s and 1s as a chromosome. Several lines are a maze."""
        if not re.fullmatch(r"[01 \t]+", text.strip()):
            return False
        self._genes.walk_text(text)
        return True

    def update(self, seconds: float) -> bool:
        moving = self.session.update(seconds)
        if report := self.session.report:  # the next maze, and the other tabs, take them from here
            others = {key: value for key, value in self.app.settings.items() if key not in SEARCH}
            self.app.settings = {**others, **report.given, "seed": report.seed}
        return self.maze_card.update(seconds) or moving

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        gap, side = ui.px(12), layout.cut_sidebar(ui, area)
        transport = layout.cut_bottom(area, ui.px(60), gap)
        genes = layout.cut_bottom(area, self._genes.height(ui), gap)
        self._notice.draw(ui, self.maze_card.draw(ui, area))
        self._genes.draw(ui, genes)
        self._transport.draw(ui, transport)
        self._draw_side(ui, side, gap)

    def _draw_side(self, ui: Ui, side: pygame.Rect, gap: int) -> None:
        """Draw the settings, then as many of the other cards as there is room for."""
        pitch = ui.px(32 if side.height > ui.px(680) else 28)
        height = self._settings.height(ui, pitch)
        height = side.height if side.height - height < ui.px(170) else height
        self._settings.draw(ui, side.move_to(height=height), pitch)
        rest = side.move_to(top=side.top + height + gap, height=side.height - height - gap)
        if rest.height > ui.px(320):
            upper = min(ui.px(222), max(ui.px(170), rest.height * 47 // 100))
            population = layout.cut_bottom(rest, rest.height - upper - gap, gap)
            self._population.draw(ui, population)
        if rest.height > 0:
            self._progress.draw(ui, rest)
