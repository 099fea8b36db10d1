"""What commands print alike: JSON, plain text, tables, progress and the compile notice."""

import json
import logging
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

lazy from rich import box
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress
lazy from rich.table import Table
lazy from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(content: Mapping[str, Any]) -> None:
    """Print one object. JSON has no NaN or infinity, so they become null."""
    print(json.dumps(_finite(content), allow_nan=False))


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def plain(text: str) -> str:
    """Disarm the control characters in users' text, which a terminal would obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def print_lines(lines: Iterable[str]) -> None:
    print(plain("\n".join(lines)))


def warn(message: str) -> None:
    print(plain(f"mazega: {message}"), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """Print text in columns, never cut or wrapped. The first `left` are aligned left."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(Text(plain(title)), justify="left" if index < left else "right")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(width=10_000).print(table)


@contextmanager
def progress_bar(title: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the amount done. The bar shows on terminals only."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(escape(plain(title)), total=total)
        yield lambda done: progress.update(task, completed=done)


@contextmanager
def compile_notice() -> Iterator[None]:
    """Say once, on a terminal, that numba is compiling, if it has to."""

    class Notice(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            self.setLevel(logging.CRITICAL)  # once is enough
            print("Compiling for this machine. Only the first run waits for this.", file=sys.stderr)

    log, notice = logging.getLogger("mazega.compile"), Notice()
    if sys.stderr.isatty():
        log.setLevel(logging.INFO)
        log.addHandler(notice)
    try:
        yield
    finally:
        log.removeHandler(notice)
