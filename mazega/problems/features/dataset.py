"""Rows of numbers, each with a class: from a CSV file, or generated."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.tables import Categories, Table, listing, quote, read_table

FOLDS = 3
MAX_CLASSES = 1000
MAX_CATEGORIES = 50
"""A column of text with more different values than this is taken for names or remarks."""
MAX_VALUES = 250_000_000

_QUANTITY = re.compile(r"[-+]?\d[\d.,]*+\s*+(\D+)")


class Dataset(NamedTuple):
    name: str
    values: Array  # a row for each case
    classes: Array  # each row's index into `class_names`
    columns: tuple[str, ...]
    class_names: tuple[str, ...]
    notes: tuple[str, ...] = ()  # what a reader of the result should know about the data

    def part(self, rows: Array) -> Dataset:
        return self._replace(values=self.values[rows], classes=self.classes[rows])


def shuffled_by_class(classes: Array, seed: int) -> Array:
    """Order the rows so that every k-th of them is a random sample with the classes' shares."""
    return np.lexsort((np.random.default_rng(seed).random(len(classes)), classes))


def thinned(rows: Array, limit: int) -> Array:
    """Keep at most `limit` rows, evenly spaced."""
    count = min(limit, len(rows))
    return rows[np.arange(count) * len(rows) // count]


def waveform(rows_a_class: int = 1000, classes: int = 2, seed: int = 0) -> Dataset:
    """Generate the waveforms of Breiman and others, Classification and Regression Trees (1984).

    Each class blends two of three triangles over 21 columns. 19 more columns are noise alone.
    """
    rng = np.random.default_rng(seed)
    triangles = np.maximum(6 - np.abs(np.arange(1, 41) - np.array([[11], [15], [7]])), 0)
    labels = np.arange(rows_a_class * classes) % classes
    first, second = triangles[np.array([[1, 0, 0], [2, 2, 1]])[:, labels]]
    share = rng.random((len(labels), 1))
    values = share * first + (1 - share) * second + rng.standard_normal(first.shape)
    columns = tuple(f"x{number}" for number in range(1, 41))
    note = "x22 to x40 are pure noise. Give your own table with --data."
    names = tuple(map(str, range(classes)))
    return Dataset("generated waveforms", values, labels, columns, names, (note,))


def read_dataset(path: Path, label: str | None = None) -> Dataset:
    """Read a table whose class column is `label`, or else the last."""
    table = read_table(path, names=(label,) if label else ())
    target = len(table.header) - 1 if label is None else table.column(label, "--label")
    class_names, classes = _read_classes(table, target)
    others = [column for column in range(len(table.header)) if column != target]
    values, columns, left_out = _read_columns(table, others)

    notes = [f"The class column is {quote(table.header[target])}."]
    if left_out:
        notes.append(f"Left out as names or row numbers: {listing(left_out)}.")
    if rare := [class_names[index] for index in np.flatnonzero(np.bincount(classes) < FOLDS)]:
        notes.append(f"These classes have under {FOLDS} rows. Are they misspelt? {listing(rare)}")
    return Dataset(path.name, values, classes, columns, tuple(class_names), tuple(notes))


def _read_columns(table: Table, wanted: list[int]) -> tuple[Array, tuple[str, ...], list[str]]:
    """Return the values, their columns' names, and the names of the columns left out."""
    numeric = [column for column in wanted if table.is_numeric(column)]
    blocks, names = [table.numbers(numeric)], [(column, table.header[column]) for column in numeric]
    left_out = []
    if numeric[:1] == [0] and _numbers_the_rows(table, blocks[0][:, 0]):
        left_out.append(names.pop(0)[1])
        blocks[0] = blocks[0][:, 1:]
    texts = sorted({*wanted} - {*numeric})
    for column, read in zip(texts, table.each_categories(texts, "(blank)"), strict=True):
        block, titles = _code_categories(table, column, read)
        blocks.append(block)
        names += [(column, title) for title in titles]
        if not titles:
            left_out.append(table.header[column])
        if len(names) * len(table) > MAX_VALUES:
            raise InputError(
                f"{table.path}: with a column for each category it has more than the limit of "
                f"{MAX_VALUES:,} values. Delete some rows, or some columns of text."
            )
    if not names:
        raise InputError(f"{table.path} has no column of numbers or categories but its classes.")
    order = np.argsort([column for column, _ in names], kind="stable")
    values = blocks[0] if len(blocks) == 1 else np.hstack(blocks)[:, order]
    return values, tuple(names[index][1] for index in order), left_out


def _code_categories(table: Table, column: int, read: Categories) -> tuple[Array, list[str]]:
    """Turn text into named columns of 0s and 1s: one for each category, or one for two."""
    name, (categories, codes) = table.header[column], read
    units = Counter(found[1] for text in categories if (found := _QUANTITY.fullmatch(text)))
    if len(categories) > 2 and 2 * max(units.values(), default=0) > len(categories):
        row = next(row for row, code in enumerate(codes) if _QUANTITY.fullmatch(categories[code]))
        cell = quote(categories[codes[row]])
        raise table.error(row, column, f"{cell} has a unit. Move it to the column's name.")
    if len(categories) <= 2:
        return codes[:, None], [name]
    if len(categories) > min(MAX_CATEGORIES, len(table) // 2):
        categories = []
    return codes[:, None] == np.arange(len(categories)), [f"{name}={each}" for each in categories]


def _read_classes(table: Table, column: int) -> tuple[list[str], Array]:
    names, classes = table.categories(column)
    subject = f"{table.path}: the class column {quote(table.header[column])}"
    if len(names) < 2:
        raise InputError(f"{subject} has only one value. Name another with --label.")
    if len(names) > min(MAX_CLASSES, len(table) // 2):
        raise InputError(
            f"{subject} has {len(names):,} different values in {len(table):,} rows. There can be "
            f"{MAX_CLASSES:,} classes, with two rows each on average. Name another with --label."
        )
    return names, classes


def _numbers_the_rows(table: Table, first: Array) -> bool:
    """In a file sorted by class, a first column of row numbers would look like the best of all."""
    nameless = 0 in table.unnamed and len(table.unnamed) < len(table.header)
    if nameless or table.header[0].casefold() == "id":
        return bool((first == first.round()).all()) and 2 * len(np.unique(first)) > len(first)
    return len(first) >= 20 and bool((np.diff(first) == 1).all())
