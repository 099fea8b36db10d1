"""A blueprint applied to a bank: the rules over its items, the aim, and the paper's order."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.problems.exam.bank import Bank
from mazega.problems.exam.blueprint import Line, Range, parse_range
from mazega.problems.exam.conditions import having, select, within
from mazega.problems.exam.rules import Average, Cover, Part, Rule, Together, Total
from mazega.tables import quote

MAX_ENTRIES = 20_000_000
"""The most items that all rules together may speak of, counting each once for each rule."""

LEEWAY = 0.01
"""A single target for an average or a share may be missed by this much of the column's spread."""

_AIMS = ("maximise", "minimise")
_EXAMPLES = {
    "items": "items where type = essay: 2 to 3",
    "total": "total minutes: at most 90",
    "average": "average exposure: at most 2",
    "each": "each exposure: at most 3",
    "cover": "cover knowledge: at least 80%",
    "order": "order by: type, difficulty",
    **{verb: f"{verb}: Q1, Q2" for verb in ("include", "exclude", "apart", "together")},
    **{verb: f"{verb}: discrimination" for verb in _AIMS},
}


class Aim(NamedTuple):
    """The column whose mean over the paper is to be highest or lowest."""

    column: str
    values: Array
    maximise: bool


class Brief:
    def __init__(self, bank: Bank, lines: Sequence[Line], source: object) -> None:
        self.bank, self.source = bank, source
        self.aim: Aim | None = None
        self.order: list[Array] = []
        self.rules: list[Rule] = []
        # Exclusions come first, so that an excluded item need not have every number.
        self.usable = np.zeros(len(bank), bool)
        excluded = np.zeros(len(bank), bool)
        for line in lines:
            if line.verb == "exclude":
                with self._reading(line):
                    excluded |= self._named(line)
        self.usable, self._entries = ~excluded, 0
        for line in lines:
            with self._reading(line):
                self._add(line)
        if self.aim is None and bank.find("discrimination") is not None:
            self.aim = Aim("discrimination", self.numbers("discrimination"), True)

    def numbers(self, name: str, marked: Array | bool = True) -> Array:
        """Return a column of numbers. The gaps of items that are out of the question become 0."""
        return np.nan_to_num(self.bank.numbers(name, self.usable & marked))

    @contextmanager
    def _reading(self, line: Line) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.source}, line {line.number}: {error}") from None

    def _add(self, line: Line) -> None:
        if line.verb in (*_AIMS, "order"):
            self._add_preference(line)
            return
        has_column = line.verb in ("total", "average", "each", "cover")
        whole = line.verb in ("each", "cover", "include", "exclude")
        _require(line, has_column == bool(line.column) and not (whole and line.per))
        if has_column or line.verb == "items":
            marked = select(self.bank, line.conditions, self.usable)
        else:
            _require(line, bool(line.values or line.conditions or line.per))
            marked = self._named(line)
        groups = self.bank.groups(line.per) if line.per else {"": np.flatnonzero(marked)}
        groups = {name: items[marked[items]] for name, items in groups.items()}
        if line.per:
            groups = {name: items for name, items in groups.items() if len(items)}
        parts = self._parts(line, marked, groups)
        firm = line.verb in ("include", "exclude")
        self.rules.append(Rule(line.number, line.text, dict(zip(groups, parts, strict=True)), firm))

    def _add_preference(self, line: Line) -> None:
        names = line.values or line.column.split(",")
        _require(line, all(names) and not (line.conditions or line.per))
        if line.verb == "order":
            self.order += [self.bank.sort_keys(name.strip()) for name in names]
        elif self.aim or len(names) > 1:
            raise InputError("a blueprint has one aim. Make the other a rule, with `average`.")
        else:
            name = names[0].removeprefix("average ").removeprefix("mean ")
            self.aim = Aim(name, self.numbers(name), line.verb == "maximise")

    def _named(self, line: Line) -> Array:
        """Mark the items that meet a line's conditions, and are on its list if it has one."""
        marked = select(self.bank, line.conditions, self.usable)
        if line.values:
            marked &= np.isin(np.arange(len(marked)), self.bank.items(line.values))
        return marked

    def _parts(self, line: Line, marked: Array, groups: dict[str, Array]) -> list[Part]:
        self._spend(sum(map(len, groups.values())))
        if line.verb == "together":
            return [Together(items) for items in groups.values()]
        if line.verb == "cover":
            return [self._cover(line, marked)]
        if line.verb == "each":
            fitting = within(self.numbers(line.column, marked), _range(line))
            return [_count(np.flatnonzero(marked & ~fitting), Range(0, 0))]
        if line.verb == "average":
            return self._averages(line, marked, groups)
        if line.verb in ("items", "total"):
            return self._totals(line, marked, groups)
        most = {"include": marked.sum(), "exclude": 0, "apart": 1}[line.verb]
        wanted = Range(most * (line.verb == "include"), most)
        return [_count(items, wanted) for items in groups.values()]

    def _totals(self, line: Line, marked: Array, groups: dict[str, Array]) -> list[Part]:
        wanted, everything = _range(line), np.arange(len(marked))
        if not line.column:
            amounts = np.ones(len(marked))
        else:
            amounts = self.numbers(line.column, marked | wanted.share)
        if not wanted.share:
            return [Total(items, amounts[items], wanted) for items in groups.values()]
        self._spend(len(groups) * len(marked))
        return [
            Average(everything, 1.0 * np.isin(everything, items), amounts, _widened(wanted, 1.0))
            for items in groups.values()
        ]

    def _averages(self, line: Line, marked: Array, groups: dict[str, Array]) -> list[Part]:
        values, weights = self.numbers(line.column, marked), np.ones(len(marked))
        is_difficulty = self.bank.column(line.column) == self.bank.find("difficulty")
        if is_difficulty and self.bank.find("marks") is not None:
            weights = self.numbers("marks", marked)
        known = values[marked & self.usable]
        spread = 1.0 if within(known, Range(0, 1)).all() else np.ptp(known)
        wanted = _widened(_range(line), spread)
        return [Average(items, values[items], weights[items], wanted) for items in groups.values()]

    def _cover(self, line: Line, marked: Array) -> Part:
        bank, column = self.bank, self.bank.column(line.column)
        wanted = Range(1, 1, True) if line.value.lower() in ("all", "") else parse_range(line.value)
        named = [
            values
            for name, operator, values in line.conditions
            if operator == "=" and bank.column(name) == column
        ]
        if wanted is None or len(line.values) > 1:
            wanted, named = Range(1, 1, True), [line.values]
        if named:
            points = {name: having(bank, line.column, name, self.usable) for name in named[-1]}
        else:
            groups = bank.groups(line.column).items()
            points = {name: items for name, items in groups if marked[items].any()}
        scale = len(points) if wanted.share else 1
        low = math.ceil(max(wanted.low, 0) * scale - 1e-9)
        high = math.inf if wanted.low == wanted.high else wanted.high * scale
        points = {name: items[marked[items]] for name, items in points.items()}
        return Cover(points, Range(low, high))

    def _spend(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MAX_ENTRIES:
            raise InputError(
                f"the rules so far cover more than {MAX_ENTRIES:,} items in all. Use fewer rules, "
                "or counts in place of percentages."
            )


def _count(items: Array, wanted: Range) -> Total:
    return Total(items, np.ones(len(items)), wanted)


def _require(line: Line, sound: bool) -> None:
    if not sound:
        raise InputError(f"cannot read {quote(line.text)}. Write it like `{_EXAMPLES[line.verb]}`.")


def _range(line: Line) -> Range:
    if (wanted := parse_range(line.value)) is None:
        raise InputError(
            f"{quote(line.text)} must end in a colon and an amount, such as `5`, `3 to 6`, "
            "`at least 2` or `at most 20%`."
        )
    return wanted


def _widened(wanted: Range, spread: float) -> Range:
    leeway = LEEWAY * spread * (wanted.low == wanted.high)
    return Range(wanted.low - leeway, wanted.high + leeway, wanted.share)
