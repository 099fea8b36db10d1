"""The Export menu. Files are written in the background, from a copy of the timeline."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazega.draw.scene import Extras
from mazega.gui.actions import Action
from mazega.gui.file_dialog import ask_save, stem_for, write_waiting
from mazega.gui.ui import Ui
from mazega.gui.watch.report import Report
from mazega.gui.watch.session import Session
lazy from mazega.draw import export
lazy from mazega.draw.film import Film
lazy from mazega.engine.run import Run
lazy from mazega.gui.watch import storing
lazy from mazega.gui.watch.timeline import Timeline


class _View(NamedTuple):
    """What the user was looking at."""

    report: Report
    time: float
    extras: Extras


def export_actions(ui: Ui, session: Session, extras: Callable[[Report], Extras]) -> list[Action]:
    def ask(title: str, suffix: str) -> None:
        if (report := session.report) is None:
            return
        session.playback.playing = False
        view = _View(report, session.playback.time, extras(report))
        suggested = Path(f"{stem_for(session.maze.name)}-{report.seed}{suffix}")
        ask_save(ui, title, suggested, partial(write, suffix, view))

    def write(suffix: str, view: _View, path: Path) -> None:
        fork = session.fetch(lambda worker: worker.timeline.fork())
        write_waiting(ui, path, lambda: _write(suffix, fork.result(), view, path))

    kinds = (
        ("Picture (PNG)", "Ctrl+P", ".png", "The maze as it is shown."),
        ("Animation (GIF)", "Ctrl+G", ".gif", "The run, up to this generation."),
        ("History (CSV)", "Ctrl+H", ".csv", "Fitness and diversity in every generation."),
        ("Saved run", "Ctrl+S", ".run", "It reopens here, and resumes in `mazega solve`."),
    )
    return [
        Action(label, keys, partial(ask, label, suffix), about, lambda: session.report is not None)
        for label, keys, suffix, about in kinds
    ]


def _write(suffix: str, timeline: Timeline, view: _View, path: Path) -> None:
    def seek(generation: int) -> Run:
        timeline.seek(generation)
        return timeline.run

    report, time, extras = view
    if suffix == ".png":
        export.save_still(path, export.caption(timeline.run), report.snapshot, time, extras)
    elif suffix == ".gif":
        film = Film(export.caption(timeline.run), report.snapshot, extras)
        film.add_evolution(seek, timeline.first, report.layer_name)
        film.save(path)
    elif suffix == ".csv":
        storing.save_history(timeline, path)
    else:
        timeline.seek(report.generation)
        storing.save_run(timeline, path)
