"""A timeline in files: its history as a table, and a saved run that keeps the user's changes."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mazega import api, runfile
from mazega.draw.snapshot import problem_of
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.gui.watch.script import Change, Script
from mazega.gui.watch.timeline import Timeline
from mazega.historyfile import HistoryFile
from mazega.maze.problem import MazeProblem
from mazega.settings import check_setting, check_settings

_REPLAY_SECONDS = 5


def save_history(timeline: Timeline, path: Path) -> None:
    """Write a row for each generation. It moves the timeline, so give it a fork."""
    history = HistoryFile()
    for block in timeline.replay():
        history.add(block)
    history.write(path)


def save_run(timeline: Timeline, path: Path) -> None:
    """Write the run as it stands in the present generation, with the changes that led there."""
    script = timeline.script
    changes = [
        {
            "generation": made.generation,
            "settings": dict(made.settings),
            "cells": sorted(made.toggled),
        }
        for made in script.changes
        if made.generation <= timeline.generation
    ]
    notes = {"timeline": {"settings": dict(script.settings), "changes": changes}}
    runfile.save_run(timeline.run, path, notes)


def load_run(path: Path) -> Timeline:
    """Return the timeline of a saved run, standing where that stood.

    The saved state is what counts. Its past is on the timeline too, if a short replay leads to it.
    """
    run, notes = runfile.load_run(path, interactive=True)
    if not isinstance(run.plan.problem, MazeProblem):
        raise InputError(f"{path} is not a run on a maze. Resume it with `mazega solve`.")
    plain = Script(run.plan.problem.maze, _chosen(run), run.seed)
    with suppress(LookupError, TypeError, ValueError):  # notes that make no sense are passed over
        script = _script(plain, notes["timeline"]) if "timeline" in notes else plain
        timeline = Timeline(script, MazeProblem(script.maze))
        if timeline.seek(run.generation, _REPLAY_SECONDS) and _same(timeline.run, run):
            return timeline
    return Timeline(plain, run.plan.problem, run)


def _chosen(run: Run) -> dict[str, Any]:
    """Return a run's algorithm, and those of its settings that are not that one's defaults."""
    settings = run.plan.settings
    named = {"algorithm": settings["algorithm"]}
    usual = api.plan(run.plan.problem, named, interactive=True).settings
    return named | {key: value for key, value in settings.items() if value != usual.get(key)}


def _script(last: Script, note: Mapping[str, Any]) -> Script:
    changes = tuple(
        Change(
            check_setting("generations", change["generation"]),
            check_settings(dict(change["settings"])),
            frozenset(check_setting("exit", change["cells"])),
        )
        for change in note["changes"]
    )
    maze = last.maze_with(changes[-1].toggled if changes else frozenset())
    return Script(maze, check_settings(dict(note["settings"])), last.seed, changes)


def _same(first: Run, second: Run) -> bool:
    ours, theirs = first.arrays(), second.arrays()
    return (
        first.plan.settings == second.plan.settings
        and bool((problem_of(first).maze.walls == problem_of(second).maze.walls).all())
        and all(ours[name].tobytes() == array.tobytes() for name, array in theirs.items())
    )
