"""Finding the rows of a grid in source code: C, Java, Python, JSON or MATLAB."""

import re
from collections.abc import Iterator
from itertools import islice

from mazega.errors import InputError
from mazega.maze.formats.grids.lines import MAX_LINES, Line
from mazega.maze.formats.grids.table import KNOWN
from mazega.maze.grid import MAX_SIDE

_OPENERS, _CLOSERS = "[{(", "]})"
_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")  # brackets with none inside them
_BETWEEN = re.compile(r"[\s,;]*+(?:new \w+ ?|list|vec!|\)\s*+\w+\.append\()?")
_STRING = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'")
_COMMENTS = (
    ("/*", re.compile(r"/\*.{0,2000}?\*/", re.DOTALL)),
    ("//", re.compile(r"//.*")),
    ("#", re.compile(r"#(?<!\S#) *\w[^\n\"']{0,200}+$", re.MULTILINE)),
)
_PUNCTUATION = str.maketrans("", "", " \t\n,;\"'")


def array_rows(text: str, wall: str) -> list[Line]:
    """Return the rows of the array in `text`, or nothing if it holds no array of cells."""
    if not any(opener in text for opener in _OPENERS):
        return []
    for sign, comment in _COMMENTS:
        if sign in text:
            text = comment.sub(lambda found: "\n" * found[0].count("\n"), text)
    runs = sorted(_runs(text), key=lambda run: run[0].start() - run[-1].end())
    grids = [(run, rows) for run in runs[:8] if _is_grid(rows := _rows(text, run), text, wall)]
    if not grids:
        return []
    (run, rows), *others = grids
    _check_closed(text, run, rows)
    for _, other in others:
        if len(other) >= max(3, len(rows) // 2):
            first, second = sorted((rows[0][0], other[0][0]))
            raise InputError(f"line {second}: a second grid, after that on line {first}. Keep one.")
    return rows


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield each series of bracketed groups that have only commas and blanks between them."""
    run: list[re.Match[str]] = []
    for group in islice(_GROUP.finditer(text), MAX_LINES):
        if group.end() - group.start() == 2:  # the [] of `new int[] {`
            continue
        between = text[run[-1].end() : group.start()] if run else ""
        if not _BETWEEN.fullmatch(between.replace("[]", "")):
            yield run
            run = []
        run.append(group)
        if len(run) > MAX_SIDE or (len(run) == 2 and group[1].count(",") > MAX_SIDE):
            raise InputError(f"The array is beyond the limit of {MAX_SIDE:,} rows and columns.")
    if run:
        yield run


def _rows(text: str, run: list[re.Match[str]]) -> list[Line]:
    """Each group is a row. In a lone group, each string is, or else each line."""
    pieces = [(group.start(), group[1]) for group in run]
    if len(run) == 1:
        span = run[0].span(1)
        first = _STRING.search(text, *span)
        pattern = _STRING if first and len(first[0]) > 3 else re.compile(r"[^;\n]+")
        found = islice(pattern.finditer(text, *span), MAX_LINES)
        pieces = [(piece.start(), piece[0]) for piece in found]
    rows, number, counted = [], 1, 0
    for position, piece in pieces:
        number, counted = number + text.count("\n", counted, position), position
        if row := piece.replace("\n", " ").strip():
            rows.append((number, row))
    return rows


def _is_grid(rows: list[Line], text: str, wall: str) -> bool:
    """Tell a grid from a size such as [9][15], a list of coordinates or a remark in brackets."""
    if len(rows) < 2:
        return False
    sample = [row[:200].upper().replace("TRUE", "1").replace("FALSE", "0") for _, row in rows[:9]]
    symbols = "".join(sample).translate(_PUNCTUATION)
    alone = text.lstrip()[0] in _OPENERS and text.count("\n") <= len(rows) + 2
    known = sum(symbol in KNOWN or symbol in wall for symbol in symbols)
    quoted = sample[0][0] in "\"'"  # then blanks may be cells too
    least = 1 if quoted else 2 if alone else 3
    return known >= 0.6 * len(symbols) and len(symbols) >= least * len(sample)


def _check_closed(text: str, run: list[re.Match[str]], rows: list[Line]) -> None:
    """Refuse an array that stops short, or has rows that are not written out in full."""
    if len(run) == 1:
        return
    before = re.sub(r"[\s,;]|new \w+ ?\[\]|list|vec!", "", text[: run[0].start()][-500:])[-1:]
    after = text[run[-1].end() :].lstrip(" \t\n,;")[:1]
    opened, closed = before in list(_OPENERS), after in list(_CLOSERS)
    if opened != closed or after in list(_OPENERS):
        raise InputError(
            f"line {rows[0 if closed else -1][0]}: the array breaks off next to this row. "
            "Write out every row, and close the brackets."
        )
