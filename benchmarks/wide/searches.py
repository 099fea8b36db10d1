"""Every algorithm on every problem that it fits, and under settings far from its own."""

import time
from functools import partial

import numba

import mazega
from benchmarks.wide.meter import figure, measure, print_markdown
from mazega import api
from mazega.catalog import ALGORITHMS, PROBLEMS
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.resolver import algorithms_for
from mazega.settings import SEARCH

SPAN = 0.01  # CPU seconds
ENDLESS = {"keep_going": True, "generations": 10**9}
SHARED = [name for name, entry in ALGORITHMS.items() if not entry.family and name != "subset"]

# Each is a target, its settings, and the one of them that grows tenfold.
EXTREMES = {
    "population 4": ("bob", {}, "population", 4),
    "population 100,000": ("bob", {}, "population", 100_000),
    "population 4, numbers": ("schwefel", {}, "population", 4),
    "population 100,000, numbers": ("schwefel", {}, "population", 100_000),
    "100,000 bits": ("bob", {}, "bits", 100_000),
    "mutation rate 0.05": ("bob", {"bits": 1000}, "mutation_rate", 0.05),
    "mutation rate 0.1, numbers": ("ackley", {"dimensions": 50}, "mutation_rate", 0.1),
    "1,000 dimensions": ("ackley", {}, "dimensions", 1000),
}


@numba.njit
def farthest(x):
    return max(x.max(), -x.min())


def problems(inputs):
    """Return a target and its settings by name. One with no size has its population grown."""
    scale = inputs.scale
    cases = {"maze": (inputs.maze, {})}
    for name, entry in PROBLEMS.items():
        if "data" in entry.settings:
            cases[name] = name, getattr(inputs, name)
        elif "dimensions" in entry.settings:
            cases[name] = name, {"dimensions": 13 * scale}
        else:
            cases[f"{name}*"] = name, {"population": 100 * scale}
    return cases | {
        "features, no climb": ("features", inputs.features | {"climb": 0}),
        "features, 8 of them": ("features", inputs.features | {"climb": 0, "features": 8}),
        "plain Python": (inputs.python, {}),
        "numba": (mazega.Function(farthest, [(-1, 1)] * 10 * scale), {}),
    }


def extremes(inputs):
    return {
        name: (target, settings | {growing: value * inputs.scale})
        for name, (target, settings, growing, value) in EXTREMES.items()
    }


def nanoseconds(plan):
    """Return the CPU time for each individual that is bred or scored: the least of three spans.

    The two counts differ: `gaot` breeds a whole population for 30 scores, and `maga` scores more.
    """
    run, brood, spans = Run(plan, 1), plan.rules.brood, []
    run.advance(0)
    for _ in range(3):
        evaluations, generation, began = run.evaluations, run.generation, time.process_time()
        while not run.advance(seconds=SPAN / 3) and time.process_time() - began < SPAN:
            pass
        count = max(run.evaluations - evaluations, brood * (run.generation - generation))
        if count:
            spans.append(1e9 * (time.process_time() - began) / count)
    return min(spans)


def costs(target, settings):
    """Return a cost for each algorithm that takes these settings."""
    problem, found = api.load(target, settings), {}
    search = {key: value for key, value in settings.items() if key in SEARCH} | ENDLESS
    for name in algorithms_for(problem):
        try:
            plan = api.plan(problem, search | {"algorithm": name})
        except InputError:  # such as a mutation rate for an algorithm that has none
            continue
        phase = plan
        while phase:  # loads the kernels, once for all forks
            Run(phase, 1)
            phase = phase.sequel
        found[name] = measure(partial(nanoseconds, plan))
    return found


def row(name, usual_case, large_case):
    usual, large = costs(*usual_case), costs(*large_case)

    def cell(algorithm):
        if algorithm not in usual or algorithm not in large:
            return ""
        if not (usual[algorithm] and large[algorithm]):
            return "failed"
        small, big = usual[algorithm].value, large[algorithm].value
        shown = figure(small) if small < 10_000 else f"{figure(small / 1000)}k"
        return f"{shown} ×{figure(round(big / small, 1))}"

    own = ", ".join(f"{name} {cell(name)}" for name in usual if name not in SHARED)
    peaks = (max(cost.megabytes for cost in found.values() if cost) for found in (usual, large))
    return [name, *map(cell, SHARED), own, " → ".join(f"{peak:,.0f}" for peak in peaks)]


def report(sizes, only):
    usual, large = (problems(inputs) | extremes(inputs) for inputs in sizes)
    print_markdown(
        "CPU nanoseconds for each individual bred or scored, and the factor by which that "
        "grows at ten times the size. The size is the problem's, or the population where it has "
        "none (*), or the number in the row's name. Memory is that of the hungriest algorithm.",
        ["Search", *SHARED, "Others", "Peak MB"],
        (row(name, usual[name], large[name]) for name in usual if only in name),
    )
