"""`solve --trace`: each generation, as a lecture would put it on the board."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazega.cli.console import print_lines
from mazega.engine.bits import unpack
from mazega.engine.breeding import Breeding, breed
from mazega.engine.crossover import SCATTERED
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.search import Search


def print_trace(search: Search) -> None:
    """Run a search to its end, printing as it goes. Individuals and bits count from 1."""
    if search.run.plan.objective.genome.kind != "bits":
        algorithm = search.run.plan.settings["algorithm"]
        raise InputError(f"--trace shows bit strings, and {algorithm} has none. Try another.")
    while True:
        run = search.run
        stopped = search.advance(0)
        generation, events = run.generation, breed(run)
        lines = [f"Generation {generation}", *_columns(list(_population(run, events))), ""]
        if events.parents is not None:
            lines += [*_columns(list(_children(run, events))), ""]
        print_lines(lines)
        if stopped:
            return


def _population(run: Run, events: Breeding) -> Iterator[Sequence[str]]:
    genome, problem = run.plan.objective.genome, run.plan.problem
    score = "fitness" if problem.maximise else "score"
    yield "#", "chromosome", "ends at" if problem.family == "maze" else "value", score, "share"
    for row, point in enumerate(run.decode(events.genes)):
        if isinstance(problem, MazeProblem):
            value = "{},{}".format(*divmod(int(point[0]), problem.maze.cols))
        elif run.phase.objective.decoder:
            value = " ".join(f"{x:.6g}" for x in point[:4]) + (" ..." if len(point) > 4 else "")
        else:
            value = " ".join(str(bit + 1) for bit in np.flatnonzero(unpack(point, genome.length)))
        share = "" if events.shares is None else f"{events.shares[row]:.2f}"
        chromosome = genome.format(events.genes[row])
        yield str(row + 1), chromosome, value, f"{events.scores[row]:.6g}", share


def _children(run: Run, events: Breeding) -> Iterator[Sequence[str]]:
    _, _, _, _, parents, cuts, crossed, children, _ = events
    if parents is None or cuts is None or crossed is None or children is None:
        return
    genome = run.plan.objective.genome
    yield "child", "parents", "cut", "after crossover", "flips", "after mutation"
    for child, genes in enumerate(children):
        flips = np.flatnonzero(unpack(genes ^ crossed[child], genome.length)) + 1
        yield (
            str(child + 1),
            f"{parents[child] + 1} × {parents[child ^ 1] + 1}",
            _cut(cuts[child // 2, 0], cuts[child // 2, 1], genome.length),
            genome.format(crossed[child]),
            " ".join(map(str, flips)) or "-",
            genome.format(genes),
        )


def _cut(start: int, stop: int, length: int) -> str:
    if start == SCATTERED:
        return "several"
    if start == stop:
        return "-"
    return f"after {start}" if stop == length else f"after {start}, {stop}"


def _columns(rows: list[Sequence[str]]) -> list[str]:
    """Align text by hand: a long trace has too many rows for rich's tables."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.rjust, row, widths)) for row in zip(*columns, strict=True)]
