import csv
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from mazega import api
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.maze.generators import KINDS, generate
from mazega.maze.grid import Maze
from mazega.search import Search


def public_problems(shared):
    with (shared / "mazes" / "expected.csv").open() as file:
        for row in csv.DictReader(file):
            words = row["options"].replace("--", "").split()
            if row["shortest"]:
                settings = dict(zip(words[::2], words[1::2], strict=True))
                yield api.load(shared / "mazes" / row["file"], settings), int(row["shortest"])


def test_defaults_solve_every_public_maze(shared, walk):
    for problem, shortest in public_problems(shared):
        search = Search.start(problem, {"seed": 0})
        search.finish()
        result = search.result()
        assert walk(problem.maze, result["solution"]["chromosome"]) in problem.maze.exits
        if result["algorithm"] == "elites":
            assert len(result["solution"]["moves"]) == shortest, problem.name


def test_novelty_solves_most_contest_mazes(shared):
    solved = []
    for path in sorted((shared / "mazes" / "micromouse").iterdir()):
        problem = api.load(path)
        if problem.maze.rows == 33 and problem.shortest:
            run = api.start(problem, {"algorithm": "novelty", "seed": 0})
            run.advance()
            solved.append(run.solved)
    assert np.mean(solved) >= 0.8


def test_novelty_rewards_rare_endings():
    run = api.start("spiral", {"algorithm": "novelty", "seed": 1, "keep_going": True})
    endings = Counter()
    for generation in range(5):
        run.advance(min(generation, 1))
        ends = run.decode(run.state.genes)[:, 0].tolist()
        endings.update(ends)
        assert run.state.fitness == pytest.approx([endings[end] ** -2 for end in ends])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("population", [1, 140])
def test_elites_ends_on_a_shortest_route(walk, kind, population):
    problem = api.load(generate(kind, 41, 60, 3))
    run = api.start(problem, {"algorithm": "elites", "seed": 0, "population": population})
    assert run.advance() == Stop.FINISHED
    chromosome = problem.solution(run.best)["chromosome"]
    assert walk(problem.maze, chromosome) in problem.maze.exits
    assert len(chromosome) == 2 * problem.shortest


@pytest.mark.parametrize("budget", [1, 100, 333, 700])
def test_elites_best_scores_what_it_claims_when_cut_short(walk, budget):
    run = api.start("labyrinth", {"seed": 0, "evaluations": budget})
    run.advance()
    maze = run.plan.problem.maze
    end = walk(maze, run.plan.problem.solution(run.best)["chromosome"])
    assert run.best_score == 1 / (1 + abs(np.subtract(maze.exits, end)).sum(1).min())


@pytest.mark.parametrize("seed", range(6))
def test_elites_adapts_as_walls_come_and_go(walk, seed):
    rng = np.random.default_rng(seed)
    maze = Maze(np.zeros((12, 15), bool), (0, 0), ((11, 14), (2, 13)))
    settings = {"algorithm": "elites", "population": 20}
    run = Run(api.plan(maze, settings), seed)
    for _ in range(25):
        run.advance(int(rng.integers(0, 30)))
        walls = rng.random(maze.walls.shape) < 0.3
        walls = np.where(rng.random(walls.shape) < 0.2, walls, maze.walls)
        walls[tuple(np.transpose([maze.start, *maze.exits]))] = False
        maze = replace(maze, walls=walls)
        run = run.changed(api.plan(maze, settings, interactive=True))
        finished, problem = run.copy(), run.plan.problem
        assert finished.advance() == Stop.FINISHED
        assert finished.solved == (problem.shortest is not None)
        if finished.solved:
            chromosome = problem.solution(finished.best)["chromosome"]
            assert walk(maze, chromosome) in maze.exits
            assert len(chromosome) == 2 * problem.shortest
