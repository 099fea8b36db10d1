"""An item bank: a table with a row for each question, and what its columns are taken to mean."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.tables import Table, fold, fold_name, is_missing, is_number, quote

MAX_ITEMS = 100_000

# What a blueprint may call a column, and the names that banks give it.
ALIASES = {
    "id": ("id", "item id", "question id", "item", "qid", "number", "no", "#", "题号", "编号"),
    "marks": ("marks", "mark", "points", "score", "分值", "分数"),
    "difficulty": ("difficulty", "难度"),
    "discrimination": ("discrimination", "ptbis", "point biserial", "区分度"),
}
_SHARE_CORRECT = ("p value", "facility")


class _Index(NamedTuple):
    """A column's values as first spelled, and their items, under their folded text."""

    whole: dict[str, tuple[str, Array]]
    listed: dict[str, tuple[str, Array]]  # where a cell lists several, each of them


class Bank:
    def __init__(self, table: Table) -> None:
        if len(table) > MAX_ITEMS:
            raise InputError(f"{table.path} has more than the limit of {MAX_ITEMS:,} items.")
        self.table = table
        self.id_column = self.find("id")
        if self.id_column is None:
            first = table.texts(0)
            if all(first) and len(set(map(fold, first))) == len(first):
                self.id_column = 0
        if self.id_column is None:
            self.ids = list(map(str, table.lines))
        else:
            self.ids = table.identifiers(self.id_column)
        self._numbers: dict[int, Array] = {}
        self._indexes: dict[int, _Index] = {}

    def __len__(self) -> int:
        return len(self.table)

    def find(self, name: str) -> int | None:
        key = fold_name(name)
        return self.table.find(name, *ALIASES.get(key, ()), *_SHARE_CORRECT * (key == "difficulty"))

    def column(self, name: str) -> int:
        found = self.find(name)
        return self.table.column(name) if found is None else found

    def is_derived(self, name: str) -> bool:
        """Whether the name is difficulty, in a bank that has the share answering correctly."""
        return fold_name(name) == "difficulty" and self.table.find(*ALIASES["difficulty"]) is None

    def numbers(self, name: str, needed: Array | None = None) -> Array:
        """Return a column of numbers. A gap is an error in the `needed` rows, and else NaN."""
        column = self.column(name)
        if column not in self._numbers:
            low = 0 if column == self.find("marks") else -1e100
            self._numbers[column] = self.table.numbers([column], np.nan, low, 1e100)[:, 0]
        values = self._numbers[column]
        gaps = np.isnan(values) if needed is None else np.isnan(values) & needed
        for row in np.flatnonzero(gaps).tolist():
            raise self.table.error(
                row, column, "the value is missing. Fill it in, or exclude the item."
            )
        if not self.is_derived(name):
            return values
        for row in np.flatnonzero((values < 0) | (values > 1)).tolist():
            message = f"to give a difficulty it must be from 0 to 1, not {values[row]:g}."
            raise self.table.error(row, column, message)
        return np.asarray(np.round(1 - values, 12))

    def groups(self, name: str) -> dict[str, Array]:
        """Return the items that have each value of a column. A cell may list several values."""
        return dict(self._index(self.column(name)).listed.values())

    def matching(self, name: str, value: str) -> Array:
        """Return the items whose cell is this value, or lists it."""
        found = [
            values[fold(value)][1]
            for values in self._index(self.column(name))
            if fold(value) in values
        ]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))

    def _index(self, column: int) -> _Index:
        if column not in self._indexes:
            self._indexes[column] = _make_index(*self.table.categories(column, missing=""))
        return self._indexes[column]

    def items(self, ids: list[str]) -> Array:
        for name in ids:
            if fold(name) not in self._by_id:
                raise InputError(f"{self.table.path} has no item {quote(name)}. Correct the ID.")
        return np.unique([self._by_id[fold(name)] for name in ids])

    def sort_keys(self, name: str) -> Array:
        """Return keys that order numbers and numbered names by size, and words as they occur."""
        column = self.column(name)
        cells = set(self.table.texts(column))
        if all(is_number(cell) or is_missing(cell) for cell in cells):
            return self.numbers(name, np.zeros(len(self), bool))
        names, codes = self.table.categories(column, missing="")
        if not any(letter.isdigit() for name in names for letter in name):
            return codes
        return np.asarray(np.argsort(np.argsort([_natural(fold(name)) for name in names]))[codes])

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {fold(name): item for item, name in enumerate(self.ids)}


def _make_index(cells: list[str], codes: Array) -> _Index:
    by_cell = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    whole = {fold(cell): (cell, items) for cell, items in zip(cells, by_cell, strict=True)}
    separator = _list_separator(cells)
    found: dict[str, tuple[str, list[Array]]] = {}
    for cell, items in whole.values():
        for part in map(str.strip, re.split(separator, cell)):
            if not is_missing(part):
                found.setdefault(fold(part), (part, []))[1].append(items)
    listed = {}
    for key in sorted(found, key=_natural):
        part, lists = found[key]
        listed[key] = part, lists[0] if len(lists) == 1 else np.unique(np.concatenate(lists))
    return _Index(whole, listed)


def _natural(text: str) -> str:
    """Make a key that sorts chapter 2 before chapter 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), text)


def _list_separator(cells: list[str]) -> str:
    """Return the pattern that splits a column's cells into the values that they list.

    A comma may also be a decimal mark, or belong to a name such as "Acids, bases and salts". It
    separates only if some value turns up in different company.
    """
    plain = "[;|、；]"
    if any(re.search(plain, cell) or re.fullmatch(r"-?0,\d+", cell) for cell in cells):
        return plain
    parts = [fold(part) for cell in cells for part in set(re.split("[,，]", cell))]
    return "[,，]" if len(set(parts)) < len(parts) else plain
