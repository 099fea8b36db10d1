"""The side of the Watch tab that has the engine. It runs off the window's thread."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from mazega import api, resolver
from mazega.catalog import AUTO, OPERATORS
from mazega.draw import maps, snapshot
from mazega.draw.routes import Route
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.engine.state import Settings
from mazega.errors import InputError
from mazega.gui.watch.advice import advise
from mazega.gui.watch.pedigree import trace_pedigree
from mazega.gui.watch.report import Report, Wish
from mazega.gui.watch.script import Change, Script
from mazega.gui.watch.timeline import Timeline
from mazega.maze.decoding import moves_of
from mazega.maze.grid import Cell, Maze
from mazega.maze.problem import MazeProblem
from mazega.settings import SETTINGS

MOST_BITS = 20_000_000

_SLICE = 0.025
"""The least seconds of breeding between two reports, when there is that much to do."""
_CHILDREN_A_CELL = 3
"""About how many children elites breeds for each floor cell of a maze."""
_SPREADING_SECONDS = 25


class Worker:
    """Holds the timeline, changes it on command, and reports on it."""

    timeline: Timeline
    opened: Maze
    """The maze that the run belongs to, as it was before any wall was changed."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        """Things to tell the user, which the window takes away."""
        self._slice = _SLICE

    def open(self, maze: Maze, settings: Settings, seed: int) -> None:
        """Begin on another maze. If the settings are refused, it runs with the usual ones."""
        try:
            self._start(maze, settings, seed)
        except InputError:
            self._start(maze, {}, seed)
            raise
        finally:
            self.opened = maze

    def _start(self, maze: Maze, settings: Settings, seed: int) -> None:
        """Begin a run. Settings that its algorithm has no use for are left out, and named."""
        if settings.get("bits", 0) > MOST_BITS:
            raise InputError(f"The window shows at most {MOST_BITS:,} bits. Use `mazega solve`.")
        problem = MazeProblem(maze)
        usable = _usable(problem, settings)
        self.timeline = Timeline(Script(maze, usable, seed), problem)
        if unused := [key.replace("_", " ") for key in settings if key not in usable]:
            algorithm = self.timeline.run.plan.settings["algorithm"]
            self.notes.append(f"Left out, as {algorithm} does not use it: {', '.join(unused)}.")

    def restart(self, seed: int, settings: Settings | None = None) -> None:
        """Begin again with the walls, and unless others are given the settings, now in force."""
        given = self._in_force().settings if settings is None else settings
        self._start(snapshot.problem_of(self.timeline.run).maze, given, seed)

    def choose(self, chosen: Settings) -> None:
        """Change settings from the next generation on, or where that cannot be, start again."""
        now, run = self._in_force(), self.timeline.run
        if "algorithm" in chosen:  # each has its own rates and sizes, which are worth seeing first
            self.restart(run.seed, {} if chosen["algorithm"] == AUTO else chosen)
        elif all(SETTINGS[key].live for key in chosen):
            # Amending all that is in use shows which settings went with a replaced operator.
            used = resolver.amended(run.plan.settings, chosen)
            kept = {key: value for key, value in now.settings.items() if key in used}
            self.timeline.amend(replace(now, settings={**kept, **chosen}))
        else:
            kept = {key: value for key, value in now.settings.items() if key != "initial"}
            self.restart(run.seed, {**kept, **chosen})

    def build(self, cells: Iterable[Cell], wall: bool) -> None:
        """Drop walls on cells, or remove them. The start and the exits are spared."""
        now, maze = self._in_force(), snapshot.problem_of(self.timeline.run).maze
        turned = {cell for cell in cells if maze.walls[cell] != wall} - {maze.start, *maze.exits}
        if turned:
            self.timeline.amend(replace(now, toggled=now.toggled ^ turned))

    def restore_walls(self) -> None:
        toggled = self.timeline.script.toggled_in(self.opened)
        if toggled != self._in_force().toggled:
            self.timeline.amend(replace(self._in_force(), toggled=toggled))

    def adopt(self, timeline: Timeline) -> None:
        """Go on with the timeline of a saved run."""
        self.timeline, self.opened = timeline, timeline.script.maze

    def seek(self, generation: int, playing: bool) -> bool:
        """Go towards a generation for a moment, and return whether the journey is over."""
        return self.timeline.seek(generation, self._slice, heed=playing)

    def report(self, wish: Wish) -> Report:
        began, timeline, run = time.perf_counter(), self.timeline, self.timeline.run
        problem, figures = snapshot.problem_of(run), _figures(run)
        shown = snapshot.take(run, wish.row, None if wish.typed is None else moves_of(wish.typed))
        layers = maps.available(run)
        layer = maps.own(run) if wish.layer is None else wish.layer if wish.layer in layers else ""
        edited = problem.shortest is None and bool((problem.maze.walls != self.opened.walls).any())
        reasons = timeline.milestones.get(run.generation, Stop(0))
        report = Report(
            snapshot=shown,
            wish=wish,
            seed=run.seed,
            given=self._in_force().settings,
            settings=run.plan.settings,
            choices={"algorithm": [AUTO, *_algorithms(problem)], **_operators()},
            figures=figures,
            history=timeline.history,
            span=(timeline.first, timeline.head),
            changes=[change.generation for change in timeline.script.changes],
            toggled=self._in_force().toggled,
            arrivals=[place for place, why in timeline.milestones.items() if why & Stop.GOAL],
            solved=bool(run.solved),
            milestone=_milestone(reasons, bool(run.solved)),
            advice=advise(
                run, figures.get("diversity", 1), timeline.script.at(run.generation), edited
            ),
            shortest=_shortest(problem),
            layers=layers,
            layer_name=layer,
            layer=maps.make(run, layer),
            pedigree=trace_pedigree(timeline, shown) if wish.inspect else None,
            pace=_pace(run),
        )
        # Where a report is costly, as in a large maze, most of the time should go to breeding.
        self._slice = min(max(_SLICE, 2 * (time.perf_counter() - began)), 0.25)
        return report

    def _in_force(self) -> Change:
        here = self.timeline.generation
        return replace(self.timeline.script.at(here), generation=here)


def _usable(problem: MazeProblem, given: Settings) -> dict[str, Any]:
    """Return those of the settings that the algorithm, with the given operators, uses."""

    def used(keys: Iterable[str]) -> Settings:
        some = {key: given[key] for key in keys if key in given}
        return api.plan(problem, some, interactive=True).settings

    leading = ("algorithm", "preset")
    roles = OPERATORS.keys() & given.keys()
    known = used([*leading, *(roles & used(leading).keys() if roles else ())])
    return {key: value for key, value in given.items() if key in known or key in leading}


@lru_cache(maxsize=1)
def _algorithms(problem: MazeProblem) -> list[str]:
    return resolver.algorithms_for(problem)


@lru_cache(maxsize=1)
def _operators() -> Mapping[str, list[str]]:
    return {role: resolver.operators_for(role, "bits") for role in OPERATORS}


@lru_cache(maxsize=1)
def _shortest(problem: MazeProblem) -> Route | None:
    return None if problem.route is None else snapshot.walk(problem, problem.route)


@lru_cache(maxsize=1)
def _floor_cells(problem: MazeProblem) -> int:
    return problem.maze.walls.size - int(np.count_nonzero(problem.maze.walls))


def _figures(run: Run) -> dict[str, float]:
    """Return what the Progress card shows, by the names of the history's columns."""
    row = run.summary()[0]
    if archive := snapshot.archive_of(run):
        share = int(np.count_nonzero(archive.lengths)) / _floor_cells(snapshot.problem_of(run))
        return {"best_ever": float(row["best_ever"]), "mean": float(row["mean"]), "archived": share}
    return {name: float(row[name]) for name in ("best", "mean", "diversity")}


def _pace(run: Run) -> float:
    """An archive spreads steadily, so in a large maze it is best seen at a steady rate."""
    if not snapshot.archive_of(run):
        return 0
    expected = _CHILDREN_A_CELL * _floor_cells(snapshot.problem_of(run)) / len(run.state.genes)
    return expected / _SPREADING_SECONDS


def _milestone(reasons: Stop, solved: bool) -> str:
    if reasons & Stop.GOAL:
        return "Bob is through!"
    if reasons & Stop.GENERATIONS:
        return "The budget of generations is spent."
    if reasons & Stop.EVALUATIONS:
        return "The budget of evaluations is spent."
    if reasons & Stop.FINISHED and solved:
        return "The route has stopped getting shorter."
    return "The search has stopped gaining." if reasons else ""
