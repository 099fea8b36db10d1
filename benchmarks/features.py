"""Measure feature selection: optima reached, search time, a large table, and accuracy.

    python benchmarks/features.py [optima] [large] [accuracy] [--seeds N]

The public tables are read from ../shared/data/features.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from mazega import api
from mazega.accuracy import assess
from mazega.problems.features import load
from mazega.problems.features.dataset import Dataset, read_dataset, waveform
from mazega.problems.features.problem import FeatureProblem

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "features"
# Letter's is exhaustive; waveform's are the best of 200 hill climbs.
BEST_KNOWN = [
    ("letter_ab", "1", 13.997673),
    ("waveform_01", "1", 5.923601),
    ("waveform_01", "2", 6.415053),
    ("waveform_01", "3", 1.299938),
    ("waveform_01", "polling", 1.299938),
]


def optima(seeds):
    print("table        criterion  climb  reached   median ms  slowest ms (CPU, search alone)")
    for table, criterion, best in BEST_KNOWN:
        problem = load(str(DATA / f"{table}.csv"), criterion=criterion)
        for settings in ({}, {"climb": 0}):
            api.start(problem, settings).advance()
            reached, times = 0, []
            for seed in range(seeds):
                run = api.start(problem, {"seed": seed, **settings})
                began = time.process_time()
                run.advance()
                times.append(1000 * (time.process_time() - began))
                reached += run.best_score >= best - 1e-6
            print(
                f"{table:12} {criterion:10} {'no' if settings else 'yes':5} {reached:4}/{seeds:<4}"
                f"{np.median(times):10.2f}{max(times):12.2f}"
            )


def large_table(informative, rows=10_000, columns=2000):
    """Two classes. Columns share 20 hidden factors, and some of them shift with the class."""
    rng = np.random.default_rng(informative)
    classes = rng.integers(2, size=rows)
    values = rng.standard_normal((rows, columns))
    values += rng.standard_normal((rows, 20))[:, rng.integers(20, size=columns)] * 0.5
    shifted = rng.permutation(columns)[:informative]
    values[:, shifted] += classes[:, None] * rng.uniform(0.1, 1.0, informative)
    return values.round(4), classes


def forward_selection(values, classes, adjusted):
    """The greedy score by criterion 1 or the default, written apart from the package."""
    first, second = values[classes == 0], values[classes == 1]
    spread = first.var(0, ddof=1) + second.var(0, ddof=1)
    gains = (first.mean(0) - second.mean(0)) ** 2 / spread
    if adjusted:
        gains = 4 * (gains - np.log(len(values)) * (1 / len(first) + 1 / len(second)) / 2)
    pairs = np.corrcoef(np.vstack([first - first.mean(0), second - second.mean(0)]).T) ** 2
    score = 0.0
    while gains.max() > 0:
        column = gains.argmax()
        score += gains[column]
        gains -= pairs[column]
        gains[column] = -np.inf
    return score


def large(seeds):
    for informative in (50, 2000):
        values, classes = large_table(informative)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "large.csv")
            header = ",".join(f"c{column}" for column in range(values.shape[1])) + ",class"
            np.savetxt(path, np.c_[values, classes], "%g", ",", header=header, comments="")
            print(f"10,000 x 2,000, {informative} informative")
            for options in ("--criterion 1 --classifier none", "--classifier none", ""):
                words = ["solve", "features", "--data", path, *options.split(), "--json"]
                began, used = time.perf_counter(), sum(os.times()[2:4])
                output = subprocess.check_output([sys.executable, "-m", "mazega", *words])
                result, seconds = json.loads(output), time.perf_counter() - began
                used = sum(os.times()[2:4]) - used
                greedy = forward_selection(values, classes, "--criterion" not in options)
                print(
                    f"  {options or 'defaults'}: {result['best']:.6f} (greedy {greedy:.6f}) with "
                    f"{result['solution']['count']} columns; search {result['seconds']:.2f} s, "
                    f"whole command {seconds:.1f} s ({used:.1f} s of CPU)"
                )


def tables():
    from sklearn import datasets

    for name in ("letter_ab", "waveform_01", "letter_full"):
        yield read_dataset(DATA / f"{name}.csv")
    for name in ("breast_cancer", "wine", "digits"):
        bunch = getattr(datasets, f"load_{name}")()
        names = tuple(map(str, bunch.feature_names)), tuple(map(str, bunch.target_names))
        yield Dataset(name, bunch.data, bunch.target, *names)
    yield waveform(700, classes=3, seed=1)


def accuracy(seeds):
    criteria, seeds = ("adjusted", "1", "2", "3", "voting"), max(1, seeds // 20)
    print(f"Points of accuracy against all columns, mean of {seeds} seeds (columns kept)")
    print(f"{'':28}{'all':>6}" + "".join(f"{criterion:>13}" for criterion in criteria))
    for data in tables():
        for classifier in ("bp", "rbf"):
            cells = []
            for criterion in criteria:
                problem, results = FeatureProblem(data, criterion, None, classifier), []
                for seed in range(seeds):
                    run = api.start(problem, {"seed": 10 * seed})
                    run.advance()
                    figures = assess(run)[0]["accuracy"]
                    results.append((100 * figures["chosen"], 100 * figures["all"]))
                chosen, everything = np.mean(results, axis=0)
                cells.append(
                    f"{chosen - everything:+8.2f} ({len(problem.chosen(run.best.point)):2})"
                )
            title = f"{data.name} ({len(data.columns)}) {classifier}"
            print(f"{title:28}{everything:6.2f}{''.join(cells)}", flush=True)


def main():
    parts = {"optima": optima, "large": large, "accuracy": accuracy}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--seeds", type=int, default=100, help="accuracy takes a twentieth")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](arguments.seeds)


if __name__ == "__main__":
    main()
