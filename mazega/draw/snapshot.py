"""From a run on a maze to what is drawn of it. Looking changes nothing in the run."""

import numpy as np

from mazega.draw.scene import Snapshot
from mazega.draw.walk_view import Crowd, Walk
from mazega.engine.bits import unpack
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.maze.archive import Archive, chromosome_to, origins
from mazega.maze.decoding import moves_of
from mazega.maze.problem import MazeProblem
from mazega.maze.walks import trace, walk_all

_MOST_WALKERS = 400
_MOST_MOVES = 3_000_000
_MOST_CELLS = 120_000
_MOST_COLUMNS = 1024


def take(run: Run, row: int | None = None, moves: Array | None = None) -> Snapshot:
    """Picture the present generation. Bob is its best, or that `row`, or walks those `moves`.

    Under elites the crowd are the latest children, and the best is the archive's.
    """
    problem, genes, length = problem_of(run), run.state.genes, gene_count(run)
    archive, inherited, pace = archive_of(run), 0, 1.0
    if moves is not None:
        row = None
    elif row is None and (archive or _best_is_outside(run)):
        moves = best_moves(run)
    else:
        row = int(run.state.scores.argmax()) if row is None else row
        moves = moves_of(unpack(genes[row], 2 * length))
        if archive:
            prefix = chromosome_to(problem.board, archive, int(origins(genes[row])))
            moves, inherited = np.concatenate((prefix, moves)), len(prefix)
    bob = walk(problem, moves)
    if archive and row is None:
        pace = length / max(1, bob.length)
    order = np.argsort(-run.state.fitness, kind="stable")
    rows = order[evenly(len(order), min(_MOST_WALKERS, max(8, _MOST_MOVES // length)))]
    stride = -(-len(rows) * length // _MOST_CELLS)
    crowd = Crowd(places(problem, walk_rows(run, rows, stride)), stride)
    matrix, size = _matrix(genes[rows], length), (len(genes), length)
    return Snapshot(
        problem.maze, run.generation, bob, row, crowd, rows, matrix, size, inherited, pace
    )


def best_moves(run: Run) -> Array:
    """Return the moves of the best individual ever scored."""
    return moves_of(problem_of(run).chromosome(run.best))


def _best_is_outside(run: Run) -> bool:
    """Say whether this generation found a new best, but gave it no place in the population."""
    new = run.state.clock.best_generation == run.generation
    return bool(new and run.best_score > run.state.scores.max())


def walk_rows(run: Run, rows: Array, stride: int, visits: Array | None = None) -> Array:
    """Walk some of the population. See `walk_all`."""
    board, genes = problem_of(run).board, run.state.genes[rows]
    starts = origins(genes) if archive_of(run) else np.full(len(rows), board.start)
    return walk_all(board, genes, starts, gene_count(run), stride, visits)


def gene_count(run: Run) -> int:
    return run.plan.objective.genome.length // 2


def archive_of(run: Run) -> Archive | None:
    return run.context.memory if isinstance(run.context.memory, Archive) else None


def problem_of(run: Run) -> MazeProblem:
    problem = run.plan.problem
    if not isinstance(problem, MazeProblem):
        raise TypeError(f"{problem.name} is not a maze")
    return problem


def walk(problem: MazeProblem, moves: Array) -> Walk:
    """Walk moves from the start, as far as an exit."""
    cells = np.zeros(len(moves) + 1, np.int64)
    trace(problem.board, np.ascontiguousarray(moves, np.uint8), cells)
    arrives = bool(problem.board.distances[cells[-1]] == 0)
    if arrives:
        cells = cells[: np.argmax(cells == cells[-1]) + 1]
    return Walk(moves, places(problem, cells), arrives)


def places(problem: MazeProblem, cells: Array) -> Array:
    """Turn cells' numbers into rows and columns, along a new last axis."""
    return np.stack(np.divmod(cells, problem.maze.cols), axis=-1).astype(np.int16)


def evenly(count: int, most: int) -> Array:
    """Return all the numbers below `count`, or `most` of them evenly spread."""
    return np.arange(min(count, most)) * count // max(1, min(count, most))


def _matrix(genes: Array, length: int) -> Array:
    """Read an even sample of the moves straight from packed chromosomes."""
    columns = evenly(length, _MOST_COLUMNS)
    shifts = (62 - 2 * (columns % 32)).astype(np.uint64)
    moves: Array = (genes[:, columns // 32] >> shifts).astype(np.uint8) & 3
    return moves
