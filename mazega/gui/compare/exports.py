"""The hundred seeds' results as files, made as `mazega bench` makes its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mazega.gui.actions import Action
from mazega.gui.compare.rivals import title_of
from mazega.gui.compare.session import Session
from mazega.gui.file_dialog import ask_save, write_waiting
from mazega.gui.ui import Ui
lazy from mazega.study.bench.outcome import Entry, figures
lazy from mazega.study.bench.plots import success_plot
lazy from mazega.study.bench.rows import Row, Subject
lazy from mazega.study.report.drawing import render
lazy from mazega.study.report.page import write_file
lazy from mazega.study.running.results import ROUTE_RATIO
lazy from mazega.tables import write_table

type Writer = Callable[[list[Entry], Path], None]


def export_actions(ui: Ui, session: Session) -> list[Action]:
    def export(title: str, suggested: str, write: Writer) -> Action:
        def save(path: Path) -> None:
            write_waiting(ui, path, partial(write, _entries(session), path))

        return Action(
            title,
            "",
            lambda: ask_save(ui, title, Path(suggested), save),
            enabled=lambda: session.final and bool(session.standings),
        )

    return [
        export("Standings (CSV)", "standings.csv", _write_standings),
        export("Success curves (PNG)", "success.png", _write_curves),
    ]


def _entries(session: Session) -> list[Entry]:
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
    pictures = render(success_plot(entries[0].row.subject.target, [[entry] for entry in entries]))
    write_file(path, pictures[".png"])
