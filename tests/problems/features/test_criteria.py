from itertools import combinations

import numpy as np
import pytest

from mazega.problems.features.criteria import measure_columns, redundancy, standardised


@pytest.mark.parametrize("classes", [2, 5])
def test_merits_and_redundancy_follow_their_formulas(table, classes):
    data = table(classes=classes, rows=103)
    groups = [data.values[data.classes == label] for label in range(classes)]
    fisher = [
        (a.mean(0) - b.mean(0)) ** 2 / (a.var(0, ddof=1) + b.var(0, ddof=1))
        for a, b in combinations(groups, 2)
    ]
    mean = data.values.mean(0)
    between = sum(len(group) * (group.mean(0) - mean) ** 2 for group in groups)
    total = ((data.values - mean) ** 2).sum(0)
    within = np.corrcoef(np.vstack([group - group.mean(0) for group in groups]).T)

    merits, residuals = measure_columns(data.values, data.classes)
    np.testing.assert_allclose(merits[0], np.mean(fisher, axis=0))
    np.testing.assert_allclose(merits[1], np.sqrt(fisher).mean(axis=0))
    np.testing.assert_allclose(merits[2], between / total)
    np.testing.assert_allclose(redundancy(residuals), within**2 - np.eye(10), atol=1e-12)


@pytest.mark.parametrize("sizes", [(500, 500), (900, 100), (300, 200, 200, 100, 100)])
def test_noise_seldom_has_any_adjusted_merit(sizes):
    classes = np.repeat(range(len(sizes)), sizes)
    noise = np.random.default_rng(0).normal(size=(len(classes), 2000))
    merits, _ = measure_columns(noise, classes)
    assert merits[0].mean() == pytest.approx(np.mean(1 / np.array(sizes)), rel=0.1)
    assert 0 < (merits[3] > 0).mean() < 0.02


def test_units_and_offsets_do_not_matter(table):
    data = table(columns=4)
    rescaled = data.values * [1e300, 1e-300, -7, 1] + [0, 0, 3, 1e6]
    merits, residuals = measure_columns(data.values, data.classes)
    again, other_residuals = measure_columns(rescaled, data.classes)
    np.testing.assert_allclose(again, merits, rtol=1e-7)
    np.testing.assert_allclose(redundancy(other_residuals), redundancy(residuals), atol=1e-8)


def test_constant_columns_and_perfect_separators_stay_finite(table):
    data = table(columns=4)
    data.values[:, 0] = 0.1
    data.values[:, 1] = 0.1 + 0.7 * data.classes
    merits, residuals = measure_columns(data.values, data.classes)
    assert np.isfinite(merits).all()
    assert not merits[:3, 0].any()
    assert merits.argmax(axis=1).tolist() == [1, 1, 1, 1]
    assert not redundancy(residuals)[:2].any()


def test_classes_of_one_row_do_not_look_perfectly_separated(table):
    data = table()
    data.classes[:2] = 2, 3
    assert measure_columns(data.values, data.classes)[0].max() < 20


def test_new_rows_are_scaled_by_the_old_ones():
    old, new = np.array([[1.0, 5], [3, 5]]), np.array([[6.0, 9]])
    assert standardised(new, like=old).tolist() == [[4, 0]]
    assert old.tolist() == [[1, 5], [3, 5]]
