"""What the Python API hands back: plain data under scipy's names, which later work leaves alone."""

import math
from dataclasses import dataclass, field
from typing import Any

from mazega.engine.bits import unpack
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.problems.python.problem import Function
from mazega.problems.python.scoring import as_points
from mazega.search import Search


@dataclass(frozen=True, eq=False)
class Generation:
    """A search at the end of one generation."""

    nit: int
    """The generation's number. The random first one is 0."""
    nfev: int
    """Points scored so far."""
    x: Array
    """The best point so far."""
    fun: float
    """Its score."""
    population: Array = field(repr=False)
    """This generation's points, a row each."""
    scores: Array = field(repr=False)
    """Their scores."""


@dataclass(frozen=True, eq=False)
class Result:
    """The outcome of a search."""

    x: Array
    """The best point ever scored. For a maze it is the chromosome's bits."""
    fun: float
    """Its score, in the objective's own units and sign."""
    success: bool
    """Whether the goal was reached. With no goal: whether the search ended with a finite score."""
    message: str
    """Why the search stopped."""
    nit: int
    """Generations bred after the first."""
    nfev: int
    """Points scored."""
    nans: int
    """How many of those scores were NaN."""
    seconds: float
    """Time spent searching and scoring."""
    seed: int
    """Pass it as `seed` to repeat the search."""
    settings: dict[str, Any]
    """The algorithm and every setting that it used, defaults included."""
    solution: dict[str, Any]
    """The best point in the problem's own terms, such as a maze's `moves`."""

    def __repr__(self) -> str:
        shown = {key: value for key, value in vars(self).items() if key != "solution"}
        shown["settings"] = {key: value for key, value in self.settings.items() if value}
        shown["seconds"] = round(self.seconds, 4)
        if "x" not in self.solution:
            shown["solution"] = self.solution
        lines = (
            f"{key:>8}: {value}".replace("\n", "\n" + " " * 10) for key, value in shown.items()
        )
        return "\n".join(lines)


def generation_of(search: Search) -> Generation:
    run = search.run
    population, scores = _points(run, run.state.genes), run.state.scores.copy()
    return Generation(
        search.generations, search.evaluations, _best_point(run), run.best_score, population, scores
    )


def result_of(search: Search, unfinished: str = "") -> Result:
    """Describe a search. `unfinished` is the message for one that could go on."""
    run = search.run
    if not run.evaluations:
        raise InputError("There is no result yet, as nothing has been scored.")
    outcome = search.result()
    ended = not unfinished and math.isfinite(run.best_score)
    return Result(
        x=_best_point(run),
        fun=run.best_score,
        success=ended if run.solved is None else run.solved,
        message=unfinished or f"The search ended: {search.ending()}.",
        nit=search.generations,
        nfev=search.evaluations,
        nans=outcome["nans"],
        seconds=search.seconds,
        seed=run.seed,
        settings={"algorithm": outcome["algorithm"], **outcome["settings"]},
        solution=outcome["solution"],
    )


def _best_point(run: Run) -> Array:
    if isinstance(run.plan.problem, MazeProblem):
        return run.plan.problem.chromosome(run.best)
    point: Array = _points(run, run.state.best)[0]
    return point


def _points(run: Run, genes: Array) -> Array:
    """Return a function's arguments. Any other problem's points are its chromosomes."""
    objective = run.phase.objective
    if objective.genome.kind != "bits":
        return genes.copy()
    if isinstance(problem := run.plan.problem, Function):
        return as_points(run.decode(genes), problem.bits)
    if problem.family == "function":
        return run.decode(genes)
    return unpack(genes, objective.genome.length)
