"""The card of settings: those that the algorithm uses, by slider, list or typing."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pygame

from mazega.catalog import ALGORITHMS
from mazega.draw import shapes, theme
from mazega.gui import menus, widgets
from mazega.gui.actions import Action
from mazega.gui.field import text_field
from mazega.gui.scroll import Scroll
from mazega.gui.typed import read_setting, setting_label
from mazega.gui.ui import Ui
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session
from mazega.settings import SETTINGS, draw_seed
from mazega.values import Number

TEXTBOOK = {"algorithm": "classic", "bits": 70}
"""The rest of the textbook's values are that algorithm's own."""

_FIRST = ("algorithm", "seed", "population", "bits", "crossover_rate", "mutation_rate")
_HIDDEN = ("initial", "goal", "keep_going")
_BUDGETS = ("generations", "evaluations", "stall")
_FOLDED_NAMES = {
    "crossover_rate": "Crossover",
    "mutation_rate": "Mutation",
    "individual_rate": "Mutation",
}


class _Scale(NamedTuple):
    """The useful part of a setting's range, as a slider covers it. Typing reaches the rest."""

    low: float
    high: float
    logarithmic: bool = False
    step: int = 0
    zero: bool = False  # the left end stands for 0

    def share(self, value: float) -> float:
        if self.logarithmic:
            return math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        if self.zero and share == 0:
            return 0
        if self.logarithmic:
            value = float(f"{self.low * (self.high / self.low) ** share:.2g}")
        else:
            value = round(self.low + share * (self.high - self.low), 2)
        return self.step * round(value / self.step) if self.step else value


_SCALES = {
    "population": _Scale(10, 10_000, True, 1),
    "bits": _Scale(10, 10_000, True, 2),
    "mutation_rate": _Scale(0.0001, 0.5, True, zero=True),
    "pressure": _Scale(1, 2),
    "fitness_offset": _Scale(0, 1),
    "best_share": _Scale(0.01, 1),
    **dict.fromkeys(_BUDGETS, _Scale(1, 100_000, True, 1)),
}


