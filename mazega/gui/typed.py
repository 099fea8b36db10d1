"""Reading what was typed into a field. A refusal names the field as the window does."""

from typing import Any

from mazega.errors import InputError
from mazega.settings import check_setting, option
from mazega.values import Number


def read_whole(name: str, text: str, low: int, high: int) -> int:
    """Read a whole number that was typed into the field of this name."""
    kind = Number(low, high, whole=True)
    try:
        return int(kind.read(text))
    except ValueError, OverflowError:
        raise InputError(f"{name} must be {kind.wanted}, not “{text[:40]}”.") from None


def setting_label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def read_setting(key: str, typed: object) -> Any:
    """Check a setting. A refusal names it by its label, not by its option."""
    try:
        return check_setting(key, typed)
    except InputError as error:
        raise InputError(str(error).replace(option(key), setting_label(key))) from None
