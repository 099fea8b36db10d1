import numpy as np
import pytest

from mazega import api
from mazega.engine.bits import parse_bits
from mazega.engine.run import Run
from mazega.maze.decoding import moves_of
from mazega.maze.grid import MOVE_LETTERS, Maze


def test_the_lectures_chromosome_decodes_to_its_moves():
    moves = moves_of(parse_bits("111110011011101110010101"))
    assert "".join(MOVE_LETTERS[move] for move in moves) == "WWESEWEWESSS"


@pytest.mark.parametrize("side", [7, 70])  # walked four moves at a time, and two
@pytest.mark.parametrize("bits", [2, 6, 8, 64, 70, 128, 202, 4100])
def test_scores_equal_a_slow_walks(walk, side, bits):
    walls = np.random.default_rng(bits).random((side, side + 3)) < 0.2
    start, exits = (1, 1), ((3, 4), (6, 0))
    walls[tuple(np.transpose([start, *exits]))] = False
    maze = Maze(walls, start, exits)
    settings = {"algorithm": "classic", "bits": bits, "population": 171}
    run = Run(api.plan(maze, settings, interactive=True), 0)
    run.advance(0)
    ends = [walk(maze, run.plan.objective.genome.format(genes)) for genes in run.state.genes]
    distances = abs(np.array(ends)[:, None] - np.array(exits)).sum(2).min(1)
    assert (run.state.scores == 1 / (1 + distances)).all()


def test_the_classic_ga_solves_bob_as_often_as_a_plain_implementation():
    run, seeds, solved_at = api.start("bob", {"generations": 100}), 2000, []
    for seed in range(seeds):
        run.restart(seed)
        run.advance()
        solved_at.append(run.generation if run.solved else np.inf)
    for generation, share in {10: 0.175, 20: 0.577, 50: 0.836, 100: 0.889}.items():
        error = np.sqrt(share * (1 - share) * (1 / seeds + 1 / 10_000))
        assert np.mean(np.array(solved_at) <= generation) == pytest.approx(share, abs=3 * error)
