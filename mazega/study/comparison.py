"""Which results differ from which. scipy is slow to load, so each test imports it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.stats import fisher_exact, mannwhitneyu, rankdata, wilcoxon

from mazega.engine.state import Array
from mazega.study.running.results import Results
from mazega.study.statistics import Summary

LEVEL = 0.05


def share_p_value(solved_a: int, runs_a: int, solved_b: int, runs_b: int) -> float:
    """Test two success rates for a difference, by Fisher's exact test."""
    counts = [[solved_a, runs_a - solved_a], [solved_b, runs_b - solved_b]]
    return float(fisher_exact(counts).pvalue)


def rank_test(a: ArrayLike, b: ArrayLike) -> tuple[float, bool]:
    """Return the p-value, and whether `a` is the one that tends to be larger."""
    if not np.size(a) or not np.size(b):
        return 1.0, False
    test = mannwhitneyu(a, b)
    larger = bool(2 * test.statistic > np.size(a) * np.size(b))
    return 1.0 if math.isnan(test.pvalue) else float(test.pvalue), larger


def holm(p_values: Sequence[float], family: int = 0) -> list[float]:
    """Correct p-values by Holm's method. They may be only some of a larger `family` of tests."""
    family, highest = max(family, len(p_values)), 0.0
    corrected = [1.0] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        corrected[index] = highest = min(1.0, max(highest, (family - rank) * p_values[index]))
    return corrected


def are_lower(pairs: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[tuple[bool | None, float]]:
    """Say of each pair of samples whether the first tends to be lower, with the corrected p-value.

    The answer is None where the difference is not significant.
    """
    p_values, larger = zip(*(rank_test(*pair) for pair in pairs), strict=True)
    corrected = zip(holm(p_values), larger, strict=True)
    return [(not higher if p_value < LEVEL else None, p_value) for p_value, higher in corrected]


class Verdict(NamedTuple):
    """How a row stands against the best. `p_value` is corrected, and None for the best itself."""

    words: str
    p_value: float | None = None

    @property
    def significant(self) -> bool:
        return self.p_value is not None and self.p_value < LEVEL

    def __str__(self) -> str:
        if self.p_value is None:
            return self.words
        size = "< 0.001" if self.p_value < 0.001 else f"= {self.p_value:.2g}"
        return f"{self.words} (p {size})"


BEST = Verdict("best")
NO_DIFFERENCE = "no clear difference"


def compare(results: Sequence[Results], summaries: Sequence[Summary]) -> list[Verdict]:
    """Test each row against the best: the one that solves most, soonest, or else scores best.

    The best is known only after a look at all rows, so the correction counts every pair of them.
    """
    count = len(results)
    best = max(range(count), key=lambda row: merit_of(summaries[row], results[row].maximise))
    by_goal = all(each.has_goal for each in results) and any(each.solved for each in summaries)
    tests = [
        (row, test)
        for row in range(count)
        if row != best
        for test in _tests(results[row], results[best], by_goal)
    ]
    family = math.comb(count, 2) * (2 if by_goal else 1)
    corrected = holm([test.p_value or 0.0 for _, test in tests], family)
    found: dict[int, list[Verdict]] = {row: [] for row, _ in tests}
    for (row, test), p_value in zip(tests, corrected, strict=True):
        found[row].append(Verdict(test.words, p_value))
    return [BEST if row == best else _conclude(found[row]) for row in range(count)]


def merit_of(summary: Summary, maximise: bool) -> tuple[float, ...]:
    sign = 1 if maximise else -1
    low, median, high = (-math.inf if math.isnan(q) else sign * q for q in summary.quartiles)
    return summary.rate or 0, -(summary.expected_evaluations or math.inf), median, low + high


def _tests(row: Results, best: Results, by_goal: bool) -> list[Verdict]:
    if not by_goal:
        p_value, higher = rank_test(_fitness(row), _fitness(best))
        return [Verdict("better values" if higher else "worse values", p_value)]
    counts = [int(n.sum()) for each in (row, best) for n in (each["solved"], each.done)]
    p_value, more = rank_test(*(each["to_goal"][each["solved"]] for each in (row, best)))
    return [
        Verdict("solves fewer", share_p_value(*counts)),
        Verdict("slower" if more else "faster", p_value),
    ]


def _fitness(results: Results) -> Array:
    """Return the best values so that higher is better. A failed run ranks last."""
    best = results["best"][results.done]
    return np.where(np.isnan(best), -math.inf, best if results.maximise else -best)


def _conclude(tests: list[Verdict]) -> Verdict:
    """Name every significant difference, with the p-value that holds for them all."""
    clear = [test for test in tests if test.significant]
    p_values = [test.p_value or 0.0 for test in clear or tests]
    if not clear:
        return Verdict(NO_DIFFERENCE, min(p_values))
    return Verdict(", ".join(test.words for test in clear), max(p_values))


def compare_across(
    targets: Sequence[Sequence[tuple[Results, Summary]]],
) -> tuple[list[float], list[Verdict]]:
    """Compare the same settings over many targets, by rank on each. Return the mean ranks."""
    table = []
    for rows in targets:
        merits = [merit_of(summary, results.maximise) for results, summary in rows]
        places = {merit: place for place, merit in enumerate(sorted(merits, reverse=True))}
        table.append(rankdata([places[merit] for merit in merits]))
    ranks = np.transpose(table)
    best = int(ranks.mean(axis=1).argmin())
    gaps = ranks - ranks[best]
    p_values = [float(wilcoxon(gap[gap != 0]).pvalue) if gap.any() else 1.0 for gap in gaps]
    others = iter(holm(p_values[:best] + p_values[best + 1 :], math.comb(len(ranks), 2)))
    verdicts = [
        BEST if row == best else _conclude([Verdict("ranks lower", next(others))])
        for row in range(len(ranks))
    ]
    return ranks.mean(axis=1).tolist(), verdicts
