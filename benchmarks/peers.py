"""mazega beside genoxide and geatpy-rs, in one process, on one core.

    pip install ".[bench]" && python benchmarks/peers.py

The figure is individuals bred and scored per CPU second, warm: the median of interleaved rounds.
mazega runs through `Search`, as `mazega solve` does, with planning inside the timing. Each peer
gets a numba batch objective, and geatpy-rs a loop over its operators, which beats its templates.
"""

import argparse
import os
import statistics
import time

os.environ["RAYON_NUM_THREADS"] = "1"

import geatpy
import genoxide
import numba
import numpy as np

import mazega
from mazega import api
from mazega.cli.console import print_table
from mazega.maze.board import lay_out
from mazega.maze.bundled import open_maze
from mazega.maze.decoding import walker
from mazega.problems.functions import formulas
from mazega.search import Search

BOARD = lay_out(open_maze("bob").maze)
ONWARD, LAST, _, START, _ = walker(BOARD, 35).table
FITNESS = BOARD.closeness[BOARD.distances]


@numba.njit
def bob(bits):
    """Four moves a look-up, with mazega's own tables: the quickest of the walks that we tried."""
    scores = np.empty(len(bits))
    for row in range(len(bits)):
        place = np.uint32(START)
        for first in range(0, 64, 8):
            place = ONWARD[place + np.uint8(number(bits, row, first, 8))]
        scores[row] = FITNESS[LAST[place + np.uint8(4 * number(bits, row, 64, 6))]]
    return scores


@numba.njit(inline="always")
def number(bits, row, first, count):
    value = 0
    for bit in range(count):
        value = 2 * value + bits[row, np.uint64(first + bit)]
    return value


@numba.njit(fastmath=True)
def gray_sphere(bits):
    """Eight bits are gathered by one multiplication, and Gray code is undone for two variables."""
    scores, octets = np.zeros(len(bits)), np.asarray(bits, np.bool_).view(np.uint64)
    for row in range(len(bits)):
        total = 0.0
        for pair in range(10):
            code = 0
            for octet in range(5):
                eight = octets[row, np.uint64(5 * pair + octet)] * np.uint64(0x8040201008040201)
                code = code << 8 | np.int64(eight >> np.uint64(56))
            for shift in (1, 2, 4, 8, 16, 32):
                code ^= code >> shift
            for value in (code >> 20, (code ^ -(code >> 20 & 1)) & (2**20 - 1)):
                total += (value * (1024 / (2**20 - 1)) - 512) ** 2
        scores[row] = total
    return scores


own_ackley = numba.njit(formulas.ackley.function, _nrt=False, error_model="numpy")


@numba.njit
def ackley(points):
    """mazega's own kernel."""
    scores = np.empty(len(points))
    own_ackley(points, scores, 0)
    return scores


def numpy_ackley(points):
    spread, ripple = np.sqrt((points**2).mean(1)), np.cos(2 * np.pi * points).mean(1)
    return 20 + np.e - 20 * np.exp(-0.2 * spread) - np.exp(ripple)


def ours(target, **settings):
    def run(seed):
        search = Search.start(target, {"seed": seed, "keep_going": True, **settings})
        search.finish()
        return search.evaluations

    return run


def ours_planned(target, **settings):
    """Plan once for all seeds, as `mazega bench` does."""
    planned = api.start(target, {"keep_going": True, **settings})

    def run(seed):
        planned.restart(seed)
        planned.advance()
        return planned.evaluations

    return run


def ours_c(objective):
    def run(seed):
        settings = {"algorithm": "real", "generations": 500, "keep_going": True, "seed": seed}
        return mazega.minimize(objective, [(-32, 32)] * 30, batch=True, **settings).nfev

    return run


def genoxide_a(size, generations):
    def run(seed):
        genoxide.Ga(
            genoxide.Binary(70),
            population_size=size,
            select=genoxide.Roulette(),
            crossover=genoxide.PointCrossover(1),
            crossover_rate=0.7,
            mutation=genoxide.BitFlip(rate=0.001),
            scheme=genoxide.Generational(0),
            seed=seed,
        ).run(bob, generations=generations, batch=True)
        return size * (generations + 1)

    return run


