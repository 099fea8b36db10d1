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
from mazega.study.checkpoint import Checkpoint
from mazega.study.design import Study
from mazega.study.parcels import fingerprint, named_paths
from mazega.study.report import machine, make_folder, write_file
from mazega.study.rows import CHECKPOINT, OUTPUTS, Row
from mazega.study.study_file import format_study, seen_from

STUDY_FILE = "study.toml"
_DIFFERENCES = {
    "targets": "has other targets",
    "settings": "has other settings",
    "vary": "varies other values",
    "runs": "has {} runs a row",
    "seed": "has the seed {}",
    "version": "was made by mazega {}",
    "files": "was made before its mazes or data changed",
}


def open_checkpoint(folder: Path) -> Checkpoint:
    """Lock the folder, and make it if need be. One with files that are not a study's is refused."""
    make_folder(folder)
    if not (folder / CHECKPOINT).exists():
        _refuse_outputs(folder)
    return Checkpoint(folder / CHECKPOINT)


def claim(folder: Path, checkpoint: Checkpoint, study: Study, rows: Sequence[Row]) -> None:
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
        write_file(folder / STUDY_FILE, advice + format_study(stated, machine()))


def _refuse_outputs(folder: Path) -> None:
    if there := [name for name in OUTPUTS if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already holds {there[0]}, which is not from this study. "
            "Choose another --out folder."
        )


def _digest(study: Study, rows: Sequence[Row]) -> str:
    """Sum up the content of every file that the rows read."""
    paths = {path: None for row in rows for path in named_paths(row.case(study, 0)).values()}
    digest = hashlib.sha256(str(len(rows)).encode())
    for path in paths:
        try:
            digest.update(fingerprint(path).encode())
        except (InputError, OSError):  # its rows are skipped
            digest.update(b"unreadable")
    return digest.hexdigest()
