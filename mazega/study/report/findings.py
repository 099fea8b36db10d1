"""What a study found, as plain data that is printed, put in JSON and written as a report."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

BLANK = "–"


class Figure(NamedTuple):
    """A number with the format that people see it in. Files keep the whole number."""

    value: float
    format: str


type Cell = str | float | Figure | None


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    left: int = 1  # columns that are aligned left
    marked: frozenset[int] = frozenset()  # rows that the page picks out


class Claim(NamedTuple):
    """Something that a source says. `holds` is None where the runs cannot tell."""

    text: str
    holds: bool | None
    evidence: str

    @property
    def verdict(self) -> str:
        if self.holds is None:
            return "cannot be told"
        return "holds" if self.holds else "does not hold"


def all_hold(parts: Sequence[bool | None]) -> bool | None:
    """Judge a claim that is true only if all of its parts are."""
    return False if False in parts else None if None in parts else True


class Line(NamedTuple):
    label: str
    xs: ArrayLike
    ys: ArrayLike
    band: tuple[ArrayLike, ArrayLike] | None = None
    dashed: bool = False


class LinePlot(NamedTuple):
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]
    log_x: bool = False
    log_y: bool = False
    percent: bool = False  # the values are shares, from 0 to 1
    note: str = ""


class BarPlot(NamedTuple):
    title: str
    y_label: str
    groups: Sequence[str]
    series: Mapping[str, ArrayLike]
    percent: bool = False
    note: str = ""


class HeatMap(NamedTuple):
    title: str
    x_label: str
    y_label: str
    xs: Sequence[Any]
    ys: Sequence[Any]
    values: ArrayLike  # [y][x]
    percent: bool = False
    lower_is_better: bool = False
    note: str = ""


type Plot = LinePlot | BarPlot | HeatMap


@dataclass
class Findings:
    title: str
    about: str
    tables: Sequence[Table] = ()
    claims: Sequence[Claim] = ()
    plots: Sequence[Plot] = ()
    notes: Sequence[str] = ()
    figures: Mapping[str, Any] = field(default_factory=dict)  # further numbers, for JSON

    def as_json(self) -> dict[str, Any]:
        tables = [
            {
                "title": table.title,
                "header": list(table.header),
                "rows": [[raw(cell) for cell in row] for row in table.rows],
                "note": table.note,
            }
            for table in self.tables
        ]
        claims = [
            {"claim": text, "holds": raw(holds), "evidence": evidence}
            for text, holds, evidence in self.claims
        ]
        content = {"title": self.title, "about": self.about, "tables": tables, "claims": claims}
        return content | {"notes": list(self.notes), "figures": raw(self.figures)}


def raw(value: Any) -> Any:
    """Return a cell, or any nest of values, in JSON's types. NaN and infinity become None."""
    if isinstance(value, Figure):
        return raw(value.value)
    if hasattr(value, "tolist"):  # numpy's arrays and scalars
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): raw(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [raw(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def shown(cell: Cell) -> str:
    """Return a cell as people read it."""
    if cell is None or isinstance(cell, str):
        return BLANK if cell is None else cell
    if not isinstance(cell, Figure):
        cell = Figure(cell, "," if isinstance(cell, numbers.Integral) else ".6g")
    if cell.value is None or math.isnan(cell.value):
        return BLANK
    return format(cell.value, cell.format).replace("inf", "∞")
