"""A study's output folder, which belongs to that study alone."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from mazega import __version__
from mazega.errors import InputError
from mazega.study.bench.checkpoint import Checkpoint
from mazega.study.bench.outcome import Outcome, figures
from mazega.study.bench.plots import plots_of
from mazega.study.bench.rows import CHECKPOINT, OUTPUTS, STUDY_FILE, Row
from mazega.study.bench.runs_csv import RunsCsv, row_cells, setting_columns
from mazega.study.bench.study_file import format_study, seen_from
from mazega.study.bench.tables import tabulate
from mazega.study.design import Study
from mazega.study.machine import describe_machine
from mazega.study.report.page import make_folder, write_file, write_report
from mazega.study.running.cases import fingerprint, named_paths
from mazega.study.running.results import Piece
from mazega.tables import write_table

_DIFFERENCES = {
    "targets": "has other targets",
    "settings": "has other settings",
    "vary": "varies other values",
    "runs": "has {} runs a row",
    "seed": "has the seed {}",
    "version": "was made by mazega {}",
    "files": "was made before its mazes or data changed",
}


class Folder:
    """It is made if need be, and locked until it is closed."""

    def __init__(self, path: Path, outcome: Outcome) -> None:
        make_folder(path)
        if not (path / CHECKPOINT).exists():
            _refuse_outputs(path)
        self.path, self._outcome = path, outcome
        self._checkpoint = Checkpoint(path / CHECKPOINT)

    def seed(self) -> int | None:
        """Return the seed of the study that it holds, if any."""
        return (self._checkpoint.identity() or {}).get("seed")

    def take_up(self) -> None:
        """Add the runs that it holds to the outcome, whose study must have its seed by now."""
        study, rows, results = self._outcome.study, self._outcome.rows, self._outcome.results
        _claim(self.path, self._checkpoint, study, rows)
        for piece in self._checkpoint.pieces():
            results[piece.case].add(piece)
        self._runs_csv = RunsCsv(self.path / "runs.csv", study, rows, results)
        self._runs_csv.update()

    def save(self, pieces: list[Piece]) -> None:
        """Keep pieces that have just been added to the outcome."""
        self._checkpoint.add(pieces)
        self._runs_csv.update(pieces)

    def close(self) -> None:
        self._checkpoint.close()


def _claim(folder: Path, checkpoint: Checkpoint, study: Study, rows: Sequence[Row]) -> None:
    """Record the study in a new folder, or make sure that it is the one that the folder holds."""
    stated = seen_from(study, folder)
    # The order of varied settings is the order of rows, so it counts.
    identity: dict[str, Any] = asdict(stated) | {"vary": list(stated.vary.items())}
    identity |= {"version": __version__, "files": _digest(study, rows)}
    held = checkpoint.identity()
    if held is None:
        _refuse_outputs(folder)
        checkpoint.begin(identity)
    else:
        for key, value in json.loads(json.dumps(identity)).items():
            if held.get(key) != value:
                raise InputError(
                    f"{folder} holds another study, which {_DIFFERENCES[key].format(held.get(key))}"
                    f" (see {folder / STUDY_FILE}). Choose another --out folder."
                )
    if not (folder / STUDY_FILE).exists():
        advice = f"# To repeat this study: mazega bench {STUDY_FILE}\n"
        write_file(folder / STUDY_FILE, advice + format_study(stated, describe_machine()))


def _refuse_outputs(folder: Path) -> None:
    if there := [name for name in OUTPUTS if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already holds {there[0]}, which is not from this study. "
            "Choose another --out folder."
        )


def _digest(study: Study, rows: Sequence[Row]) -> str:
    """Sum up the content of every file that the rows read."""
    paths = {path: None for row in rows for path in named_paths(row.case(study)).values()}
    digest = hashlib.sha256(str(len(rows)).encode())
    for path in paths:
        try:
            digest.update(fingerprint(path).encode())
        except InputError, OSError:  # its rows are skipped
            digest.update(b"unreadable")
    return digest.hexdigest()


def write_outcome(outcome: Outcome, folder: Path) -> None:
    """Write the files that end a study: its summary, its plots and its page."""
    study, entries = outcome.study, outcome.entries
    settings = setting_columns(study, outcome.rows)
    measures = sorted({name for entry in entries for name in entry.summary.measures})
    header = ["problem", "algorithm", *settings.values(), *figures(entries[0]), *measures]
    lines = (
        [
            *row_cells(study, entry.row, entry.results, settings),
            *figures(entry).values(),
            *map(entry.summary.measures.get, measures),
        ]
        for entry in entries
    )
    write_table(folder / "summary.csv", header, lines)
    write_file(folder / "summary.json", json.dumps(outcome.as_json(), indent=1))

    findings = tabulate(outcome)
    findings.plots = list(plots_of(study, entries))
    findings.notes = [*(f"Skipped {line}" for line in outcome.skipped()), *outcome.failures()]
    record = {
        "Command": f"mazega bench {STUDY_FILE}",
        STUDY_FILE: format_study(seen_from(study, folder), describe_machine()),
    }
    write_report(findings, folder, record)
