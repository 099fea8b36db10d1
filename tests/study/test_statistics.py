import math

import numpy as np
import pytest
from scipy import stats

from mazega.study.comparison import BEST, NO_DIFFERENCE, compare, compare_across, holm
from mazega.study.running.results import RUN, Piece, Results, fill_curves
from mazega.study.statistics import quartiles, success_curve, summarise, wilson


def made(to_goal, best=None, goal=1.0, maximise=True, budget=1000):
    """Results in which a run is solved after so many evaluations, or with 0 never."""
    runs = np.zeros(len(to_goal), RUN)
    runs["to_goal"] = to_goal
    runs["solved"] = runs["to_goal"] > 0
    runs["evaluations"] = np.where(runs["solved"], to_goal, budget)
    runs["best"] = runs["solved"] if best is None else best
    results = Results(len(runs))
    results.add(Piece(0, 0, runs, {"goal": goal}, maximise, {}))
    return results


def verdicts(*rows):
    return compare(rows, [summarise(row) for row in rows])


@pytest.mark.parametrize(("solved", "runs"), [(0, 1), (0, 50), (7, 20), (889, 1000), (30, 30)])
def test_wilson_agrees_with_scipy(solved, runs):
    expected = stats.binomtest(solved, runs).proportion_ci(method="wilson")
    assert wilson(solved, runs) == pytest.approx(tuple(expected), abs=1e-12)


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.01, 0.5], family=6) == pytest.approx([0.06, 1.0])


def test_expected_evaluations_count_failed_runs():
    summary = summarise(made([100, 300, 0, 0]))
    assert (summary.solved, summary.rate, summary.expected_evaluations) == (2, 0.5, 1200)
    assert summarise(made([0, 0])).expected_evaluations is None
    assert summarise(made([0, 0], goal=None)).solved is None


def test_success_curve_counts_runs_within_each_budget():
    assert success_curve(made([100, 300, 0]), np.array([99, 100, 999])).tolist() == [0, 1, 2]


def test_quartiles_survive_infinity_and_nothing():
    assert quartiles(np.array([1.0, 2, 3, 4])).tolist() == [1.75, 2.5, 3.25]
    assert quartiles(np.array([1.0, math.inf, math.inf]))[1] == math.inf
    assert np.isnan(quartiles(np.zeros(0))).all()


def test_curves_carry_the_best_forward():
    nan = math.nan
    changes = np.array([[1, nan, 3, nan, nan], [2, nan, nan, 5, nan]])
    assert fill_curves(changes).tolist() == [[1, 1, 3, 3], [2, 2, 2, 5]]


def test_verdicts_name_what_differs():
    quick = np.arange(100, 150)
    fewer = np.where(np.arange(50) % 2, quick, 0)
    found = verdicts(made(quick), made(quick + 1), made(quick + 500), made(fewer))
    assert [each.words for each in found] == ["best", NO_DIFFERENCE, "slower", "solves fewer"]
    # Six pairs of rows with two tests each, and this is the second smallest p-value.
    alone = stats.fisher_exact([[25, 25], [50, 0]]).pvalue
    assert found[3].p_value == pytest.approx(11 * alone)


@pytest.mark.parametrize("maximise", [True, False])
def test_without_a_goal_the_values_are_compared_in_the_right_direction(maximise):
    low, high = (made([0] * 20, np.arange(20) + k, None, maximise) for k in (0, 100))
    found = verdicts(low, high)
    assert found[maximise] == BEST
    assert found[not maximise].words == "worse values"


def test_equal_settings_are_seldom_called_different():
    rng = np.random.default_rng(0)
    alarms = 0
    for _ in range(60):
        rows = [made(rng.integers(1, 900, 30) * (rng.random(30) < 0.7)) for _ in range(6)]
        alarms += any(verdict.significant for verdict in verdicts(*rows))
    assert alarms <= 3


def test_many_targets_are_compared_by_rank():
    targets = [[made([cost]), made([cost + 1]), made([cost])] for cost in range(10, 30)]
    ranks, found = compare_across([[(row, summarise(row)) for row in rows] for rows in targets])
    assert ranks == [1.5, 3, 1.5]
    assert [each.words for each in found] == ["best", "ranks lower", NO_DIFFERENCE]
