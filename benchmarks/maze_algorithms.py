"""classic, novelty and elites with their defaults, by kind of maze, as a Markdown table.

    python benchmarks/maze_algorithms.py

Each maze gets seeds 0 to 4. The contest mazes are read from ../shared/mazes, where that exists.
"""

import statistics
from pathlib import Path

from mazega import api
from mazega.engine.run import Run
from mazega.maze.generators import KINDS, generate

ALGORITHMS = ("classic", "novelty", "elites")
CONTEST = Path(__file__).resolve().parents[2] / "shared" / "mazes" / "micromouse"


def kinds():
    yield "`bob`", [api.load("bob")]
    yield "`trap`", [api.load("trap")]
    for kind in KINDS:
        yield f"{kind}, 33 × 33", [api.load(generate(kind, 33, 33, seed)) for seed in range(10)]
    contest = [api.load(path) for path in sorted(CONTEST.glob("*"))]
    for side in (33, 65):
        if found := [p for p in contest if p.maze.rows == side and p.shortest]:
            yield f"micromouse, {side} × {side}", found


def measure(problems, algorithm):
    runs, ratios, evaluations = 0, [], []
    for problem in problems:
        run = Run(api.plan(problem, {"algorithm": algorithm}), 0)
        for seed in range(5):
            run.restart(seed)
            run.advance()
            runs += 1
            if run.solved:
                ratios.append(problem.measures(run.best)["route_ratio"])
                evaluations.append(run.evaluations)
    if not ratios:
        return "0%"
    ratio, spent = statistics.median(ratios), statistics.median(evaluations)
    return f"{len(ratios) / runs:.0%}, {ratio:.2f}×, {spent:,.0f}"


if __name__ == "__main__":
    print("| Kind | Mazes |", " | ".join(f"`{name}`" for name in ALGORITHMS), "|")
    print("|---" * (2 + len(ALGORITHMS)) + "|")
    for kind, problems in kinds():
        cells = " | ".join(measure(problems, name) for name in ALGORITHMS)
        print(f"| {kind} | {len(problems)} | {cells} |", flush=True)
