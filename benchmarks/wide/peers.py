"""Searches that genoxide or geatpy-rs also does, away from the workloads that were tuned."""

import statistics

import numba
import numpy as np

import mazega
from benchmarks import peers
from benchmarks.peers import geatpy, genoxide
from benchmarks.wide.meter import figure, print_markdown

ROUNDS = 3


@numba.njit
def ones(bits):
    scores = np.zeros(len(bits))
    for row in range(len(bits)):
        scores[row] = bits[row].sum()
    return scores


def numpy_ones(bits):
    return bits.sum(axis=1)


def generations_for(size, length):
    return min(500, max(2, 20_000_000 // (size * length)))


def bit_strings(length, rate, objective=ones, batch=True, size=60):
    """The classic GA. All three get the same objective."""
    generations = generations_for(size, length)

    def ours(seed):
        settings = {"population": size, "generations": generations, "mutation_rate": rate}
        return mazega.maximize(
            objective, bits=length, batch=batch, algorithm="classic", seed=seed, **settings
        ).nfev

    def with_genoxide(seed):
        genoxide.Ga(
            genoxide.Binary(length),
            population_size=size,
            select=genoxide.Roulette(),
            crossover=genoxide.PointCrossover(1),
            crossover_rate=0.7,
            mutation=genoxide.BitFlip(rate=rate),
            scheme=genoxide.Generational(0),
            seed=seed,
        ).run(objective, generations=generations, batch=batch)
        return size * (generations + 1)

    def with_geatpy(seed):
        genes = np.random.default_rng(seed).integers(0, 2, (size, length), np.int32)
        fitness = objective(genes)
        for _ in range(generations):
            genes = geatpy.xovsp(genes[geatpy.rws(1.0 * fitness[:, None], size)], 0.7)
            genes = geatpy.mutbin("BG", genes, None, rate)
            fitness = objective(genes)
        return size * (generations + 1)

    return (ours, with_genoxide, with_geatpy)[: 2 + batch]


def numbers(dimensions, size=100, changes=1, objective=peers.ackley, batch=True):
    """The GA on real genes, with so many mutations a child. All three get the same objective."""
    generations, rate = generations_for(size, dimensions), changes / dimensions

    def ours(seed):
        settings = {"population": size, "generations": generations, "mutation_rate": rate}
        bounds = np.tile([-32, 32], (dimensions, 1))
        return mazega.minimize(
            objective, bounds, batch=batch, algorithm="real", seed=seed, **settings
        ).nfev

    def with_genoxide(seed):
        genoxide.Ga(
            genoxide.Real((-32, 32), dimensions),
            population_size=size,
            select=genoxide.Tournament(3),
            crossover=genoxide.ArithmeticCrossover(),
            crossover_rate=0.9,
            mutation=genoxide.PolynomialMutation(20.0, rate=rate),
            scheme=genoxide.Generational(0),
            objective="minimize",
            seed=seed,
        ).run(objective, generations=generations, batch=batch)
        return size * (generations + 1)

    def with_geatpy(seed):
        ranges = np.tile([[-32.0], [32.0]], dimensions)
        field = geatpy.crtfld("RI", np.zeros(dimensions), ranges, np.ones((2, dimensions)))
        genes = np.random.default_rng(seed).uniform(-32, 32, (size, dimensions))
        scores = objective(genes)
        for _ in range(generations):
            genes = geatpy.reclin(genes[geatpy.tour(-scores[:, None], size, 3)], 0.9)
            genes = geatpy.mutpolyn("RI", genes, field, rate, 20)
            scores = objective(genes)
        return size * (generations + 1)

    return (ours, with_genoxide, with_geatpy)[: 2 + batch]


def swarm(dimensions):
    generations = generations_for(40, dimensions)

    def with_genoxide(seed):
        space = genoxide.Real((-32, 32), dimensions)
        search = genoxide.Pso(space, population_size=40, objective="minimize", seed=seed)
        search.run(peers.ackley, generations=generations, batch=True)
        return 40 * (generations + 1)

    settings = {"algorithm": "pso", "dimensions": dimensions, "generations": generations}
    return peers.ours("ackley", **settings), with_genoxide


SEARCHES = {
    "bob, population 4": peers.workload_a(4, 5000),
    "bob, population 1,000,000": peers.workload_a(1_000_000, 2),
    "1,000 bits": bit_strings(1000, 0.001),
    "100,000 bits": bit_strings(100_000, 0.001, size=10),
    "1,000 bits, mutation rate 0.5": bit_strings(1000, 0.5),
    "100 bits, numpy objective": bit_strings(100, 0.01, numpy_ones),
    "10,000 bits, numpy objective": bit_strings(10_000, 0.001, numpy_ones),
    "100 bits, plain objective": bit_strings(100, 0.01, np.count_nonzero, batch=False),
    "real, population 4": numbers(10, size=4),
    "real, population 100,000": numbers(10, size=100_000),
    "real, 1,000 dimensions": numbers(1000),
    "real, mutation rate 1": numbers(50, changes=50),
    "real, population 4, numpy objective": numbers(10, size=4, objective=peers.numpy_ackley),
    "real, 1,000 dimensions, numpy objective": numbers(1000, objective=peers.numpy_ackley),
    "real, plain objective": numbers(10, objective=lambda x: x @ x, batch=False),
    "pso, 10 dimensions": swarm(10),
    "pso, 1,000 dimensions": swarm(1000),
}


def row(name, runs):
    for run in runs:
        run(0)
    rounds = [[1e3 / peers.rate(run, 1000 * k) for run in runs] for k in range(ROUNDS)]
    own, *others = map(statistics.median, zip(*rounds, strict=True))
    cells = [figure(time) for time in (own, *others)] + [""] * (2 - len(others))
    return [name, *cells, f"{min(others) / own:.1f}×"]


def report(sizes, only):
    print_markdown(
        "Beside the peers: CPU nanoseconds for each individual, set-up included. The objective is "
        "a numba batch function unless the row says otherwise.",
        ["Search", "mazega", "genoxide", "geatpy-rs", "Over the faster"],
        (row(name, runs) for name, runs in SEARCHES.items() if only in name),
    )
