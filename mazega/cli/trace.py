"""`solve --trace`: each generation, as a lecture would put it on the board."""

from collections.abc import Iterator

import numpy as np

from mazega.cli.console import print_lines
from mazega.engine.bits import format_bits, unpack
from mazega.engine.breeding import Breeding, breed
from mazega.engine.crossover import SCATTERED
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.search import Search

Columns = dict[str, list[str]]


def print_trace(search: Search) -> None:
    """Run a search to its end, printing as it goes. Individuals and bits count from 1."""
    if search.run.plan.objective.genome.kind != "bits":
        algorithm = search.run.plan.settings["algorithm"]
        raise InputError(f"--trace shows bit strings, and {algorithm} has none. Try another.")
    while True:
        run = search.run
        stopped = search.advance(0)
        generation, events = run.generation, breed(run)
        lines = [f"Generation {generation}", *_aligned(_population(run, events)), ""]
        if children := _children(events, run.plan.objective.genome.length):
            lines += [*_aligned(children), ""]
        print_lines(lines)
        if stopped:
            return


def _population(run: Run, events: Breeding) -> Columns:
    length, problem = run.plan.objective.genome.length, run.plan.problem
    points = run.decode(events.genes)
    columns = {"#": _numbers(len(points)), "chromosome": _chromosomes(events.genes, length)}
    if isinstance(problem, MazeProblem):
        cells = (divmod(cell, problem.maze.cols) for cell in points[:, 0].tolist())
        columns["ends at"] = [f"{row},{col}" for row, col in cells]
    elif run.phase.objective.decoder:
        more = " ..." * (points.shape[1] > 4)
        columns["value"] = [
            " ".join(f"{x:.6g}" for x in xs) + more for xs in points[:, :4].tolist()
        ]
    else:
        columns["value"] = _ones(points, length)
    columns["fitness" if problem.maximise else "score"] = [
        f"{score:.6g}" for score in events.scores.tolist()
    ]
    if events.shares is not None:
        columns["share"] = [f"{share:.2f}" for share in events.shares.tolist()]
    return columns


def _children(events: Breeding, length: int) -> Columns:
    crossed, children = events.crossed, events.children
    if events.parents is None or events.cuts is None or crossed is None or children is None:
        return {}
    parents, cuts, brood = (events.parents + 1).tolist(), events.cuts.tolist(), range(len(children))
    return {
        "child": _numbers(len(children)),
        "parents": [f"{parents[child]} × {parents[child ^ 1]}" for child in brood],
        "cut": [_cut(cuts[child // 2], length) for child in brood],
        "after crossover": _chromosomes(crossed, length),
        "flips": _ones(children ^ crossed, length),
        "after mutation": _chromosomes(children, length),
    }


def _numbers(count: int) -> list[str]:
    return [*map(str, range(1, count + 1))]


def _chromosomes(genes: Array, length: int) -> list[str]:
    digits = format_bits(unpack(genes, length))
    return [digits[start : start + length] for start in range(0, len(digits), length)]


def _ones(genes: Array, length: int) -> list[str]:
    """List the places of each chromosome's ones."""
    places: list[list[str]] = [[] for _ in range(len(genes))]
    for row, bit in np.argwhere(unpack(genes, length)).tolist():
        places[row].append(str(bit + 1))
    return [" ".join(each) or "-" for each in places]


def _cut(stretch: list[int], length: int) -> str:
    start, stop = stretch
    if start == SCATTERED:
        return "several"
    if start == stop:
        return "-"
    return f"after {start}" if stop == length else f"after {start}, {stop}"


def _aligned(columns: Columns) -> Iterator[str]:
    """Align text by hand: a long trace has too many rows for rich's tables."""
    padded = []
    for title, cells in columns.items():
        width = max(len(title), *map(len, cells))
        padded.append([cell.rjust(width) for cell in (title, *cells)])
    return map("  ".join, zip(*padded, strict=True))
