"""The tables, claims and five plots of the fault diagnosis study."""

import math
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.study.report.findings import Claim, Figure, Line, LinePlot, Table, all_hold

GRID: dict[str, tuple[Any, Any]] = {
    "selection": ("roulette", "tournament"),
    "crossover": ("one-point", "two-point"),
    "crossover_rate": (0.4, 0.8),
    "mutation_rate": (0.001, 0.011),
    "elite": (0, 1),
}
"""Of each pair, the source prefers the second."""
TOURNAMENTS = (2, 4, 8, 16)
POPULATIONS = (80, 160)

_SURE = 2.58
"""A difference of this many standard errors arises by chance once in a hundred studies."""

_TITLES = ("Selection", "Crossover", "Crossover rate", "Mutation rate", "Elite")
_PREFERENCES = (
    "Tournaments are more reliable than roulette.",
    "Two-point crossover is more reliable than one-point.",
    "A higher crossover rate is more reliable.",
    "A higher mutation rate is more reliable.",
    "Elitism is more reliable than none.",
)


class Reliability(NamedTuple):
    """Shares of the symptom sets that were solved. The last axis is the run."""

    grid: Array  # with an axis for each of GRID
    tournaments: Array
    populations: Array
    sets: int

    def level(self, setting: str, choice: int) -> Array:
        return np.asarray(self.grid.take(choice, axis=list(GRID).index(setting)))

    def gain(self, setting: str, selection: int) -> Array:
        """What a setting's second choice gains on its first, under one selection."""
        return np.asarray(self.level(setting, 1)[selection] - self.level(setting, 0)[selection])

    def error(self, *shares: Array) -> float:
        """The standard error of a sum or difference of their means.

        It takes every set to be equally hard, which overstates it.
        """
        return math.sqrt(sum((s * (1 - s)).mean() / (s.size * self.sets) for s in shares))

    def compare(self, text: str, better: Array, worse: Array, evidence: str = "") -> Claim:
        figures = f"{better.mean():.1%} against {worse.mean():.1%}{evidence}"
        return Claim(
            text, _verdict(better.mean() - worse.mean(), self.error(better, worse)), figures
        )


def _verdict(difference: float, error: float) -> bool | None:
    return bool(difference > 0) if abs(difference) > _SURE * error else None


def _row(labels: tuple[Any, ...], runs: Array) -> list[Any]:
    return [
        *labels,
        *(Figure(float(share), ".1%") for share in (runs.mean(), runs.min(), runs.max())),
    ]


def tables(reliability: Reliability) -> list[Table]:
    figures = ("Reliability", "Worst run", "Best run")
    runs = reliability.grid.reshape(-1, reliability.grid.shape[-1])
    best = frozenset([int(runs.mean(axis=1).argmax())])
    note = "The other settings are those that the source recommends."
    return [
        Table(
            "The 32 settings",
            (*_TITLES, *figures),
            list(map(_row, product(*GRID.values()), runs, strict=True)),
            left=2,
            marked=best,
        ),
        Table(
            "Tournament sizes",
            ("Size", *figures),
            list(map(_row, product(TOURNAMENTS), reliability.tournaments, strict=True)),
            note,
        ),
        Table(
            "Populations",
            ("Population", *figures),
            list(map(_row, product(POPULATIONS), reliability.populations, strict=True)),
            note,
        ),
    ]


def claims(reliability: Reliability) -> list[Claim]:
    level, compare, sizes = reliability.level, reliability.compare, reliability.tournaments
    found = [
        compare(text, level(name, 1), level(name, 0), ", over 16 settings each")
        for text, name in zip(_PREFERENCES, GRID, strict=True)
    ]
    roulette, tournament = (reliability.gain("crossover_rate", k).mean() for k in (0, 1))
    error = reliability.error(*(half for k in (0, 1) for half in level("crossover_rate", k)))
    low, high = (level("mutation_rate", k)[1].reshape(-1, sizes.shape[1]) for k in (0, 1))
    weakest = low.mean(axis=1).argmin()
    by_roulette = reliability.gain("elite", 0).mean()
    steps = [compare("", *sizes[k : k + 2]).holds for k in range(len(sizes) - 1)]
    return [
        *found,
        compare(
            "Elitism helps under tournaments in particular.",
            level("elite", 1)[1],
            level("elite", 0)[1],
            f"; under roulette it changes reliability by {100 * by_roulette:+.1f} points",
        ),
        Claim(
            "A low crossover rate costs more under tournaments than under roulette.",
            _verdict(tournament - roulette, error),
            f"{100 * tournament:.1f} points against {100 * roulette:.1f}",
        ),
        compare(
            "Under tournaments, more mutation makes the less reliable settings worse still.",
            low[weakest],
            high[weakest],
            ", for the least reliable with the low rate and the high",
        ),
        Claim(
            "Reliability falls as tournaments grow.",
            all_hold(steps),
            ", ".join(f"{s.mean():.1%} with {k}" for k, s in zip(TOURNAMENTS, sizes, strict=True)),
        ),
        compare(
            "A larger population is more reliable.",
            reliability.populations[1],
            reliability.populations[0],
            f", with {POPULATIONS[1]} and {POPULATIONS[0]}",
        ),
    ]


def plots(reliability: Reliability) -> list[LinePlot]:
    """As in the source: selection, crossover rate, mutation rate, elitism and tournament size."""
    axes = "Runs, from the least reliable to the most (%)", "Reliability"
    selections = GRID["selection"]
    lines = [_curve(name, reliability.grid[k]) for k, name in enumerate(selections)]
    found = [LinePlot("Selection", *axes, lines, percent=True)]
    for name, title in list(zip(GRID, _TITLES, strict=True))[2:]:
        lines = [
            _curve(f"{selection}, {title.lower()} {value}", reliability.level(name, k)[s], not k)
            for s, selection in enumerate(selections)
            for k, value in enumerate(GRID[name])
        ]
        found.append(LinePlot(title, *axes, lines, percent=True))
    sizes = reliability.tournaments
    line = Line("mean and range", TOURNAMENTS, sizes.mean(axis=1), (sizes.min(1), sizes.max(1)))
    return [*found, LinePlot("Tournament size", "Rivals", "Reliability", [line], percent=True)]


def _curve(label: str, shares: Array, dashed: bool = False) -> Line:
    return Line(label, np.linspace(0, 100, shares.size), np.sort(shares, axis=None), dashed=dashed)
