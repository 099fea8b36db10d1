"""What `bench` and `reproduce` have in common: their workers, and printing what they found."""

import os
import shutil
import textwrap

from mazega.cli.console import print_lines, print_table
from mazega.errors import InputError
from mazega.values import Number
lazy from mazega.study.report.findings import Findings, shown

_MOST_WORKERS = 1024
_THREAD_COUNTS = "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"


def count(option: str, text: str | None, most: int) -> int | None:
    """Read an option that counts something, if it was given."""
    kind = Number(1, most, whole=True)
    try:
        return None if text is None else int(kind.read(text))
    except ValueError, OverflowError:
        raise InputError(f"{option} must be {kind.wanted}, not {text!r}.") from None


def prepare_workers(text: str | None) -> int | None:
    """Read --workers, and keep each worker to one core. Call it before numpy is imported.

    numpy's linear algebra would use every core for each worker, in threads that spin as they wait.
    """
    for name in _THREAD_COUNTS:
        os.environ.setdefault(name, "1")
    return count("--workers", text, _MOST_WORKERS)


def print_findings(findings: Findings, most_rows: int | None = None) -> None:
    print_lines([findings.title, *wrapped(findings.about)])
    for table in findings.tables:
        print_lines(["", table.title] if len(findings.tables) > 1 else [""])
        rows = table.rows[:most_rows]
        print_table(table.header, ([*map(shown, row)] for row in rows), table.left)
        if hidden := len(table.rows) - len(rows):
            print_lines([f"… and {hidden:,} more rows. --out and --json give them all."])
        if table.note:
            print_lines(wrapped(table.note))
    if findings.claims:
        print_lines(["", "The source's claims"])
    for claim in findings.claims:
        lead = f"  {claim.verdict:<16}"
        print_lines(wrapped(claim.text, lead) + wrapped(claim.evidence, " " * len(lead)))
    for note in findings.notes:
        print_lines(["", *wrapped(note)])


def wrapped(text: str, lead: str = "") -> list[str]:
    width = max(40, min(100, shutil.get_terminal_size((100, 24)).columns))
    indent = " " * len(lead)
    return textwrap.wrap(
        text, width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )
