"""How far each algorithm gets on the 24 BBOB functions, through `mazega.minimize`.

    pip install ioh && python benchmarks/bbob.py

The figure is the share of COCO's 51 targets, from 100 down to 1e-8 above the optimum, that one run
reaches, averaged over the functions. scipy's differential evolution gets the same budget.
"""

import argparse

import ioh
import numpy as np
from scipy.optimize import differential_evolution

import mazega
from mazega.cli.console import print_table

TARGETS = np.logspace(2, -8, 51)
ALGORITHMS = ("refine", "pso", "sheffield", "gaot", "real", "random")


def ours(algorithm):
    def search(problem, budget, seed):
        settings = {"algorithm": algorithm, "evaluations": budget, "seed": seed}
        found = mazega.minimize(
            lambda points: problem(points.tolist()), problem.bounds, batch=True, **settings
        )
        return found.fun

    return search


def scipy_de(problem, budget, seed):
    bounds = np.transpose([problem.bounds.lb, problem.bounds.ub])
    limits = {"maxiter": budget // (15 * len(bounds)) - 1, "tol": 0, "polish": False}
    return differential_evolution(
        lambda points: np.array(problem(points.T.tolist())),
        bounds,
        vectorized=True,
        updating="deferred",
        seed=seed,
        **limits,
    ).fun


def share(search, dimensions, instance, budget):
    problems = [ioh.get_problem(number, instance, dimensions) for number in range(1, 25)]
    gaps = [search(p, budget, seed) - p.optimum.y for seed, p in enumerate(problems)]
    return np.mean(np.array(gaps)[:, None] <= TARGETS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dimensions", type=int, nargs="+", default=[2, 5, 10, 20])
    parser.add_argument("--instance", type=int, default=5)
    parser.add_argument("--evaluations", type=int, default=20_000)
    args = parser.parse_args()
    searches = {name: ours(name) for name in ALGORITHMS} | {"scipy": scipy_de}
    rows = []
    for name, search in searches.items():
        shares = (share(search, size, args.instance, args.evaluations) for size in args.dimensions)
        rows.append([name, *(f"{value:.0%}" for value in shares)])
    print_table(["Algorithm", *(f"{size}-D" for size in args.dimensions)], rows)


if __name__ == "__main__":
    main()
