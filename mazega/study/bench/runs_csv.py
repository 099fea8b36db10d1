"""runs.csv, which grows as runs finish and is in the same order whoever made them."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.study.bench.rows import Row
from mazega.study.design import Study, text_of
from mazega.study.running.results import Piece, Results
from mazega.tables import write_table
from mazega.tables.writing import cell_text

_BLOCK = 20_000  # runs formatted at once
_FIELDS = ("seed", "solved", "generations", "evaluations", "best", "seconds", "evaluations_to_goal")


def setting_columns(study: Study, rows: Sequence[Row]) -> dict[str, str]:
    """Return a column's name for each setting that the user gave, the varied ones first."""
    ends = next((dict(row.subject.ends) for row in rows if row.subject.ends), {})
    return {
        name: f"max_{name}" if name in _FIELDS else name  # a budget is not what a run spent
        for name in (*study.vary, *ends, *study.settings)
        if name not in ("algorithm", "seed")
    }


def row_cells(study: Study, row: Row, results: Results, settings: Iterable[str]) -> list[str]:
    """Return the cells that say which row a line of a file belongs to."""
    given = row.given(study)
    values = (text_of(given[name]) if name in given else "" for name in settings)
    return [row.subject.target, results.settings["algorithm"], *values]


class RunsCsv:
    """Writes each run as soon as all those before it are done."""

    def __init__(
        self, path: Path, study: Study, rows: Sequence[Row], results: Sequence[Results]
    ) -> None:
        self._path, self._study, self._rows, self._results = path, study, rows, results
        self._settings = setting_columns(study, rows)
        self._measures = sorted({name for each in results for name in each.measures})
        self._begin()

    def _begin(self) -> None:
        names = ["problem", "algorithm", *self._settings.values(), *_FIELDS, *self._measures]
        write_table(self._path, [*names, "error"], [])
        self._row = self._run = 0

    def update(self, pieces: Iterable[Piece] = ()) -> None:
        """Catch up with the results, to which these pieces have just been added."""
        if new := {name for piece in pieces for name in piece.measures} - set(self._measures):
            self._measures = sorted([*self._measures, *new])
            self._begin()
        try:
            with self._path.open("a", encoding="utf-8", errors="backslashreplace", newline="") as f:
                while (text := self._next_lines()) is not None:
                    f.write(text)
        except OSError as error:
            raise InputError(f"Cannot write {self._path}: {error.strerror}.") from error

    def _next_lines(self) -> str | None:
        if self._row == len(self._rows):
            return None
        row, results, first = self._rows[self._row], self._results[self._row], self._run
        if results.refusal or first == len(results):
            self._row, self._run = self._row + 1, 0
            return ""
        done = results.done[first : first + _BLOCK]
        self._run += len(done) if done.all() else int(done.argmin())
        return self._lines(row, results, first, self._run) if self._run > first else None

    def _lines(self, row: Row, results: Results, first: int, end: int) -> str:
        """Only numbers differ from line to line, so they skip the CSV writer, which is slow."""
        runs, blanks = results.runs[first:end], [""] * (end - first)
        solved = np.where(runs["solved"], "true", "false").tolist()
        failures = results.failures
        columns: list[Iterable[str]] = [
            _texts(runs["seed"]),
            solved if results.has_goal else blanks,
            *(_texts(runs[name]) for name in ("generations", "evaluations", "best")),
            (f"{seconds:.4g}" for seconds in runs["seconds"].tolist()),
            (str(count or "") for count in runs["to_goal"].tolist()),
            *(
                _texts(results.measures[name][first:end]) if name in results.measures else blanks
                for name in self._measures
            ),
            (_csv([failures[k]]) if k in failures else "" for k in range(first, end)),
        ]
        lead = _csv(row_cells(self._study, row, results, self._settings))
        return "".join(f"{lead},{','.join(cells)}\r\n" for cells in zip(*columns, strict=True))


def _texts(numbers: Array) -> list[str]:
    return [repr(number) if number == number else "" for number in numbers.tolist()]


def _csv(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(cell_text, cells))
    return line.getvalue().removesuffix("\r\n")
