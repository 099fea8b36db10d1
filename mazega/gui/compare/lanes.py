"""A card for each rival, with its run on the maze."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from mazega.catalog import ALGORITHMS
from mazega.draw import shapes, theme
from mazega.draw.scene import Extras, Stage
from mazega.draw.theme import Colour
from mazega.draw.walk_view import draw_cheer
from mazega.gui import layout, widgets
from mazega.gui.actions import Action
from mazega.gui.compare.rivals import FEWEST, MOST, details_of, name_of
from mazega.gui.compare.session import Session
from mazega.gui.still import Still
from mazega.gui.ui import Ui
from mazega.maze.grid import Maze

if TYPE_CHECKING:
    from mazega.gui.compare.race import Lane

_HEAD, _FOOT, _SIDE = 40, 36, 16
_UNIT = 0.8  # marks are smaller than in Watch
_CHEER = 1.4  # seconds
_PLACES = ("1st", "2nd", "3rd", "4th")


class Lanes:
    def __init__(
        self,
        session: Session,
        edit: Callable[[int], None],
        remove: Callable[[int], None],
        add: Action,
    ) -> None:
        self._session, self._add = session, replace(add, label="Add a rival here")
        self._stages = [Stage(round(_SIDE / _UNIT), colour) for colour in theme.SERIES]
        self._stills = [Still() for _ in range(MOST)]
        self._arrivals: dict[int, float] = {}  # when each solved lane was first drawn so
        self.edits = [
            Action(
                f"Settings of rival {index + 1}",
                str(index + 1),
                partial(edit, index),
                "Choose its algorithm, operators and rates.",
                partial(self._can_edit, index),
            )
            for index in range(MOST)
        ]
        self._removals = [
            Action(
                f"Remove rival {index + 1}",
                "",
                partial(remove, index),
                f"A race has {FEWEST} to {MOST} rivals.",
                lambda: len(session.rivals) > FEWEST,
            )
            for index in range(MOST)
        ]

    def _can_edit(self, index: int) -> bool:
        return self._session.problem is not None and index < len(self._session.rivals)

    def cheering(self, now: float) -> bool:
        return any(now - since <= _CHEER for since in self._arrivals.values())

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        session = self._session
        solved = [index for index, lane in enumerate(session.lanes) if lane.solved]
        self._arrivals = {index: self._arrivals.get(index, ui.now) for index in solved}
        places, count = _arrange(ui, area, len(session.rivals), session.maze), len(session.rivals)
        for rect in places[count:]:
            shapes.rounded(ui.surface, theme.CONTROL, rect, ui.px(10), width=ui.px(1))
            button = pygame.Rect(0, 0, ui.px(132), ui.px(36)).move_to(center=rect.center)
            widgets.button(ui, button, self._add, "Add rival", "plus", "card")
        for index, rect in enumerate(places[:count]):
            widgets.card(ui, rect)
            inner = rect.inflate(-2 * ui.px(_SIDE), 0)
            self._draw_head(ui, inner.move_to(height=ui.px(_HEAD + 2)), index)
            stage = inner.move_to(top=rect.top + ui.px(_HEAD), height=rect.h - ui.px(_HEAD + _FOOT))
            foot = inner.move_to(top=stage.bottom, height=ui.px(_FOOT))
            lane = session.lanes[index] if session.lanes else None
            if lane and lane.trouble:
                widgets.paragraph(ui, lane.trouble, stage.move(0, ui.px(8)), colour=theme.WARNING)
                continue
            shown = session.maze, lane and lane.snapshot
            view = stage.move_to(left=rect.left, width=rect.width)
            paint = partial(self._draw_stage, ui, view, index, lane)
            self._stills[index].draw(ui, view, shown, paint)
            self._draw_foot(ui, foot, index, lane)
            age = (ui.now - self._arrivals.get(index, -math.inf)) / _CHEER
            if age < 1 and lane and lane.snapshot:
                bob, camera = lane.snapshot.bob, self._stages[index].camera
                with shapes.clipped(ui.surface, rect):
                    draw_cheer(ui.surface, camera.centre(*bob.position(bob.length)), ui.px(90), age)

    def _draw_head(self, ui: Ui, row: pygame.Rect, index: int) -> None:
        rival = self._session.rivals[index]
        button = pygame.Rect(0, 0, ui.px(28), ui.px(28))
        button.midright = (row.right + ui.px(6), row.centery)
        widgets.icon_button(ui, button, self._removals[index], "close", "ghost")
        button = button.move_to(left=button.left - ui.px(72), width=ui.px(70))
        widgets.button(ui, button, self.edits[index], "Settings", style="ghost")
        title = row.move_to(width=button.left - row.left - ui.px(4))
        draw_title(ui, title, name_of(rival), details_of(rival), theme.SERIES[index], 14)
        about = ALGORITHMS[rival["algorithm"]].about.capitalize().replace(" ga", " GA")
        ui.tip(title, f"{name_of(rival)}\n{about}. {details_of(rival).capitalize()}")

    def _draw_stage(self, ui: Ui, rect: pygame.Rect, index: int, lane: Lane | None) -> None:
        stage = self._stages[index]
        stage.camera.unit = _UNIT * ui.scale
        if lane and (shown := lane.snapshot):
            stage.draw(ui.surface, rect, shown, shown.bob.length, Extras(lane.layer))
        else:
            stage.draw_empty(ui.surface, rect, self._session.maze)

    def _draw_foot(self, ui: Ui, row: pygame.Rect, index: int, lane: Lane | None) -> None:
        if lane is None or lane.snapshot is None:
            waiting = "Scoring its first generation" if lane else self._session.delay
            widgets.label(ui, waiting, row.midleft, 12, theme.MUTED, width=row.width)
            return
        generation = f"Generation {lane.snapshot.generation:,}"
        if lane.solved:
            lanes = self._session.lanes
            ahead = sum(other.solved and other.evaluations < lane.evaluations for other in lanes)
            words = f"{_PLACES[ahead]}, after {lane.evaluations:,} evaluations"
            colour = theme.SERIES[index]
        else:
            words, colour = f"{lane.distance:,} from the exit", theme.TEXT
        box = widgets.label(ui, words, row.midleft, 13, colour, width=row.width, weight="Medium")
        if (room := row.right - box.right - ui.px(12)) > ui.px(84):
            widgets.label(ui, generation, row.midright, 12, theme.MUTED, False, "midright", room)


def draw_title(
    ui: Ui, row: pygame.Rect, name: str, details: str, colour: Colour, size: int
) -> None:
    """Draw a rival's dot and name, and as much of its details as fits."""
    shapes.disc(ui.surface, colour, (row.left + ui.px(5), row.centery), ui.px(5))
    left = row.left + ui.px(18)
    box = widgets.label(ui, name, (left, row.centery), size, bold=True, width=row.right - left)
    if details and (room := row.right - box.right - ui.px(8)) > ui.px(24):
        at = (box.right + ui.px(8), row.centery)
        widgets.label(ui, details, at, 12, theme.MUTED, width=room)


def _arrange(ui: Ui, area: pygame.Rect, count: int, maze: Maze) -> list[pygame.Rect]:
    """Cut the area into the grid of cards that shows the maze largest. One may be left over."""
    gap = ui.px(12)

    def cell_size(across: int) -> float:
        width = (area.width + gap) / across - gap - 2 * ui.px(_SIDE)
        height = (area.height + gap) / math.ceil(count / across) - gap - ui.px(_HEAD + _FOOT)
        return min(width / maze.cols, height / maze.rows) if width > ui.px(210) else 0

    across = max(range(1, count + 1), key=cell_size)
    rows = layout.rows(area, math.ceil(count / across), gap)
    return [rect for row in rows for rect in layout.columns(row, across, gap)]
