"""The card with Bob's chromosome, where another can be typed in."""

from functools import partial

import numpy as np
import pygame

from mazega.draw import genes, theme
from mazega.errors import InputError
from mazega.gui import widgets
from mazega.gui.actions import Action
from mazega.gui.field import text_field
from mazega.gui.ui import Point, Ui
from mazega.gui.watch.inspector import draw_pedigree
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session
from mazega.maze.grid import MOVE_NAMES

_FIELD = "Chromosome"
_LONGEST_OFFERED = 2000
"""Moves. A longer chromosome is not put into the field for editing."""


class GeneCard:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._session = ui, session
        self._offered, self._refused, self._opening = "", "", False
        back, on = partial(session.step_move, -1), partial(session.step_move, 1)
        self._buttons = {
            "left": Action("Previous move", "Left", back, repeat=True),
            "right": Action("Next move", "Right", on, repeat=True),
            "restart": Action("Walk again", "Enter", self._walk_again),
            "pencil": Action("Type a chromosome", "C", self._ask, "Or paste one. Bob walks it."),
        }
        self._inspect = Action(
            "How it was bred",
            "I",
            lambda: session.ask(inspect=not session.wish.inspect),
            "Its parents, their slices of the wheel, the cut and the flipped bits.",
        )
        self._best = Action("Back to the best", "B Esc", self._follow_best)
        copy = Action("Copy the chromosome", "Ctrl+C", self._copy)
        self.actions = [*self._buttons.values(), copy, self._inspect, self._best]

    def walk_text(self, text: str) -> None:
        """Have Bob walk 0s and 1s, with any spaces between them."""
        digits = "".join(text.split())
        if stray := digits.strip("01")[:1]:
            raise InputError(f"A chromosome is 0s and 1s, so it cannot hold {stray!r}.")
        if len(digits) % 2 or not digits:
            raise InputError(f"Two bits are a move, so a chromosome cannot have {len(digits)}.")
        self._session.follow(typed=np.frombuffer(digits.encode(), np.uint8) - np.uint8(ord("0")))

    def height(self, ui: Ui) -> int:
        report = self._session.report
        return ui.px(186 if report and report.pedigree else 108)

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        inner, report = widgets.card(ui, rect), self._session.report
        y = rect.top + ui.px(22)
        left = widgets.label(ui, _title(report), (inner.left, y), 14, bold=True).right + ui.px(12)
        right = self._draw_buttons(ui, (inner.right + ui.px(6), y))
        if report is None:
            return
        bob, playback = report.snapshot.bob, self._session.playback
        current = None if playback.blurred else bob.gene_at(playback.time)
        widgets.label(ui, _caption(report, current), (left, y), 12, theme.MUTED, width=right - left)
        body = inner.move_to(top=rect.top + ui.px(44), height=inner.height - ui.px(32))
        if self._opening or ui.focused(_FIELD):
            self._draw_field(ui, body)
        elif report.pedigree and report.pedigree.child is not None:
            draw_pedigree(ui, body, report.pedigree)
        else:
            self._draw_strip(ui, body, report, current)

    def _draw_strip(self, ui: Ui, body: pygame.Rect, report: Report, current: int | None) -> None:
        bob, playback = report.snapshot.bob, self._session.playback
        strip = body.move_to(height=ui.px(48))
        shown, pitch = genes.draw_strip(ui.surface, strip, bob, current, ui.scale)

        def jump(at: Point, _: int) -> None:
            playback.playing = False
            playback.jump(shown.start + int((at[0] - strip.left) / pitch) + 1)

        ui.region("Genes", strip, press=jump, cursor=widgets.HAND)
        if report.pedigree:
            widgets.paragraph(ui, report.pedigree.story, body.move(0, ui.px(66)), colour=theme.TEXT)

    def _draw_buttons(self, ui: Ui, right: Point) -> int:
        side, wish = ui.px(26), self._session.wish
        box = pygame.Rect(0, 0, ui.px(118), side).move_to(midright=right)
        widgets.button(ui, box, self._inspect, style="ghost", on=wish.inspect)
        for icon, action in reversed(self._buttons.items()):
            box = box.move_to(left=box.left - side - ui.px(2), width=side)
            widgets.icon_button(ui, box, action, icon, "ghost")
        if not wish.best:
            box = box.move_to(left=box.left - ui.px(124), width=ui.px(118))
            widgets.button(ui, box, self._best)
        return box.left - ui.px(8)

    def _walk_again(self) -> None:
        self._session.playback.jump(0)
        self._session.playback.playing = True

    def _follow_best(self) -> None:
        if not self._session.wish.best:
            self._session.follow()

    def _chromosome(self) -> str:
        report = self._session.report
        pairs = np.array([b"00", b"01", b"10", b"11"])
        return pairs[report.snapshot.bob.moves].tobytes().decode() if report else ""

    def _copy(self) -> None:
        if bits := self._chromosome():
            self._ui.copy(bits)
            self._ui.toast(f"Copied {len(bits):,} bits.")

    def _ask(self) -> None:
        if self._session.report is None:
            return
        bits = self._refused or self._chromosome()
        self._offered, self._opening = bits if len(bits) <= 2 * _LONGEST_OFFERED else "", True
        self._ui.focus_on(_FIELD)

    def _draw_field(self, ui: Ui, body: pygame.Rect) -> None:
        def walk(text: str) -> None:
            self._refused = text  # offered again, if this raises
            self.walk_text(text)
            self._refused = ""

        self._opening = False
        text_field(ui, body.move_to(height=ui.px(30)), _FIELD, self._offered, walk)
        hint = "00 north, 01 south, 10 east, 11 west. Enter has Bob walk it, outside the run."
        widgets.label(
            ui, hint, (body.left, body.top + ui.px(45)), 12, theme.MUTED, width=body.width
        )


def _title(report: Report | None) -> str:
    if report and report.wish.typed is not None:
        return "Your chromosome"
    if report and report.wish.row is not None:
        return f"Individual {report.wish.row + 1:,}"
    return "Best chromosome"


def _caption(report: Report, current: int | None) -> str:
    bob = report.snapshot.bob
    parts = [f"{len(bob.moves):,} genes"]
    if current is not None:
        parts = [f"Gene {current + 1:,} of {len(bob.moves):,}", MOVE_NAMES[bob.moves[current]]]
    if bob.bump_count:
        parts.append(f"{bob.bump_count:,} wall bump{'s' * (bob.bump_count > 1)} dimmed")
    return " · ".join(parts)
