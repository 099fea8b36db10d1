"""The resizable window and its loop of frames."""

import atexit
import math
import os
import sys
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import pygame

from mazega.draw import icons, theme
from mazega.errors import InputError
from mazega.gui import dialogs, memory
from mazega.gui.actions import Action, Callback
from mazega.gui.hints import draw_hints
from mazega.gui.ui import Ui

USUAL_SIZE = (1280, 800)
SMALLEST_SIZE = (1024, 640)
_FRAME = 1 / 60
_LONGEST_REST_MS = 250
_TIDYING_SECONDS = 5.0


class Screen:
    """What a window shows."""

    actions: Sequence[Action] = ()

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let time pass. Return whether anything moves; if not, the window rests."""
        return False

    def drop(self, path: Path) -> None:
        """A file was dropped on the window."""

    def request_close(self, close: Callback) -> None:
        """The user wants to quit. Call `close` once nothing would be lost."""
        close()

    def close(self) -> None:
        """The window is closing, perhaps after an error or Ctrl-C."""


def scale_for(size: tuple[int, int]) -> float:
    """Return the magnification for a window. It moves in steps, so that cached text lasts."""
    usual, smallest = (min(size[0] / w, size[1] / h) for w, h in (USUAL_SIZE, SMALLEST_SIZE))
    return max(0.3, math.floor(20 * max(usual, min(1, smallest)) + 1e-6) / 20)


class Window:
    """Opens a window. `run` shows a screen in it; a test sets `screen` and calls `frame`."""

    def __init__(self, title: str) -> None:
        memory.share_one_heap()
        _start_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        grow = max(1, int(3 * scale_for(desktop)) / 4)
        width, height = (
            max(least, min(round(usual * grow), room))
            for usual, least, room in zip(USUAL_SIZE, SMALLEST_SIZE, desktop, strict=True)
        )
        self.native = pygame.Window(title, (width, height), resizable=True)
        self.native.minimum_size = SMALLEST_SIZE
        self.native.set_icon(icons.bob(64))
        pygame.key.set_repeat(350, 35)
        self.ui = Ui(self.native.get_surface(), _complain)
        self.screen = Screen()
        self.open = True
        self.actions = [
            Action("Full screen", "F11", self._toggle_full_screen),
            Action("Quit", "Ctrl+Q", self._quit),
        ]
        self.events: deque[pygame.Event] = deque()
        self._full_screen = False
        self._next_tidying = _TIDYING_SECONDS
        self._cursor: int | None = None

    def run(self, screen: Screen) -> None:
        """Show the screen until the user quits."""
        self.screen = screen
        # A thread that runs Python, as numba does while compiling, must yield to frames often.
        sys.setswitchinterval(0.0005)
        try:
            last = time.perf_counter()
            while self.open:
                now = time.perf_counter()
                moving = self.frame(now - last)
                last = now
                time.sleep(max(0, now + _FRAME - time.perf_counter()))
                if self.open and not moving:
                    self.events.append(pygame.event.wait(_LONGEST_REST_MS))
        finally:
            self.close()

    def set_title(self, title: str) -> None:
        title = "".join(filter(str.isprintable, title[:200]))
        if title != self.native.title:
            self.native.title = title

    def close(self) -> None:
        try:
            self.screen.close()
        finally:
            self.native.destroy()
            pygame.display.quit()

    def frame(self, seconds: float) -> bool:
        """Take the events, let `seconds` pass and draw. Return whether another frame is due."""
        ui = self.ui
        ui.now += seconds
        self.events.extend(pygame.event.get())
        while self.events and not ui.stale:
            with ui.reporting():
                self._handle(self.events.popleft())
        for finish in ui.jobs.finished():
            with ui.reporting():
                finish()
        moving = False
        with ui.reporting():
            moving = self.screen.update(min(seconds, _LONGEST_REST_MS / 1000))
        self._draw()
        ui.jobs.start()
        moving = moving or ui.stale or bool(self.events)
        if not (moving or ui.held) and ui.now > self._next_tidying:  # when no one sees a slow frame
            memory.give_back()
            self._next_tidying = ui.now + _TIDYING_SECONDS
        return moving

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.DROPFILE:
            self._dismiss_all()
            self.screen.drop(Path(event.file))
        else:
            self.ui.handle(event, [*self.actions, *self.screen.actions])

    def _draw(self) -> None:
        ui = self.ui
        ui.surface = self.native.get_surface()
        ui.scale = scale_for(ui.surface.get_size())
        ui.surface.fill(theme.BACKGROUND)
        ui.begin_frame()
        overlays = list(ui.overlays)
        ui.covered = bool(overlays)
        self.screen.draw(ui, ui.surface.get_rect())
        for overlay in overlays:
            ui.covered = overlay is not overlays[-1]
            overlay.draw(ui)
        ui.end_frame()
        draw_hints(ui)
        self._show_cursor(ui.hot.cursor if ui.hot else None)
        self.native.flip()

    def _show_cursor(self, cursor: int | None) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            try:
                pygame.mouse.set_cursor(cursor or pygame.SYSTEM_CURSOR_ARROW)
            except pygame.error:  # not every video driver has the system's cursors
                return

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def _dismiss_all(self) -> None:
        """Closing a dialog is always its Cancel, which loses nothing."""
        self.ui.reset()
        self.ui.overlays.clear()

    def _quit(self) -> None:
        self._dismiss_all()
        self.screen.request_close(lambda: setattr(self, "open", False))


@atexit.register
def _let_compiler_finish() -> None:
    """Wait for the kernel that a thread is compiling: LLVM aborts if it is torn down at work."""
    if lock := getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None):
        lock.acquire()


def _complain(ui: Ui, text: str) -> None:
    dialogs.message(ui, "That did not work", text)


def _start_display() -> None:
    """Start SDL's video, and refuse the unseen drivers that it falls back on with no display."""
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "mazega")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not os.getenv("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # a search for Wayland prints errors
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = "none"
    if driver in ("none", "offscreen", "dummy", "evdev") and driver != os.getenv("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise InputError(
            "There is no display to open a window on. `mazega solve bob` runs without one."
        )
    if driver == "x11":  # plain shared memory shows a surface sooner than loading OpenGL does
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
