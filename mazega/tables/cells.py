"""What one cell means: a number, a name or nothing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

_MISSING = frozenset(("", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null"))
_NUMBER = re.compile(
    r"(?P<before>[-+(]?)[$€£¥]? ?(?P<digits>[.,]?[0-9][0-9.,' ’]{0,400}?)"
    r"(?P<power>[eE][-+]?[0-9]{1,4})? ?(?P<unit>[%$€£¥]?)(?P<after>[-)]?)"
)
_SIGNS = {("", ""): "", ("+", ""): "", ("-", ""): "-", ("", "-"): "-", ("(", ")"): "-"}
# The whole part, in groups of three or not, and the fraction.
_WITH_MARK = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ’]\d{{3}})+)(?:[{mark}](\d*))?")
    for mark, other in (".,", ",.")
}
_IDLE_ENDING = re.compile(r"(?<=\d)(?:\.0+|,00?)$|(?<=\w)[.。]$")
_WORD_BREAK = re.compile(r"[ _-]|:$")
_TO_ONES = str.maketrans("23456789", "1" * 8)


class AmbiguousNumber(ValueError):
    """The cell, like 1,234, is one number with a decimal point and another with a decimal comma."""


def is_formula(text: str) -> bool:
    """Whether a spreadsheet may run the text, unless an apostrophe comes first."""
    return text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))


def tidy(cell: str) -> str:
    """Strip a cell of outer spaces, and of the apostrophe that kept it from being a formula."""
    cell = cell.strip()
    return cell[1:].lstrip() if cell[:1] == "'" and is_formula(cell[1:]) else cell


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def fold(text: str) -> str:
    """Return what is left of a value when case, width, spacing and a last full stop are ignored."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return _IDLE_ENDING.sub("", text) if text.endswith(("0", ".", "。")) else text


def fold_name(name: str) -> str:
    """Likewise for a column's name, in which word breaks do not count either."""
    return _WORD_BREAK.sub("", fold(name))


def _readings(cell: str) -> dict[str, float]:
    """Return the cell's value under each decimal mark with which it is a number."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-"))
    if not found or (sign := _SIGNS.get((found["before"], found["after"]))) is None:
        return {}
    power = int((found["power"] or "e0")[1:]) - 2 * (found["unit"] == "%")
    readings = {}
    for mark, pattern in _WITH_MARK.items():
        if parts := pattern.fullmatch(found["digits"]):
            whole = "".join(filter(str.isdigit, parts[1]))
            readings[mark] = float(f"{sign}0{whole}.{parts[2] or 0}e{power}")
    return readings


def outline(text: str) -> str:
    """Make every digit but 0 a 1. Numbers stay numbers of the same form, and few forms differ."""
    return text.translate(_TO_ONES)


@lru_cache(maxsize=10_000)
def is_number(cell: str) -> bool:
    return bool(_readings(cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether over half of the values that are there are numbers."""
    return sum(1 if is_number(cell) else is_missing(cell) - 1 for cell in cells) > 0


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the decimal marks that these cells show beyond doubt, as 0.5 and 1.234,5 do."""
    marked = (_readings(cell) for cell in set(cells) if "." in cell or "," in cell)
    return {mark for readings in marked if len(readings) == 1 for mark in readings}


def to_number(cell: str, marks: Set[str] = frozenset()) -> float:
    """Read a number, given the `decimal_marks` of its neighbours, or raise ValueError."""
    readings = _readings(cell)
    if not readings:
        raise ValueError(cell)
    if len(values := set(readings.values())) == 1:
        return values.pop()
    if "." in cell:
        if marks != {","}:
            return readings["."]
    elif len(marks) == 1:
        return readings[min(marks)]
    raise AmbiguousNumber(cell)


def quote(text: str) -> str:
    """Quote users' text for a message."""
    return repr(text if len(text) <= 40 else f"{text[:37]}...")


def listing(names: Sequence[str], limit: int = 12) -> str:
    """Quote the first few for a message."""
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(map(quote, names[:limit])) + more
