"""Findings as files: one page that needs no other file, and its tables and plots on their own."""

import os
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path

from mazega.errors import InputError
from mazega.files import replacing
from mazega.study.report.findings import Claim, Findings, Plot, Table, raw, shown
from mazega.tables import write_table
lazy from mazega.study.report.drawing import render

PAGE, PLOTS = "report.html", "plots"
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_VERDICT_CLASSES = {True: "holds", False: "fails", None: "open"}
_STYLE = """
body { margin: 0; background: #F5F7FA; color: #1B2330;
  font: 15px/1.55 Inter, system-ui, -apple-system, "Segoe UI", sans-serif }
header { background: #0E1218; color: #E9EDF3; padding: 28px 0 30px }
header p { color: #A9B8D6; margin: 6px 0 0; max-width: 80ch }
header .name { color: #5FE0B7; font-weight: 600; margin: 0 0 8px }
header > div, main { max-width: 1240px; margin: auto; padding: 0 24px; overflow-wrap: break-word }
h1 { font-size: 28px; line-height: 1.25; margin: 0 }
h2 { font-size: 17px; margin: 0 0 12px }
section, figure { background: white; border: 1px solid #E3E7EE; border-radius: 10px;
  padding: 20px 24px; margin: 20px 0; break-inside: avoid }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 14px;
  font-variant-numeric: tabular-nums }
th, td { padding: 7px 10px; text-align: right; border-bottom: 1px solid #EDF0F5 }
td { white-space: nowrap }
td.long { white-space: normal; min-width: 24ch }
th { color: #5B6678; font-size: 12.5px; font-weight: 600; vertical-align: bottom }
.left { text-align: left }
tr.marked { background: #E8F8F2; font-weight: 600 }
.note, figcaption, dt { color: #5B6678; font-size: 13px }
.note { margin: 12px 0 0; max-width: 110ch }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr));
  gap: 20px }
.plots figure { margin: 0; padding: 16px }
img { display: block; width: 100%; max-width: 800px; margin: 0 auto 6px }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 10px 18px; margin: 0;
  align-items: baseline }
dd { margin: 0 } dd .note { margin: 0 } dd pre { margin: 0; white-space: pre-wrap; font-size: 13px }
dt.holds, dt.fails, dt.open { border-radius: 99px; padding: 2px 12px; font-weight: 600;
  text-align: center }
dt.holds { background: #DDF5EC; color: #06654D } dt.fails { background: #FDE7DC; color: #9E3D00 }
dt.open { background: #EDF0F5 }
ul { margin: 0; padding-left: 20px }
@media print { body { background: none } header { background: none; color: inherit }
  header p { color: inherit } table { font-size: 10px } td { white-space: normal } }
"""


def make_folder(folder: Path) -> None:
    """Make sure that there is a folder to write in, before the work that would fill it."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. --out names a folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write in {folder}: it is read-only.")


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with replacing(path) as draft:
        draft.write_bytes(data)


def write_tables(tables: Sequence[Table], folder: Path) -> None:
    for number, table in enumerate(tables, 1):
        path = folder / f"table-{number}-{_slug(table.title)}.csv"
        write_table(path, table.header, raw(list(map(list, table.rows))))


def write_report(findings: Findings, folder: Path, record: Mapping[str, str]) -> None:
    """Write the page and its plots. `record` says how to repeat the study, a topic an item."""
    figures = []
    for number, plot in enumerate(findings.plots, 1):
        make_folder(folder / PLOTS)
        pictures = render(plot)
        for suffix, content in pictures.items():
            write_file(folder / PLOTS / f"{number}-{_slug(plot.title)}{suffix}", content)
        figures.append(_figure(plot, pictures[".svg"]))
    write_file(folder / PAGE, "\n".join(_page(findings, figures, record)))


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:60].rstrip("-")


def _page(findings: Findings, figures: list[str], record: Mapping[str, str]) -> Iterator[str]:
    title = escape(findings.title)
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
    yield f'<header><div><p class="name">mazega</p><h1>{title}</h1>'
    yield f"<p>{escape(findings.about)}</p></div></header>\n<main>"
    if findings.claims:
        yield _section("The source’s claims", f"<dl>{''.join(map(_claim, findings.claims))}</dl>")
    yield from map(_table, findings.tables)
    if figures:
        yield f'<div class="plots">{"".join(figures)}</div>'
    if findings.notes:
        items = "".join(f"<li>{escape(note)}</li>" for note in findings.notes)
        yield _section("Notes", f"<ul>{items}</ul>")
    entries = (f"<dt>{escape(k)}</dt><dd><pre>{escape(v)}</pre></dd>" for k, v in record.items())
    yield _section("To repeat this", f"<dl>{''.join(entries)}</dl>")
    yield "</main>\n</body>\n</html>\n"


def _section(title: str, body: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{body}</section>"


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>' if text else ""


def _claim(claim: Claim) -> str:
    verdict = f'<dt class="{_VERDICT_CLASSES[raw(claim.holds)]}">{claim.verdict}</dt>'
    return f"{verdict}<dd>{escape(claim.text)}{_note(claim.evidence)}</dd>"


def _table(table: Table) -> str:
    def line(tag: str, texts: Sequence[str], marked: bool = False) -> str:
        cells = []
        for column, text in enumerate(texts):
            classes = " ".join(["left"] * (column < table.left) + ["long"] * (len(text) > 40))
            opening = f'{tag} class="{classes}"' if classes else tag
            cells.append(f"<{opening}>{escape(text)}</{tag}>")
        return ('<tr class="marked">' if marked else "<tr>") + "".join(cells) + "</tr>"

    rows = (line("td", [*map(shown, row)], n in table.marked) for n, row in enumerate(table.rows))
    grid = f"<thead>{line('th', table.header)}</thead>\n<tbody>" + "\n".join(rows) + "</tbody>"
    body = f'<div class="scroll"><table>{grid}</table></div>{_note(table.note)}'
    return _section(table.title, body)


def _figure(plot: Plot, svg: bytes) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    caption = f"<figcaption>{escape(plot.note)}</figcaption>" if plot.note else ""
    return f'<figure><img alt="{escape(plot.title)}" src="{source}">{caption}</figure>'