def genoxide_b(seed):
    genoxide.Ga(
        genoxide.Binary(400),
        population_size=40,
        select=genoxide.Rank(2.0),
        crossover=genoxide.PointCrossover(1),
        crossover_rate=0.7,
        mutation=genoxide.BitFlip(rate=0.7 / 400),
        scheme=genoxide.SteadyState(36),
        objective="minimize",
        seed=seed,
    ).run(gray_sphere, generations=500, batch=True)
    return 40 + 36 * 500


def genoxide_c(objective):
    def run(seed):
        genoxide.Ga(
            genoxide.Real((-32, 32), 30),
            population_size=100,
            select=genoxide.Tournament(3),
            crossover=genoxide.ArithmeticCrossover(),
            crossover_rate=0.9,
            mutation=genoxide.PolynomialMutation(20.0, rate=1 / 30),
            scheme=genoxide.Generational(0),
            objective="minimize",
            seed=seed,
        ).run(objective, generations=500, batch=True)
        return 100 * 501

    return run


def geatpy_a(size, generations):
    def run(seed):
        genes = np.random.default_rng(seed).integers(0, 2, (size, 70), np.int32)
        fitness = bob(genes)
        for _ in range(generations):
            genes = geatpy.xovsp(genes.take(geatpy.rws(fitness[:, None], size), 0), 0.7)
            genes = geatpy.mutbin("BG", genes, None, 0.001)
            fitness = bob(genes)
        return size * (generations + 1)

    return run


def geatpy_b(seed):
    genes = np.random.default_rng(seed).integers(0, 2, (40, 400), np.int32)
    scores = gray_sphere(genes)
    for _ in range(500):
        children = geatpy.xovsp(genes.take(geatpy.sus(geatpy.ranking(scores[:, None]), 36), 0), 0.7)
        children = geatpy.mutbin("BG", children, None, 0.7 / 400)
        worst = scores.argsort()[4:]
        genes[worst], scores[worst] = children, gray_sphere(children)
    return 40 + 36 * 500


def geatpy_c(seed):
    field = geatpy.crtfld("RI", np.zeros(30), np.tile([[-32.0], [32.0]], 30), np.ones((2, 30)))
    genes = np.random.default_rng(seed).uniform(-32, 32, (100, 30))
    scores = ackley(genes)
    for _ in range(500):
        genes = geatpy.reclin(genes.take(geatpy.tour(-scores[:, None], 100, 3), 0), 0.9)
        genes = geatpy.mutpolyn("RI", genes, field, 1 / 30, 20)
        scores = ackley(genes)
    return 100 * 501


def workload_a(size, generations):
    settings = {"algorithm": "classic", "population": size, "generations": generations}
    return ours("bob", **settings), genoxide_a(size, generations), geatpy_a(size, generations)


WORKLOADS = {
    "A": workload_a(140, 10_000),
    "A, 10,000": workload_a(10_000, 150),
    "B": (ours("sphere", preset="source"), genoxide_b, geatpy_b),
    "B, planned once": (ours_planned("sphere", preset="source"), genoxide_b, geatpy_b),
    "C": (ours("ackley", dimensions=30, algorithm="real"), genoxide_c(ackley), geatpy_c),
    "C, numba objective": (ours_c(ackley), genoxide_c(ackley), geatpy_c),
    "C, numpy objective": (ours_c(numpy_ackley), genoxide_c(numpy_ackley)),
}


def rate(run, seed):
    """Millions of individuals a CPU second, over at least a tenth of a second."""
    began, individuals = time.process_time(), 0
    while (spent := time.process_time() - began) < 0.1:
        individuals += run(seed)
        seed += 1
    return individuals / spent / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", nargs="+", default=WORKLOADS, choices=WORKLOADS)
    args = parser.parse_args()
    # Freeing one large block stops glibc from mapping and faulting in each array of a peer anew.
    np.ones(30 * 2**20, np.uint8)
    rows = []
    for name in args.only:
        runs = WORKLOADS[name]
        for run in runs:
            run(0)
        rounds = [[rate(run, 1000 * k) for run in runs] for k in range(args.rounds)]
        own, *peers = map(statistics.median, zip(*rounds, strict=True))
        cells = [f"{figure:.1f} M" for figure in (own, *peers)] + [""] * (2 - len(peers))
        rows.append([name, *cells, f"{own / max(peers):.1f}×"])
    print_table(["Workload", "mazega", "genoxide", "geatpy-rs", "Over the faster"], rows)


if __name__ == "__main__":
    main()
