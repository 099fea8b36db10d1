"""A paper and its verdicts as lines of plain text."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from mazega.problems.exam.brief import Brief
from mazega.problems.exam.programme import find_conflict
from mazega.problems.exam.rules import Verdict

CELL = 28
LINE = 120
"""Longer cells are cut short, and columns past this width left out. The CSV file has them all."""


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    lines, used = [""] * len(rows), 0
    for column in zip(*rows, strict=True):
        cells = [_shortened(cell) for cell in column]
        width = max(map(cell_len, cells)) + 2
        if (used := used + width) > LINE:
            lines[0] += "..."
            break
        lines = [line + set_cell_size(cell, width) for line, cell in zip(lines, cells, strict=True)]
    return [line.rstrip() for line in lines]


def _shortened(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell if len(cell) <= CELL else f"{cell[: CELL - 3]}..."


def rule_lines(verdicts: Sequence[Verdict]) -> list[str]:
    width = min(60, max(len(verdict.rule) for verdict in verdicts))
    return [f"{'Rule':<{width + 7}}  The paper has"] + [
        f"{'met' if met else 'UNMET':<6} {rule:<{width}}  {actual}"
        for _, rule, met, actual in verdicts
    ]


def conflict_lines(brief: Brief) -> list[str]:
    """Say whether the blueprint or the search is at fault."""
    conflict = find_conflict(brief.rules, len(brief.bank))
    if conflict is None:
        return ["Relax those rules, or search for longer with a larger --population and --stall."]
    if not conflict:
        return ["A paper that meets all exists. Search with a larger --population and --stall."]
    what = "this rule. Relax it" if len(conflict) == 1 else "these rules together. Relax one"
    return [
        f"No paper from this bank can meet {what}, or add items:",
        *(f"  line {rule.line}: {rule.text}" for rule in conflict),
    ]
