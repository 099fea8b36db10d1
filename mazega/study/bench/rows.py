"""From a study to its rows: one for each target and combination of settings."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mazega.errors import InputError
from mazega.maze.formats import is_scenario_file, read_scenarios
from mazega.study.design import MAX_ROWS, Study, text_of
from mazega.study.report.page import PAGE, PLOTS
from mazega.study.running.cases import Case, split_target

CHECKPOINT = "checkpoint.sqlite"
STUDY_FILE = "study.toml"
OUTPUTS = (STUDY_FILE, "runs.csv", "summary.csv", "summary.json", PAGE, PLOTS)
"""With the checkpoint, the names that a study writes in its folder."""

_NO_MAZE = re.compile(
    r"[._].*|(readme|licen[cs]e|copying|notice)\b.*|thumbs\.db"
    r"|.*\.(md|rst|html|pdf|py|pyc|toml|json|ini|log|run|zip|svg)",
    re.IGNORECASE,
)


class Subject(NamedTuple):
    """One problem or maze. A scenario is a map with its own ends."""

    target: str
    ends: tuple[tuple[str, Any], ...] = ()

    @property
    def label(self) -> str:
        ends = " to ".join(text_of(value) for _, value in self.ends)
        return f"{self.target}, {ends}" if ends else self.target


class Row(NamedTuple):
    subject: Subject
    varied: dict[str, Any]

    @property
    def label(self) -> str:
        return f"{self.subject.label} ({self.variant})" if self.varied else self.subject.label

    @property
    def variant(self) -> str:
        """Name the varied settings' values."""
        return ", ".join(
            value if name == "algorithm" else f"{name.replace('_', ' ')} {text_of(value)}"
            for name, value in self.varied.items()
        )

    def given(self, study: Study) -> dict[str, Any]:
        """Return the settings that `mazega solve` needs to repeat a run, but for its seed."""
        given = self.varied | dict(self.subject.ends) | dict(study.settings)
        return {name: value for name, value in given.items() if name != "seed"}

    def case(self, study: Study) -> Case:
        return Case(
            self.subject.target, self.given(study), self.varied.get("seed", study.seed or 0)
        )


def list_rows(study: Study) -> tuple[list[Row], list[str]]:
    """Return a checked study's rows, and a message for each file that could not be listed."""
    subjects: dict[Subject, None] = {}
    skipped: list[str] = []
    for target in study.targets:
        subjects |= dict.fromkeys(_subjects(target, skipped))
        study.check_size(len(subjects))
    clash = [name for name in ("start", "exit") if name in {*study.settings, *study.vary}]
    if clash and any(subject.ends for subject in subjects):
        raise InputError(f"Scenarios have their own ends. Drop --{clash[0]}, or name their map.")
    grid = [dict(zip(study.vary, v, strict=True)) for v in itertools.product(*study.vary.values())]
    return [Row(subject, varied) for subject in subjects for varied in grid], skipped


def _subjects(target: str, skipped: list[str]) -> list[Subject]:
    path, function = split_target(target)
    if path is None or function:
        return [Subject(target)]
    if not path.is_dir():
        scenarios = _scenarios(path, skipped)
        return [Subject(target)] if scenarios is None else scenarios
    files = list(itertools.islice(_files(path), MAX_ROWS + 1))
    if not files:
        skipped.append(f"The folder {target} holds no maze.")
    listed = {file: _scenarios(file, skipped) for file in files}
    maps = {Path(name).resolve() for name in {s.target for v in listed.values() for s in v or ()}}
    subjects = []
    for file, scenarios in listed.items():
        if scenarios is not None:
            subjects += scenarios
        elif file.resolve() not in maps:  # a map has no ends but those of its scenarios
            subjects.append(Subject(str(file) if split_target(str(file))[0] else f"./{file}"))
    return subjects


def _scenarios(path: Path, skipped: list[str]) -> list[Subject] | None:
    if not is_scenario_file(path):
        return None
    try:
        scenarios = read_scenarios(path)
    except InputError as error:
        skipped.append(str(error))
        return []
    return [Subject(str(s.map_path), (("start", s.start), ("exit", (s.exit,)))) for s in scenarios]


def _files(folder: Path) -> Iterator[Path]:
    """Yield what may be mazes, at any depth, and never what a study has written."""
    for parent, folders, names in os.walk(folder):
        written = (*OUTPUTS, CHECKPOINT, f"{CHECKPOINT}-wal") if CHECKPOINT in names else ()
        folders[:] = sorted(name for name in folders if name[0] not in "._" and name not in written)
        for name in sorted(names, key=_in_counting_order):
            path = Path(parent, name)
            if name not in written and not _NO_MAZE.fullmatch(name) and path.is_file():
                yield path


def _in_counting_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name
