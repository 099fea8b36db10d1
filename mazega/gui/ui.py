"""The state that widgets share, and the routing of events to them.

A widget is a function that is called each frame. It draws itself and registers a `Region`, whose
callbacks receive the events that arrive before the next frame.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pygame

from mazega.errors import InputError
from mazega.gui.actions import Action, Callback, find_action, key_name
from mazega.gui.jobs import Jobs

Point = tuple[int, int]


@dataclass
class Region:
    """A part of the window that reacts. With `key` it takes the focus; with `text`, every key."""

    name: str
    rect: pygame.Rect
    press: Callable[[Point, int], object] | None = None
    drag: Callable[[Point, Point], object] | None = None
    release: Callable[[Point], object] | None = None
    wheel: Callable[[Point, float], object] | None = None
    key: Callable[[str], object] | None = None
    text: Callable[[str], object] | None = None
    enter: Callback | None = None
    leave: Callback | None = None
    tip: str = ""
    cursor: int | None = None


class Overlay:
    """A dialog or a menu. The topmost one has the mouse and the keys to itself."""

    actions: Sequence[Action] = ()
    opener = ""
    """The control that had the focus before, and gets it back."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError


@dataclass
class Toast:
    text: str
    born: float


class Ui:
    """The surface to draw on, the regions of the last frame, the focus and the overlays."""

    def __init__(self, surface: pygame.Surface, complain: Callable[[Ui, str], None]) -> None:
        self.surface = surface
        self.scale = 1.0
        self.now = 0.0
        self.mouse: Point = (-1, -1)
        self.regions: dict[str, Region] = {}
        self.overlays: list[Overlay] = []
        self.toasts: list[Toast] = []
        self.labels: list[str] = []  # the words of this frame
        self.focus: Region | None = None
        self.held: Region | None = None
        self.hot: Region | None = None
        self.hot_since = 0.0
        self.clicks = 0  # 2 in a double click
        self.editing: Any = None  # the focused text field's own state
        self.covered = False  # what is being drawn lies under an overlay
        self.stale = True  # events must wait for the regions of the next frame
        self.jobs = Jobs()
        self._complain = complain
        self._keys_down: set[int] = set()
        self._last_press = (-1.0, self.mouse, 0)
        self._key_was_used = False
        self._next_focus = ""

    def px(self, length: float) -> int:
        """Turn a length in a 1280 × 800 window into pixels in this one."""
        return round(length * self.scale)

    def region(self, name: str, rect: pygame.Rect, **reactions: Any) -> None:
        """Register a `Region` for this frame. Later ones lie on top."""
        if not self.covered:
            self.regions[name] = Region(name, rect.clip(self.surface.get_clip()), **reactions)

    def tip(self, rect: pygame.Rect, text: str) -> None:
        self.region(f"tip at {rect.topleft}", rect, tip=text)

    def hovered(self, name: str) -> bool:
        return self._is(self.hot, name)

    def pressed(self, name: str) -> bool:
        return self._is(self.held, name)

    def focused(self, name: str) -> bool:
        return self._is(self.focus, name)

    def _is(self, region: Region | None, name: str) -> bool:
        return not self.covered and region is not None and region.name == name

    def toast(self, text: str) -> None:
        """Say something for a few seconds, without getting in the way."""
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others[-2:], Toast(text, self.now)]

    def copy(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def clipboard(self) -> str:
        try:
            return pygame.scrap.get_text()
        except pygame.error, UnicodeError:  # it holds something other than text
            return ""

    def open(self, overlay: Overlay) -> None:
        overlay.opener = self.focus.name if self.focus and not self.focus.text else ""
        self.reset()
        self.overlays.append(overlay)

    def close(self, overlay: Overlay) -> None:
        if self.overlays[-1:] == [overlay]:
            self.reset()
            self.focus_on(overlay.opener)
        if overlay in self.overlays:
            self.overlays.remove(overlay)

    def reset(self) -> None:
        """End any drag and any typing, because other controls are about to be shown."""
        self._let_go()
        self.set_focus(None)
        self.regions, self.hot = {}, None
        self.focus_on("")

    def focus_on(self, name: str) -> None:
        """Give the focus to the control of this name in the next frame."""
        self._next_focus, self.stale = name, True

    def set_focus(self, region: Region | None) -> None:
        old, self.focus = self.focus, region
        if old and region and old.name == region.name:
            return
        if old and old.leave:
            with self.reporting():
                old.leave()
        if region and region.enter and self.focus is region:
            region.enter()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show the user any `InputError` from this block."""
        try:
            yield
        except InputError as error:
            self._complain(self, str(error))

    def begin_frame(self) -> None:
        self.regions, self.labels, self.stale = {}, [], False

    def end_frame(self) -> None:
        """Carry the focus and the drag over to this frame's regions."""
        name, self._next_focus = self._next_focus or (self.focus and self.focus.name), ""
        self.set_focus(self.regions.get(name or ""))
        if self.held:
            self.held = self.regions.get(self.held.name, self.held)
        self._point(self.mouse)

    def handle(self, event: pygame.Event, shortcuts: Sequence[Action]) -> None:
        """Pass a mouse or key event to the control that it is for, or else to a shortcut."""
        if event.type == pygame.MOUSEMOTION:
            self._point(event.pos)
            if self.held and self.held.drag:
                self.held.drag(event.pos, event.rel)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._last_press[2]:
            self._point(event.pos)
            self._let_go(event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            under = self._under(lambda region: region.wheel)
            if under and under.wheel:
                under.wheel(self.mouse, getattr(event, "precise_y", event.y))
        elif event.type == pygame.KEYDOWN:
            again = event.key in self._keys_down
            self._keys_down.add(event.key)
            self._key(key_name(event), again, shortcuts)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
        elif event.type == pygame.TEXTINPUT:
            # The letter of a shortcut that focused a field must not land in that field.
            if self.focus and self.focus.text and not self._key_was_used:
                self.focus.text(event.text)
            self._key_was_used = False
        elif event.type == pygame.WINDOWLEAVE and not self.held:
            self._point((-1, -1))

    def _under(self, wanted: Callable[[Region], object]) -> Region | None:
        regions = reversed(self.regions.values())
        return next((r for r in regions if r.rect.collidepoint(self.mouse) and wanted(r)), None)

    def _point(self, position: Point) -> None:
        self.mouse = position
        old, self.hot = self.hot, self.held or self._under(lambda region: True)
        if not (old and self.hot and old.name == self.hot.name):
            self.hot_since = self.now

    def _press(self, position: Point, button: int) -> None:
        if self.held:
            return
        self._point(position)
        when, where, _ = self._last_press
        near = pygame.Vector2(position).distance_to(where) < self.px(5)
        self.clicks = self.clicks + 1 if near and self.now - when < 0.4 else 1
        self._last_press = (self.now, position, button)
        self.hot_since = float("inf")  # a click dismisses the tooltip
        target = self._under(lambda region: region.press or region.drag or region.release)
        # A clicked button takes no focus, so that Space and the arrows stay shortcuts.
        self.set_focus(target if target and target.text else None)
        if target and not self.stale and (target.press or button == pygame.BUTTON_LEFT):
            self.held = target
            if target.press:
                target.press(position, button)

    def _let_go(self, position: Point | None = None) -> None:
        held, self.held = self.held, None
        # A drag that is cut short ends where it is, and a click that is cut short does nothing.
        if held and held.release and (position or held.drag):
            held.release(position or self.mouse)

    def _key(self, key: str, again: bool, shortcuts: Sequence[Action]) -> None:
        self._key_was_used = False
        focus = self.focus
        if key in ("Tab", "Shift+Tab"):
            self._move_focus(1 if key == "Tab" else -1)
            return
        if focus and focus.key and focus.key(key):
            self._key_was_used = not focus.text
            return
        if self.overlays:
            shortcuts = self.overlays[-1].actions
        elif focus and (focus.text or key == "Esc"):
            if key == "Esc":
                self.set_focus(None)
            return
        if (action := find_action(shortcuts, key)) and (action.repeat or not again):
            self._key_was_used = True
            if not action.repeat:
                self._let_go()
            action.run()

    def _move_focus(self, step: int) -> None:
        stops = [region for region in self.regions.values() if region.key and region.rect]
        names = [region.name for region in stops]
        if self.focus and self.focus.name in names:
            self.set_focus(stops[(names.index(self.focus.name) + step) % len(stops)])
        elif stops:
            self.set_focus(stops[min(step, 0)])
