"""The hundred seeds' results as files, made as `mazega bench` makes its own."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mazega.gui import dialogs
from mazega.gui.actions import Action
from mazega.gui.compare.rivals import title_of
from mazega.gui.compare.session import Session
from mazega.gui.file_dialog import ask_save
from mazega.gui.ui import Ui

if TYPE_CHECKING:
    from mazega.study.outcome import Entry

Writer = Callable[[list["Entry"], Path], None]


def export_actions(ui: Ui, session: Session) -> list[Action]:
    def export(title: str, suggested: str, write: Writer) -> Action:
        def save(path: Path) -> None:
            entries = _entries(session)
            dialogs.wait(
                ui,
                f"Writing {path.name}",
                lambda: write(entries, path),
                lambda _: ui.toast(f"Saved {path.name}."),
            )

        return Action(
            f"{title}…",
            "",
            lambda: ask_save(ui, title, Path(suggested), save),
            enabled=lambda: session.final and bool(session.standings),
        )

    return [
        export("Standings as CSV", "standings.csv", _write_standings),
        export("Success curves as a picture", "success.png", _write_curves),
    ]


def _entries(session: Session) -> list[Entry]:
    from mazega.study.outcome import Entry
    from mazega.study.rows import Row, Subject

    subject = Subject(session.maze.name or "maze")
    return [
        Entry(
            Row(subject, {"algorithm": title_of(session.rivals[index])}),
            standing.results,
            standing.summary,
            standing.verdict,
        )
        for index, standing in session.standings.items()
    ]


def _write_standings(entries: list[Entry], path: Path) -> None:
    from mazega.study.outcome import figures
    from mazega.study.results import ROUTE_RATIO
    from mazega.tables import write_table

    lines = [
        {
            "problem": entry.row.subject.target,
            "rival": entry.row.variant,
            "max_evaluations": entry.results.settings["evaluations"],
            "first_seed": entry.results["seed"][0],
            **figures(entry),
            ROUTE_RATIO: entry.summary.measures.get(ROUTE_RATIO),
        }
        for entry in entries
    ]
    write_table(path, list(lines[0]), (line.values() for line in lines))


def _write_curves(entries: list[Entry], path: Path) -> None:
    from mazega.errors import InputError
    from mazega.study.bench_plots import success_plot
    from mazega.study.plots import render
    from mazega.study.report import write_file

    pictures = render(success_plot(entries[0].row.subject.target, [[entry] for entry in entries]))
    if path.suffix.lower() not in pictures:
        raise InputError(f"Name the picture with {' or '.join(pictures)}.")
    write_file(path, pictures[path.suffix.lower()])
