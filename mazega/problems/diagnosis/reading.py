"""Reading a model from a folder with priors.csv and causal_strengths.csv."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.problems.diagnosis.model import Model, numbered
from mazega.tables import Table, fold, fold_name, quote, read_table

MAX_DISORDERS = 100_000
MAX_STRENGTHS = 25_000_000

_PRIOR = ("prior", "priors", "prior probability", "probability", "p")
_DISORDER = ("name", "disorder", "disease", "fault", "cause")
_SYMPTOM = ("name", "symptom", "symptoms", "manifestation")
_NUMBERED = re.compile(r"(?:d|disorder|column)?0*([0-9]{1,9})")


def read_model(folder: Path) -> Model:
    priors_file, strengths_file = (_locate(folder, n) for n in ("priors", "causal_strengths"))
    disorders, priors = _read_priors(read_table(priors_file, _PRIOR))
    table = read_table(strengths_file, _SYMPTOM)
    if len(disorders) > MAX_DISORDERS or len(table) * len(disorders) > MAX_STRENGTHS:
        raise InputError(
            f"{folder}: a model has at most {MAX_DISORDERS:,} disorders and {MAX_STRENGTHS:,} "
            "causal strengths."
        )
    label = table.find(*_SYMPTOM)
    if label is None and len(table.header) != len(disorders):
        label = 0
    columns = _find_columns(table, label, disorders, priors_file.name)
    columns = _match_columns(table, columns, disorders, priors_file.name)
    headings = tuple(table.header[column] for column in columns)
    if not _are_numbered(headings) and _are_numbered(disorders):
        disorders = headings
    symptoms = numbered(len(table)) if label is None else _labels(table, label)
    return Model(disorders, symptoms, priors, table.numbers(columns, low=0, high=1))


def _locate(folder: Path, stem: str) -> Path:
    try:
        found = [
            path for path in folder.iterdir() if fold_name(path.name) == fold_name(f"{stem}.csv")
        ]
    except OSError as error:
        raise InputError(
            f"--data must be a folder with priors.csv and causal_strengths.csv, but {folder} "
            f"cannot be opened as one: {error.strerror}."
        ) from error
    if not found:
        raise InputError(f"There is no {stem}.csv in {folder}. Add it, or name another --data.")
    return max(found)  # the name in lower case, if there are several


def _read_priors(table: Table) -> tuple[tuple[str, ...], Array]:
    column = table.find(*_PRIOR)
    if column is None:
        column = 1 if len(table.header) == 2 else table.column("prior")
    priors = table.numbers([column], low=0, high=1)[:, 0]
    for row in np.flatnonzero((priors == 0) | (priors == 1)).tolist():
        raise table.error(
            row, column, "a prior must lie between 0 and 1, as it becomes odds. Move it off both."
        )
    label = table.find(*_DISORDER)
    return _labels(table, int(column == 0) if label is None else label), priors


def _labels(table: Table, column: int) -> tuple[str, ...]:
    """Return a column of names, with 3.0 written as 3."""
    names = table.identifiers(column)
    return tuple(folded if (folded := fold(name)).isdecimal() else name for name in names)


def _key(name: str) -> str:
    """Disorder 3 may be written 3, d3 or Disorder 3."""
    found = _NUMBERED.fullmatch(folded := fold_name(name))
    return found[1] if found else folded


def _are_numbered(names: Sequence[str]) -> bool:
    return all(_key(name).isdecimal() for name in names)


def _find_columns(
    table: Table, label: int | None, disorders: Sequence[str], source: str
) -> list[int]:
    """Return the columns of strengths, which must be as many as the disorders."""
    wanted, keys = set(map(_key, disorders)), list(map(_key, table.header))
    columns = [
        column
        for column, key in enumerate(keys)
        if column != label and (key in wanted or table.is_numeric(column))
    ]
    if len(columns) == len(disorders):
        return columns
    found = {keys[column] for column in columns}
    spare = [table.header[column] for column in columns if keys[column] not in wanted]
    lacking = [name for name in disorders if _key(name) not in found]
    odd = spare if len(columns) > len(disorders) else lacking
    which = f" Only one of them has {quote(odd[0])}." if 0 < len(odd) < len(disorders) else ""
    raise InputError(
        f"{table.path} has {len(columns)} columns of strengths, but {source} has "
        f"{len(disorders)} disorders.{which} Give each disorder a column, and each symptom a row."
    )


def _match_columns(
    table: Table, columns: list[int], disorders: Sequence[str], source: str
) -> list[int]:
    """Return each disorder's column: by name, or by order where only one file has names."""
    if table.unnamed.issuperset(columns):
        return columns
    keys, headings = list(map(_key, disorders)), [_key(table.header[column]) for column in columns]
    numbered_rows, numbered_columns = (all(map(str.isdecimal, each)) for each in (keys, headings))
    if numbered_rows and not numbered_columns:  # the number says which column is meant
        return [columns[place] for place in np.argsort(np.argsort(list(map(int, keys))))]
    if numbered_columns and not numbered_rows:
        return [column for _, column in sorted(zip(map(int, headings), columns, strict=True))]
    by_key, matched = dict(zip(headings, columns, strict=True)), []
    for name, key in zip(disorders, keys, strict=True):
        if key not in by_key:
            raise InputError(
                f"{table.path} has no column of its own for {quote(name)}, which {source} lists. "
                "Spell the disorders alike in both files."
            )
        matched.append(by_key.pop(key))
    return matched
