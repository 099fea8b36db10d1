"""A dialog with every setting that a rival's algorithm uses. Load it only once numba is loaded."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from mazega import api
from mazega.catalog import OPERATORS
from mazega.draw import theme
from mazega.errors import InputError
from mazega.gui import layout, menus, widgets
from mazega.gui.actions import Action
from mazega.gui.compare.race import settings_of
from mazega.gui.compare.rivals import SHARED, Rival
from mazega.gui.dialogs import Dialog
from mazega.gui.field import text_field
from mazega.gui.typed import read_setting, setting_label
from mazega.gui.ui import Ui
from mazega.maze.problem import MazeProblem
from mazega.resolver import algorithms_for, amended, operators_for
from mazega.settings import SETTINGS
from mazega.study.design import text_of

_PITCH = 40


class RivalDialog(Dialog):
    width = 640

    def __init__(
        self, ui: Ui, title: str, problem: MazeProblem, rival: Rival, apply: Callable[[Rival], None]
    ) -> None:
        super().__init__(ui, title, "All rivals have the same seeds and the same budget.")
        self._problem, self._apply, self._algorithms = problem, apply, algorithms_for(problem)
        try:
            self._adopt(rival)
        except InputError:  # such as a setting that its algorithm does not use
            self._adopt({"algorithm": rival["algorithm"]})
        defaults = Action("Defaults", "", lambda: self._choose("algorithm", self._algorithm))
        self.show([Action("Race", "Enter", self._submit), defaults])

    @property
    def _algorithm(self) -> str:
        return str(self._rival["algorithm"])

    def _resolved(self, rival: Rival) -> dict[str, Any]:
        settings = api.plan(
            self._problem, settings_of(self._problem, rival), interactive=True
        ).settings
        return {key: value for key, value in settings.items() if key not in SHARED}

    def _adopt(self, rival: Rival) -> None:
        """Keep only what differs from the algorithm's own, since that is what names a rival."""
        self._settings, self.complaint = self._resolved(rival), ""
        own = self._resolved({"algorithm": rival["algorithm"]})
        self._rival = {k: v for k, v in rival.items() if k == "algorithm" or v != own.get(k)}
        self.body_height = _PITCH * math.ceil(len(self._settings) / 2)

    def _choose(self, key: str, typed: str) -> None:
        try:
            change = {key: read_setting(key, typed)}
            kept = amended(self._settings, change)
            rest = {name: value for name, value in self._rival.items() if name in kept}
            self._adopt(change if key == "algorithm" else rest | change)
        except InputError as error:
            self.complaint = str(error)

    def _submit(self) -> None:
        if self.complaint:  # the user is to see that what they typed was not taken
            return
        if self._problem.shortest and (obstacles := self._problem.obstacles(self._settings)):
            self.complaint = obstacles[0]
            return
        self.close()
        self._apply(self._rival)

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        columns, indent = layout.columns(body, 2, ui.px(24)), ui.px(122)
        down = math.ceil(len(self._settings) / 2)
        for index, (key, value) in enumerate(self._settings.items()):
            column, name = columns[index // down], setting_label(key)
            row = column.move_to(top=body.top + index % down * ui.px(_PITCH), height=ui.px(32))
            colour = theme.TEXT if key in self._rival else theme.MUTED
            widgets.label(ui, name, row.midleft, 13, colour, width=indent)
            box = row.move_to(left=row.left + indent, width=row.width - indent)
            choose, tip = partial(self._choose, key), f"{name}\n{SETTINGS[key].help}"
            if key == "algorithm" or key in OPERATORS:
                names = self._algorithms if key == "algorithm" else operators_for(key, "bits")
                menus.dropdown(ui, box, name, names, value, choose, tip)
            else:
                text = f"{value:.6g}" if isinstance(value, float) else text_of(value)
                text_field(ui, box, name, text, choose, tip)
