"""What a user can do. Shortcuts, buttons, tooltips and Help all come from tables of these."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import pygame

Callback = Callable[[], object]

_KEY_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}


@dataclass(frozen=True)
class Action:
    """One thing to do. `keys` holds names such as "Ctrl+Shift+S", separated by spaces."""

    label: str
    keys: str
    run: Callback
    about: str = ""
    enabled: Callable[[], bool] = lambda: True
    repeat: bool = False

    @property
    def key(self) -> str:
        """The first key, as this machine's keyboard labels it."""
        first = self.keys.partition(" ")[0]
        return first.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else first

    @property
    def tip(self) -> str:
        heading = f"{self.label}  ({self.key})" if self.keys else self.label
        return f"{heading}\n{self.about}" if self.about else heading


def find_action(actions: Iterable[Action], key: str) -> Action | None:
    """Return the first action that has this key and can be done now."""
    return next((item for item in actions if key in item.keys.split() and item.enabled()), None)


def stepped[T](choices: Sequence[T], chosen: T, steps: int) -> T:
    """Return the choice so many steps on, stopping at either end."""
    return choices[min(max(choices.index(chosen) + steps, 0), len(choices) - 1)]


def key_name(event: pygame.Event) -> str:
    """Name a key press as actions do. Command counts as Ctrl, and a symbol hides its Shift."""
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    typed = str(getattr(event, "unicode", ""))
    if not control and typed.strip() and typed.isprintable() and not typed.isalpha():
        return typed
    name = _KEY_NAMES.get(event.key) or pygame.key.name(event.key).title()
    place = getattr(event, "scancode", 0)
    if not (name and name.isascii()) and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        name = chr(ord("A") + place - pygame.KSCAN_A)  # a Greek or Cyrillic keyboard, say
    held = {
        "Ctrl+": control,
        "Alt+": event.mod & pygame.KMOD_ALT,
        "Shift+": event.mod & pygame.KMOD_SHIFT,
    }
    return "".join(prefix for prefix, down in held.items() if down) + name
