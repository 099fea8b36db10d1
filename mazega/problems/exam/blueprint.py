"""Reading a blueprint: plain text, with one rule on each line.

VERB [COLUMN] [per COLUMN] [where CONDITION and ...] [: VALUE]
"""

import math
import re
import unicodedata
from typing import NamedTuple

from mazega.errors import InputError
from mazega.tables import quote, to_number

MAX_BYTES = 2 * 10**6
MAX_LINE = 20_000

_VERBS = {
    **{verb: verb for verb in ("items", "total", "average", "each", "cover", "order")},
    **{verb: verb for verb in ("include", "exclude", "apart", "together", "maximise", "minimise")},
    **{"questions": "items", "item": "items", "sum": "total", "mean": "average", "sort": "order"},
    **{"maximize": "maximise", "minimize": "minimise"},
}
_SHORTHAND = {"marks": "total", "difficulty": "average"}
_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]')
_HIDDEN = re.compile("\0(\\d+)\0")
_COMPARISON = re.compile(
    r"(.+?)(?: ?(<=|>=|!=|<>|==|=|<|>|≤|≥|≠) ?| (is not|not in|is|in|has) )(.+)", re.IGNORECASE
)
_OPERATORS = {
    **dict.fromkeys(("==", "is", "in", "has"), "="),
    **dict.fromkeys(("<>", "≠", "is not", "not in"), "!="),
    **{"≤": "<=", "≥": ">="},
}
_N = r"([-+−]?[.,]?\d[\d.,]*(?:e[-+]?\d+)?) ?%?"
_RANGES = {
    "exact": re.compile(rf"(?:exactly |about |= ?)?{_N}"),
    "least": re.compile(rf"(?:at least |>= ?|≥ ?){_N}|{_N} or more"),
    "most": re.compile(rf"(?:at most |up to |<= ?|≤ ?){_N}|{_N} or (?:fewer|less)"),
    "between": re.compile(rf"(?:from |between )?{_N}(?: to | and | ?(?:-|–|~|\.\.) ?){_N}"),
    "around": re.compile(rf"{_N} ?(?:±|\+-|\+/-) ?{_N}"),
}


class Condition(NamedTuple):
    column: str
    operator: str  # one of = != < <= > >=
    values: list[str]


class Line(NamedTuple):
    """One rule, taken apart. What its words mean is for the bank to say."""

    number: int
    text: str
    verb: str
    column: str
    per: str
    conditions: list[Condition]
    values: list[str]  # what follows the colon, split at commas
    value: str  # the same, whole


class Range(NamedTuple):
    low: float
    high: float
    share: bool = False  # given in per cent, and held as a fraction


def parse_blueprint(text: str, source: object) -> list[Line]:
    lines = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line := _parse_line(number, raw):
                lines.append(line)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from None
    if not lines:
        raise InputError(f"{source} has no rules. Begin with a line such as `items: 20`.")
    return lines


def _parse_line(number: int, raw: str) -> Line | None:
    if len(raw) > MAX_LINE:
        raise InputError(f"a line has at most {MAX_LINE:,} characters. Split the rule.")
    quoted: list[str] = []

    def hide(found: re.Match[str]) -> str:  # so that no comma or keyword in quotes is seen
        quoted.append(found[1])
        return f"\0{len(quoted) - 1}\0"

    def restore(text: str, marks: str = "") -> str:
        return _HIDDEN.sub(lambda found: f"{marks}{quoted[int(found[1])]}{marks}", text).strip()

    def split(text: str) -> list[str]:
        parts = re.split("[,;、]", text)
        return [restore(part) for part in parts if part.strip()]

    text = _QUOTED.sub(hide, unicodedata.normalize("NFKC", raw).replace("\0", ""))
    text = " ".join(re.split(r"^\s*#|\s#\s", f"{text} ")[0].split())
    text = re.sub(r"^(?:[-*•]|\d+[.)]) |[.,;]+$", "", text)  # as in a word processor's list
    if not text or text.startswith("```"):
        return None
    head, _, value = text.partition(":")
    head, clauses = _cut(head, "where")
    head, per = _cut(head, "per")
    verb, column = _verb(head, restore(text))
    conditions = []
    for clause in re.split(" and ", clauses, flags=re.IGNORECASE) if clauses else ():
        if not (found := _COMPARISON.fullmatch(clause)) or not (values := split(found[4])):
            raise InputError(
                f"{quote(restore(clause))} is no condition. Write one like `type = essay` or "
                '`depth >= 2`, with "quotation marks" around a value that has `and` in it.'
            )
        operator = (found[2] or found[3]).lower()
        conditions.append(Condition(restore(found[1]), _OPERATORS.get(operator, operator), values))
    parts = restore(column), restore(per), conditions, split(value), restore(value)
    return Line(number, restore(text, '"'), verb, *parts)


def _cut(text: str, keyword: str) -> tuple[str, str]:
    before, *after = re.split(f" {keyword} ", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    return before, "".join(after)


def _verb(head: str, text: str) -> tuple[str, str]:
    word, _, column = head.partition(" ")
    word = word.lower()
    if word in _SHORTHAND and not column:
        return _SHORTHAND[word], word
    if word not in _VERBS:
        raise InputError(
            f"{quote(text)} is no rule. A rule begins with items, marks, difficulty, total, "
            "average, each, cover, include, exclude, apart, together, maximise, minimise or order. "
            "A title or remark begins with #."
        )
    verb = _VERBS[word]
    if verb == "total" and _VERBS.get(column.lower()) == "items":
        return "items", ""
    if verb == "order":
        column = re.sub("^by( |$)", "", column, flags=re.IGNORECASE)
    return verb, column


def parse_range(text: str) -> Range | None:
    """Read `5`, `3 to 6`, `at least 2`, `at most 20%` or `0.5 ± 0.05`. None if it is no range."""
    for form, pattern in _RANGES.items():
        if not (found := pattern.fullmatch(text.lower())):
            continue
        share = "%" in text
        try:
            numbers = [to_number(word) / (100 if share else 1) for word in found.groups() if word]
        except ValueError:
            continue
        first, last = numbers[0], numbers[-1]
        low, high = {
            "least": (first, math.inf),
            "most": (-math.inf, last),
            "around": (first - last, first + last),
        }.get(form, (first, last))
        if low > high or not all(abs(number) < 1e100 for number in numbers):
            raise InputError(f"{quote(text)} is no range. Put the smaller number first.")
        return Range(low, high, share)
    return None
