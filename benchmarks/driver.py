"""Works a window by posted events, frame by frame. For tests and benchmarks."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from mazega.gui.ui import Point
from mazega.gui.window import Window

Target = str | tuple[float, float]
"""A control's name, or a position."""

_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
_SDL_NAMES = {"Enter": "return", "Esc": "escape"}


class Driver:
    """Each gesture posts the events that a person's would, then runs a frame."""

    def __init__(self, window: Window) -> None:
        self.window, self.ui = window, window.ui
        self.app: Any = window.screen
        self._at: Point = (0, 0)
        self.frame()

    def frame(self, count: int = 1, seconds: float = 1 / 60) -> None:
        """Run frames that each last `seconds` on the window's clock."""
        for _ in range(count):
            self.window.frame(seconds)
            while self.window.open and (self.window.events or self.ui.stale):
                self.window.frame(0)

    def until(self, condition: Callable[[], object], timeout: float = 60) -> None:
        """Run frames until the condition holds."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The window still shows: {self.texts()}")
            time.sleep(0.02 if self.ui.jobs.pending else 0.002)
            self.frame()

    def settle(self, timeout: float = 60) -> None:
        """Run frames until no background work is left."""
        self.frame()
        self.until(lambda: not self.ui.jobs.pending, timeout)

    def texts(self) -> list[str]:
        return list(self.ui.labels)

    def shows(self, words: str) -> bool:
        return any(words in text for text in self.ui.labels)

    def post(self, kind: int, **details: object) -> None:
        pygame.event.post(pygame.Event(kind, details))

    def move(self, target: Target) -> None:
        x, y = self.ui.regions[target].rect.center if isinstance(target, str) else target
        old, self._at = self._at, (round(x), round(y))
        moved = (self._at[0] - old[0], self._at[1] - old[1])
        self.post(pygame.MOUSEMOTION, pos=self._at, rel=moved)

    def press(self, target: Target, button: int = 1) -> None:
        self.move(target)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._at, button=button)

    def release(self, button: int = 1) -> None:
        self.post(pygame.MOUSEBUTTONUP, pos=self._at, button=button)
        self.frame()

    def click(self, target: Target, button: int = 1, double: bool = False) -> None:
        self.ui.now += 0.5  # or it would make a double click with the one before
        for _ in range(1 + double):
            self.press(self._at if _ else target, button)
            self.release(button)

    def drag(self, start: Target, *through: Target, button: int = 1) -> None:
        self.ui.now += 0.5
        self.press(start, button)
        for target in through:
            self.move(target)
            self.frame()
        self.release(button)

    def wheel(self, target: Target, amount: float) -> None:
        self.move(target)
        self.post(pygame.MOUSEWHEEL, y=round(amount), precise_y=amount)
        self.frame()

    def key(self, *keys: str) -> None:
        """Press keys that are named as in an `Action`."""
        for key in keys:
            *held, base = key.split("+") if key != "+" else [key]
            letter = " " if base == "Space" else base if len(base) == 1 else ""
            typed = letter if "Shift" in held else letter.lower()
            code = pygame.key.key_code(_SDL_NAMES.get(base, base.lower()))
            self._tap(code, sum(_MODIFIERS[name] for name in held), "" if "Ctrl" in held else typed)
            self.frame()

    def type(self, text: str) -> None:
        for letter in text:
            self._tap(ord(letter.lower()[0]), pygame.KMOD_LSHIFT * letter.isupper(), letter)
        self.frame()

    def _tap(self, code: int, modifiers: int, typed: str) -> None:
        self.post(pygame.KEYDOWN, key=code, mod=modifiers, unicode=typed)
        if typed:
            self.post(pygame.TEXTINPUT, text=typed)
        self.post(pygame.KEYUP, key=code, mod=modifiers)

    def paste(self, text: str) -> None:
        self.ui.copy(text)
        self.key("Ctrl+V")

    def drop(self, path: Path | str) -> None:
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()

    def resize(self, width: int, height: int) -> None:
        self.window.native.size = (width, height)
        self.frame(2)
