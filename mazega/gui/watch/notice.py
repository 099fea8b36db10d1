"""The banner over the maze: what the engine is busy with, an arrival, or advice with its mend."""

import pygame

from mazega.draw import icons, text, theme
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.ui import Ui
from mazega.gui.watch.report import Advice, Report
from mazega.gui.watch.session import Session


class Notice:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._closed = ""  # the kind of advice that the user has read
        self._closed_arrival: Report | None = None
        self._mend = Action(
            "Take the advice", "M", self._take, enabled=lambda: bool(self._advice())
        )
        self._close = Action("Close the banner", "X", self._dismiss)
        self.actions = [self._mend, self._close]

    def draw(self, ui: Ui, view: pygame.Rect) -> None:
        session, report = self._session, self._session.report
        if report and report.advice is None:
            self._closed = ""
        if session.waited > (0.5 if report else 1.5):
            words = "Working…" if report else "Starting the engine. It is compiled only once."
            _banner(ui, view, words, "wait", theme.MUTED)
        elif advice := self._advice():
            mend = Action(advice.mend, "M", self._take) if advice.mend else None
            _banner(ui, view, advice.text, "warning", theme.WARNING, mend, self._close)
        elif report and report is not self._closed_arrival and _has_arrived(report, session):
            onward = Action(
                "Evolve on", "Space", lambda: setattr(session.playback, "playing", True)
            )
            _banner(ui, view, _arrival(report), "flag", theme.BOB, onward, self._close)

    def _advice(self) -> Advice | None:
        advice = self._session.report.advice if self._session.report else None
        return advice if advice and advice.kind != self._closed else None

    def _dismiss(self) -> None:
        if advice := self._advice():
            self._closed = advice.kind
        else:
            self._closed_arrival = self._session.report

    def _take(self) -> None:
        advice = self._advice()
        if advice and advice.settings:
            self._session.choose(advice.settings)
            self._session.playback.playing = True
        elif advice:
            self._session.restore_walls()


def _has_arrived(report: Report, session: Session) -> bool:
    resting = session.playback.ended and not session.playback.playing
    return bool(report.milestone) and report.wish.best and resting


def _arrival(report: Report) -> str:
    bob = report.snapshot.bob
    if not (bob.arrives and report.shortest):
        return report.milestone
    steps, least = bob.length - bob.bump_count, len(report.shortest.cells) - 1
    grade = "as short as can be" if steps == least else f"and the shortest {least:,}"
    return f"{report.milestone} His route takes {steps:,} moves, {grade}."


def _banner(
    ui: Ui,
    view: pygame.Rect,
    words: str,
    icon: str,
    colour: theme.Colour,
    button: Action | None = None,
    close: Action | None = None,
) -> None:
    lead, pad, high = ui.px(40), ui.px(6), ui.px(28)
    wide = widgets.button_width(ui, button.label) + pad if button else pad
    tail = ui.px(12) + wide + (high + pad if close else 0)
    room = min(text.width(words, ui.px(13)) + 1, view.width - ui.px(24) - lead - tail)
    height = widgets.paragraph_height(ui, words, room)
    box = pygame.Rect(0, 0, lead + room + tail, max(high, height) + 2 * pad)
    # Astride the card's edge, it hides the outer wall at most, and none of the route.
    box.midbottom = (view.centerx, view.bottom + ui.px(22))
    ui.region("Notice", box, press=lambda *_: None)
    widgets.floating(ui, box)
    middle = (box.left + ui.px(22), box.centery)
    icons.draw(ui.surface, icon, middle, ui.px(17), colour)
    column = pygame.Rect(box.left + lead, box.centery - height // 2, room, height)
    widgets.paragraph(ui, words, column, colour=theme.TEXT)
    place = pygame.Rect(column.right + ui.px(12), box.centery - high // 2, wide - pad, high)
    if button:
        widgets.button(ui, place, button, style="primary")
    if close:
        place = place.move_to(left=box.right - pad - high, width=high)
        widgets.icon_button(ui, place, close, "close", "ghost")
