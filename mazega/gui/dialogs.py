"""Modal dialogs: a message, a choice, a form, and a wait for slow work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from mazega.draw import shapes, theme
from mazega.errors import InputError
from mazega.gui import menus, widgets
from mazega.gui.actions import Action, Callback
from mazega.gui.field import text_field
from mazega.gui.jobs import wake
from mazega.gui.ui import Overlay, Ui

_LONGEST_TEXT = 900


class Dialog(Overlay):
    """A card in the middle of a dimmed window: a title, a text, a body and a row of buttons.

    The first button is the primary one. `width` and `body_height` follow `ui.scale`.
    """

    width = 460
    body_height = 0

    def __init__(self, ui: Ui, title: str, text: str = "") -> None:
        self.ui, self.title = ui, title
        self.text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        self.buttons: list[Action] = []
        self.keys: list[Action] = []
        self.complaint = ""

    def show(self, buttons: Sequence[Action], dismiss: str = "Cancel") -> None:
        """Open the dialog with these buttons, and a last one that only closes it."""
        self.buttons = [*buttons, Action(dismiss, "Esc Enter", self.close)]
        self.actions = [*self.keys, *self.buttons]
        self.ui.open(self)

    def close(self) -> None:
        self.ui.close(self)

    def closing(self, then: Callback) -> Callback:
        def run() -> None:
            self.close()
            then()

        return run

    def draw(self, ui: Ui) -> None:
        screen, pad = ui.surface.get_rect(), ui.px(24)
        ui.surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
        widths = [widgets.button_width(ui, action.label) for action in self.buttons]
        width = max(ui.px(self.width), sum(widths) + ui.px(8) * len(widths) + 2 * pad)
        width = min(width, screen.width - ui.px(32))
        said, complained = (
            widgets.paragraph_height(ui, words, width - 2 * pad) + ui.px(12) if words else 0
            for words in (self.text, self.complaint)
        )
        height = ui.px(122) + self.measure_body(ui, width - 2 * pad) + said + complained
        box = pygame.Rect(0, 0, width, min(height, screen.height - ui.px(32)))
        box.center = screen.center
        widgets.floating(ui, box, radius=14)
        body = pygame.Rect(box.left + pad, box.top + ui.px(58), width - 2 * pad, 0)
        widgets.label(ui, self.title, (body.left, box.top + ui.px(34)), 17, bold=True, width=body.w)
        widgets.paragraph(ui, self.text, body)
        body.top += said
        body.height = box.bottom - ui.px(64) - complained - body.top
        self.draw_body(ui, body)
        below = body.move(0, body.height + ui.px(4))
        widgets.paragraph(ui, self.complaint, below, colour=theme.ERROR)
        right = body.right
        for index, (action, wide) in enumerate(zip(self.buttons, widths, strict=True)):
            place = pygame.Rect(right - wide, box.bottom - ui.px(54), wide, ui.px(34))
            widgets.button(ui, place, action, style="control" if index else "primary")
            right = place.left - ui.px(8)

    def measure_body(self, ui: Ui, width: int) -> int:
        """Return the pixels of height that the body would like. A small window gives fewer."""
        return ui.px(self.body_height)

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        """Draw what stands between the text and the buttons."""


def message(ui: Ui, title: str, text: str) -> None:
    if not any(isinstance(shown, Dialog) and shown.text == text for shown in ui.overlays):
        Dialog(ui, title, text).show([], "OK")


def choice(
    ui: Ui, title: str, text: str, options: Mapping[str, Callback], dismiss: str = "Cancel"
) -> None:
    """Ask a question. Enter picks the first option."""
    dialog = Dialog(ui, title, text)
    buttons = [
        Action(name, "" if index else "Enter", dialog.closing(run))
        for index, (name, run) in enumerate(options.items())
    ]
    dialog.show(buttons, dismiss)


@dataclass(frozen=True)
class Entry:
    """One row of a form: a text field, or a dropdown if it has options."""

    label: str
    value: str
    options: Sequence[str] = ()
    tip: str = ""


class _Form(Dialog):
    def __init__(self, ui: Ui, title: str, text: str, entries: Sequence[Entry]) -> None:
        super().__init__(ui, title, text)
        self.entries, self.body_height = entries, 40 * len(entries)
        self.values = {entry.label: entry.value for entry in entries}

    def submit(self, accept: Callable[[dict[str, str]], object]) -> None:
        try:
            accept(dict(self.values))
        except InputError as error:
            self.complaint = str(error)[:_LONGEST_TEXT]
        else:
            self.close()

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        indent = ui.px(130)
        for index, entry in enumerate(self.entries):
            name, value = entry.label, self.values[entry.label]
            top = body.top + index * ui.px(40)
            box = pygame.Rect(body.left + indent, top, body.width - indent, ui.px(32))
            widgets.label(ui, name, (body.left, box.centery), 13, theme.MUTED, width=indent)
            store = partial(self.values.__setitem__, name)
            if entry.options:
                menus.dropdown(ui, box, name, entry.options, value, store, entry.tip)
            else:
                text_field(ui, box, name, value, store, entry.tip, live=True)


def form(
    ui: Ui,
    title: str,
    entries: Sequence[Entry],
    submit: Callable[[dict[str, str]], object],
    verb: str = "OK",
    text: str = "",
) -> None:
    """Ask for values. An `InputError` from `submit` is shown in the form, which stays open."""
    dialog = _Form(ui, title, text, entries)
    dialog.show([Action(verb, "Enter", partial(dialog.submit, submit))])
    ui.focus_on(next((entry.label for entry in entries if not entry.options), ""))


class _Wait(Dialog):
    width, body_height = 380, 12

    def __init__(self, ui: Ui, title: str) -> None:
        super().__init__(ui, title)
        self._since = ui.now

    def draw(self, ui: Ui) -> None:
        wake()
        if ui.now - self._since > 0.25:  # quick work shows nothing
            super().draw(ui)

    def draw_body(self, ui: Ui, body: pygame.Rect) -> None:
        track = pygame.Rect(body.left, body.top, body.width, ui.px(4))
        shapes.rounded(ui.surface, theme.LINE, track, track.height)
        runner = track.move_to(width=track.width // 4)
        runner.left += round(abs(ui.now % 2 - 1) * (track.width - runner.width))
        shapes.rounded(ui.surface, theme.BOB, runner, track.height)


def wait[T](
    ui: Ui,
    title: str,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[InputError], object] | None = None,
) -> None:
    """Do `work` in a thread and hold back other input meanwhile. Closing drops the result."""
    dialog = _Wait(ui, title)

    def attempt() -> T | InputError:
        try:
            return work()
        except InputError as error:
            return error

    def finish(result: T | InputError) -> None:
        wanted = dialog in ui.overlays
        dialog.close()
        if not isinstance(result, InputError):
            if wanted:
                done(result)
        elif failed is None:
            raise result
        else:
            failed(result)

    dialog.show([], "Stop waiting")
    dialog.actions = [Action("Stop waiting", "Esc", dialog.close)]
    ui.jobs.add(attempt, finish)
