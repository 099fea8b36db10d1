"""Studies as TOML files. Paths in one start from its own folder."""

import json
import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazega.errors import InputError, did_you_mean
from mazega.files import decode_text, read_bytes
from mazega.settings import SETTINGS
from mazega.study.design import DEFAULT_RUNS, Study
from mazega.study.running.cases import PATH_SETTINGS, split_target

FORMAT = 1
MAX_BYTES = 20_000_000
_TABLES = ("settings", "vary", "made_with")
_KEYS = ("format", "targets", "runs", "seed", *_TABLES)


def read_study(path: Path) -> Study:
    text = decode_text(read_bytes(path, MAX_BYTES), path)
    try:
        study = _parse(tomllib.loads(text)).checked()
    except (ValueError, InputError) as error:  # TOML's own errors name the line
        raise InputError(f"{path}: {str(error).rstrip('.')}.") from None
    except RecursionError:
        raise InputError(f"{path}: its lists are nested too deeply.") from None
    folder = os.path.realpath(path.parent)
    return _with_paths(study, lambda inner: os.path.relpath(Path(folder, inner)))


def _parse(content: dict[str, Any]) -> Study:
    if content.get("format", FORMAT) != FORMAT:
        raise InputError(f"It has format {content['format']!r}, which needs a newer mazega.")
    for key in content:
        if key.replace("-", "_") in SETTINGS and key not in _KEYS:
            raise InputError(f"{key} is a setting. Put it under [settings] or [vary].")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS, f"The keys are {', '.join(_KEYS)}.")
            raise InputError(f"There is no key {key!r}. {hint}")
        if key in _TABLES and not isinstance(content[key], dict):
            raise InputError(f"{key} must be a table, begun by the line [{key}].")
    targets = content.get("targets")
    targets = [targets] if isinstance(targets, str) else targets
    if not (isinstance(targets, list) and targets and all(t and type(t) is str for t in targets)):
        raise InputError('It needs a list of targets at its top, as in targets = ["bob"].')
    settings, vary = content.get("settings", {}), content.get("vary", {})
    return Study(targets, settings, vary, content.get("runs", DEFAULT_RUNS), content.get("seed"))


def seen_from(study: Study, folder: Path) -> Study:
    """Return the study with its paths as a file in this folder would state them."""

    def move(outer: Path) -> str:
        place = Path(os.path.realpath(outer.parent), outer.name)
        try:
            return Path(os.path.relpath(place, os.path.realpath(folder))).as_posix()
        except ValueError:  # on another drive
            return str(place)

    return _with_paths(study, move)


def _with_paths(study: Study, move: Callable[[Path], str]) -> Study:
    """Pass every relative path of a study through `move`."""

    def moved(name: str, value: Any) -> Any:
        if name not in PATH_SETTINGS or Path(value).is_absolute():
            return value
        return move(Path(value))

    def target(text: str) -> str:
        file, tail = split_target(text)
        if file is None or file.is_absolute():
            return text
        path = move(file)
        return (path if split_target(path)[0] else f"./{path}") + tail

    return replace(
        study,
        targets=tuple(map(target, study.targets)),
        settings={name: moved(name, value) for name, value in study.settings.items()},
        vary={name: [moved(name, v) for v in values] for name, values in study.vary.items()},
    )


def format_study(study: Study, made_with: Mapping[str, str]) -> str:
    top = {"format": FORMAT, "targets": study.targets, "runs": study.runs, "seed": study.seed}
    lines = [f"{key} = {_toml(value)}" for key, value in top.items()]
    for name, table in zip(_TABLES, (study.settings, study.vary, made_with), strict=True):
        if table:
            lines += ["", f"[{name}]", *(f"{key} = {_toml(value)}" for key, value in table.items())]
    return "\n".join(lines) + "\n"


def _toml(value: Any) -> str:
    """TOML spells these types as JSON does, but has no null and allows no raw delete character."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_toml, value))}]"
    text = json.dumps("none" if value is None else value, ensure_ascii=False)
    return text.replace("\x7f", "\\u007f")
