"""Play, pause, the speed and the timeline."""

from functools import partial

import pygame

from mazega.draw import chart, shapes, text, theme
from mazega.gui import dialogs, menus, widgets
from mazega.gui.actions import Action, stepped
from mazega.gui.typed import read_whole
from mazega.gui.ui import Ui
from mazega.gui.watch.playback import AUTO, SPEEDS
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session

_SPEED_TIP = (
    "Speed  ([ and ])\nAuto shows the first walk slowly, quickens, and slows again for the "
    "winning walk. 1× is five moves a second."
)
_TIMELINE_TIP = (
    "Timeline\nDrag back to any earlier generation. Green marks an arrival, amber a change of "
    "yours. A new change forgets what came after it."
)


class Transport:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._session = ui, session
        self._play = Action("Play or pause", "Space", self._toggle)
        self._back = Action(
            "Previous generation", "Shift+Left", partial(self._step, -1), repeat=True
        )
        self._on = Action(
            "Next generation", "Shift+Right", partial(self._step, 1), "One epoch.", repeat=True
        )
        self._go = Action("Go to a generation", "G", self._ask_generation)
        self.actions = [
            self._play,
            self._on,
            self._back,
            Action("First generation", "Home", partial(self._seek, 0)),
            Action("Latest generation", "End", partial(self._seek, 1)),
            self._go,
            Action("Faster", "]", partial(self._shift_speed, 1)),
            Action("Slower", "[", partial(self._shift_speed, -1)),
            Action("Automatic speed", "A", partial(self._set_speed, AUTO)),
        ]

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        widgets.card(ui, rect)
        playback, y = self._session.playback, rect.centery

        def place(left: int, width: int, height: int = 32) -> pygame.Rect:
            return pygame.Rect(
                rect.left + ui.px(left), y - ui.px(height / 2), ui.px(width), ui.px(height)
            )

        widgets.icon_button(ui, place(16, 32), self._back, "previous")
        icon = "pause" if playback.playing else "play"
        widgets.icon_button(ui, place(56, 40, 40), self._play, icon, "primary")
        widgets.icon_button(ui, place(104, 32), self._on, "next")
        widgets.label(ui, "Speed", place(154, 0).center, 12, theme.MUTED)
        menus.dropdown(
            ui, place(198, 86), "Speed", SPEEDS, playback.speed, self._set_speed, _SPEED_TIP
        )
        ui.surface.fill(theme.LINE, place(300, 1, 28))
        name = widgets.label(ui, "Generation", place(316, 0).center, 12, theme.MUTED)
        first, last = self._session.report.span if self._session.report else (0, 0)
        # Room for the longest number keeps the timeline still while it is dragged.
        number = name.move_to(
            left=name.right + ui.px(10), width=_room(ui, f"{max(last, 10):,}", 18)
        )
        widgets.label(ui, f"{self._session.generation:,}", number.midleft, 18, bold=True)
        widgets.clickable(ui, name.union(number).inflate(0, ui.px(12)), self._go)
        low = widgets.label(ui, text.brief(first), (number.right + ui.px(14), y), 12, theme.MUTED)
        right = rect.right - ui.px(16)
        widgets.label(ui, text.brief(last), (right, y), 12, theme.MUTED, anchor="midright")
        track = place(0, 0, 28).move_to(left=low.right + ui.px(12))
        track.width = max(1, right - ui.px(40) - track.left)
        span = max(1, last - first)
        share = (self._session.generation - first) / span
        widgets.slider(ui, track, "Timeline", share, self._seek, _TIMELINE_TIP, True, 1 / span)
        if self._session.report and last > first:
            _draw_marks(ui, track, self._session.report)

    def _toggle(self) -> None:
        self._session.playback.playing ^= True

    def _step(self, generations: int) -> None:
        self._session.go_to(self._session.generation + generations)

    def _seek(self, share: float) -> None:
        if self._session.report:
            first, last = self._session.report.span
            self._session.go_to(first + round(share * (last - first)))

    def _set_speed(self, speed: str) -> None:
        self._session.playback.speed = speed

    def _shift_speed(self, notches: int) -> None:
        speed = self._session.playback.speed
        self._set_speed(stepped(SPEEDS[1:], "1×" if speed == AUTO else speed, notches))

    def _ask_generation(self) -> None:
        first, last = self._session.report.span if self._session.report else (0, 0)

        def go(values: dict[str, str]) -> None:
            self._session.go_to(read_whole("The generation", values["Generation"], first, last))

        entry = dialogs.Entry("Generation", str(self._session.generation))
        dialogs.form(self._ui, "Go to a generation", [entry], go, "Go")


def _room(ui: Ui, number: str, size: int) -> int:
    widest = "".join("0" if letter.isdigit() else letter for letter in number)
    return text.width(widest, ui.px(size), "SemiBold")


def _draw_marks(ui: Ui, track: pygame.Rect, report: Report) -> None:
    first, last = report.span

    def x(generation: float) -> int:
        return track.left + round(track.width * (generation - first) / (last - first))

    y = track.centery + ui.px(13)
    for tick in chart.ticks(report.span, 12, least_step=1):
        ui.surface.fill(theme.LINE, (x(tick), y - ui.px(2), 1, ui.px(4)))
    for generations, colour in ((report.changes, theme.WARNING), (report.arrivals, theme.BOB)):
        for place in set(map(x, generations)):
            shapes.disc(ui.surface, colour, (place + 0.5, y), 2.5 * ui.scale)