class SettingsCard:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._session, self._scroll = session, Scroll()
        self.unfolded = False
        self._drafts: dict[str, float] = {}  # sliders that are being dragged
        self._restarts = {
            "restart": Action("Restart", "R", self._restart, "The same seed gives the same run."),
            "dice": Action("Restart with a new seed", "N", lambda: session.restart(draw_seed())),
        }
        self._unfold = Action("All settings", "S", self._flip, "Operators, elitism and more.")
        self._reset = Action(
            "Textbook values",
            "D",
            partial(self._restart, TEXTBOOK),
            "Classic: 140 individuals, 70 bits, crossover 0.7, mutation 0.001.",
        )
        seed = Action("Type a seed", "E", partial(ui.focus_on, "Seed"))
        self.actions = [*self._restarts.values(), seed, self._unfold, self._reset]

    def height(self, ui: Ui, pitch: int) -> int:
        """Return the height that the card wants, when its rows are `pitch` pixels apart."""
        report = self._session.report
        return ui.px(48) + pitch * (len(self._rows(report)) if report else len(_FIRST))

    def draw(self, ui: Ui, rect: pygame.Rect, pitch: int) -> None:
        inner, report = widgets.card(ui, rect, "Settings"), self._session.report
        box = pygame.Rect(0, 0, ui.px(58), ui.px(24))
        box.midright = (inner.right + ui.px(6), rect.top + ui.px(22))
        widgets.button(ui, box, self._unfold, "Fewer" if self.unfolded else "More", style="ghost")
        box = box.move_to(left=box.left - ui.px(80), width=ui.px(78))
        widgets.button(ui, box, self._reset, "Textbook", style="ghost")
        frame = inner.inflate(ui.px(8), 0).move_to(height=inner.height + ui.px(4))
        keys = self._rows(report) if report else list(_FIRST)
        top = self._scroll.draw(ui, frame, pitch * len(keys))
        with shapes.clipped(ui.surface, frame):
            for index, key in enumerate(keys):
                row = inner.move_to(top=top + index * pitch + 1, height=pitch - ui.px(4))
                self._draw_row(ui, row, key, report)

    def _rows(self, report: Report) -> list[str]:
        used = [key for key in report.settings if key not in _HIDDEN]
        used = [key for key in used if key not in _BUDGETS or report.given.get(key) is not None]
        if self.unfolded:
            return ["algorithm", "seed", *used[1:]]
        first = [key for key in _FIRST if key in used or key == "seed"]
        numbers = [key for key in used if key not in first and key not in report.choices]
        return [*first, *numbers][: len(_FIRST)]

    def _draw_row(self, ui: Ui, row: pygame.Rect, key: str, report: Report | None) -> None:
        name = setting_label(key)
        indent = ui.px(106 if self.unfolded else 84)
        shown = name if self.unfolded else _FOLDED_NAMES.get(key, name.removesuffix(" rate"))
        widgets.label(ui, shown, row.midleft, 13, theme.MUTED, width=indent - ui.px(4))
        room = row.move_to(left=row.left + indent, width=row.width - indent)
        if report is None:
            shapes.rounded(ui.surface, theme.CONTROL, room, ui.px(8), alpha=110)
            return
        when = (
            "It takes effect from the next generation."
            if SETTINGS[key].live
            else "A change restarts."
        )
        about = SETTINGS[key].help
        if key == "algorithm":
            about = f"{report.settings[key]}: {ALGORITHMS[report.settings[key]].about}."
        tip = f"{name}\n{about} {when}"
        ui.tip(row.move_to(width=indent), tip)
        if key == "seed":
            self._draw_seed(ui, room, report.seed, tip)
        elif key in report.choices:
            choose = partial(self._choose, key)
            menus.dropdown(ui, room, name, report.choices[key], report.settings[key], choose, tip)
        else:
            self._draw_number(ui, room, key, name, report.settings[key], tip)

    def _draw_seed(self, ui: Ui, room: pygame.Rect, seed: int, tip: str) -> None:
        button = room.move_to(left=room.right - ui.px(30), width=ui.px(30))
        field = room.move_to(width=room.width - ui.px(72))
        text_field(ui, field, "Seed", str(seed), self._type_seed, tip)
        for index, (icon, action) in enumerate(self._restarts.items()):
            widgets.icon_button(ui, button.move((index - 1) * ui.px(34), 0), action, icon)

    def _draw_number(
        self, ui: Ui, room: pygame.Rect, key: str, name: str, value: float, tip: str
    ) -> None:
        scale, steady, value = _scale(key), value, self._drafts.get(key, value)
        wide = ui.px(min(max(64, 24 + 8 * len(_written(steady))), 96))
        field = room.move_to(left=room.right - wide, width=wide)
        track = room.move_to(left=room.left + ui.px(4), width=room.width - wide - ui.px(20))

        def drag(share: float) -> None:
            self._drafts[key] = scale.value(share)

        def drop() -> None:
            if key in self._drafts:
                self._choose(key, self._drafts.pop(key))

        share = scale.share(value)
        widgets.slider(ui, track, f"{name} slider", share, drag, tip, step=0.05, done=drop)
        text_field(ui, field, name, _written(value), partial(self._choose, key), tip, align="right")

    def _choose(self, key: str, typed: Any) -> None:
        value, report = read_setting(key, typed), self._session.report
        if report and (self._session.changing or value != report.settings.get(key)):
            self._session.choose({key: value})

    def _type_seed(self, typed: str) -> None:
        self._session.restart(read_setting("seed", typed))

    def _restart(self, settings: dict[str, Any] | None = None) -> None:
        if self._session.report:
            self._session.restart(self._session.report.seed, settings)

    def _flip(self) -> None:
        self.unfolded = not self.unfolded


def _written(value: float) -> str:
    return np.format_float_positional(value, 3 if value < 1 else 15, fractional=False, trim="-")


def _scale(key: str) -> _Scale:
    kind = SETTINGS[key].kind
    if key in _SCALES or not isinstance(kind, Number):
        return _SCALES.get(key, _Scale(0, 1))
    return _Scale(max(kind.low, 0), min(kind.high, 20), step=int(kind.whole))
