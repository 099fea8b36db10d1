"""The layers that a run on a maze has to show."""

from functools import lru_cache

import numpy as np

from mazega.draw import layers
from mazega.draw.layers import Layer, shade
from mazega.draw.snapshot import evenly, gene_count, problem_of, walk_rows
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.maze.problem import MazeProblem

HEAT, LANDSCAPE, NOVELTY, ARCHIVE = "Heat map", "Fitness landscape", "Novelty map", "Archive"

_OWN = {"novelty": NOVELTY, "elites": ARCHIVE}
_MOST_MOVES = 20_000_000
_MOST_NUMBERED = 300_000


def own(run: Run) -> str:
    """Name the layer that shows this run's algorithm at work, if it has one."""
    return _OWN.get(run.plan.settings["algorithm"], "")


def available(run: Run) -> list[str]:
    return [name for name in (own(run), HEAT, LANDSCAPE) if name]


def make(run: Run, name: str) -> Layer | None:
    """Return one of the `available` layers for the run's present generation, if one is named."""
    if not name:
        return None
    problem = problem_of(run)
    if name == LANDSCAPE:
        return _landscape(problem)
    if name == ARCHIVE:
        return _archive(problem, run.context.memory.lengths)
    if name == NOVELTY:
        return _counted(
            problem, run.context.memory.endings, layers.NOVELTY, ("Few ended here", "Many")
        )
    moves, visits = gene_count(run), np.zeros(problem.maze.walls.size, np.uint32)
    walk_rows(run, evenly(len(run.state.genes), max(1, _MOST_MOVES // moves)), moves, visits)
    return _counted(problem, visits, layers.HEAT, ("Seldom visited", "Often"))


def traps(problem: MazeProblem, cells: Array) -> Array:
    """Say of cells whether every open move from them leads to a lower fitness."""
    board, trapped = problem.board, problem.board.doors[cells] > 0
    for move, offset in enumerate(board.offsets):
        is_open = board.doors[cells] >> move & 1 == 1
        trapped &= ~is_open | (board.distances[cells + offset * is_open] > board.distances[cells])
    return np.asarray(trapped)


def _counted(
    problem: MazeProblem, counts: Array, ramp: layers.Ramp, ends: tuple[str, str]
) -> Layer:
    """Shade counts by their square root, working only on the cells that have any."""
    shape, cells = problem.maze.walls.shape, np.flatnonzero(counts)
    shades, roots = np.zeros(len(counts), np.uint8), np.sqrt(counts[cells])
    shades[cells] = shade(roots / roots.max(initial=1))
    numbers = counts.reshape(shape).astype(np.int64) if len(counts) <= _MOST_NUMBERED else None
    return Layer(shades.reshape(shape), ramp, ends, numbers)


def _archive(problem: MazeProblem, lengths: Array) -> Layer:
    lengths = lengths.reshape(problem.maze.walls.shape)
    longest = int(lengths.max())
    shades = (-(-np.arange(longest + 1) * layers.SHADES // longest)).astype(np.uint8).take(lengths)
    numbers = lengths.astype(np.int64) - 1 if lengths.size <= _MOST_NUMBERED else None
    return Layer(shades, layers.ARCHIVE, ("Archived in 0 moves", f"{longest - 1:,}"), numbers)


@lru_cache(maxsize=1)
def _landscape(problem: MazeProblem) -> Layer:
    walls, board = problem.maze.walls, problem.board
    distances = board.distances.reshape(walls.shape)
    farthest = max(1, int(distances.max()))
    shades = shade((1 - np.arange(farthest + 1) / farthest) ** 2)[distances] * ~walls
    if walls.size > _MOST_NUMBERED:
        return Layer(shades, layers.LANDSCAPE, ("Low fitness", "High"))
    trapped = traps(problem, np.arange(walls.size)).reshape(walls.shape)
    ends = ("Rings are traps · Low fitness", "High")
    return Layer(shades, layers.LANDSCAPE, ends, board.closeness[distances], trapped)
