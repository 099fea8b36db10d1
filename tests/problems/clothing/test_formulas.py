import hashlib

import numpy as np
import pytest

from mazega.problems.clothing.bundled import PAIRS, bundled_catalogue, impression
from mazega.problems.clothing.catalogue import Survey
from mazega.problems.clothing.quantification import correlate, quantify
from mazega.problems.clothing.raters import simulate_rater
from mazega.problems.clothing.reading import OVERALL, read_catalogue
from mazega.problems.clothing.similarity import cosines, weighted_average, weighted_sum

CATALOGUE = bundled_catalogue()


def test_the_catalogue_is_200_distinct_codes_of_46_bits():
    code = CATALOGUE.code()
    assert code.shape == (200, 46)
    assert (code.sum(axis=1) == 4).all()
    assert len(np.unique(code, axis=0)) == 200
    assert code.sum(axis=0).min() >= 13


def test_the_catalogue_stays_what_saved_ratings_refer_to():
    assert hashlib.sha256("\n".join(CATALOGUE.keys).encode()).hexdigest()[:12] == "3cb870b253fc"


def test_the_rank_deficient_fit_on_real_dresses(shared):
    parts = ("neckline", "sleeve", "waistline", "pattern")
    dresses = read_catalogue(shared / "data/clothing/dresses.csv", parts)
    assert [len(labels) for labels in dresses.labels] == [16, 9, 5, 14]
    assert len(np.unique(dresses.code(), axis=0)) == 201
    survey = dresses.surveys[OVERALL]
    fit = quantify(dresses, survey)
    assert (len(survey.ratings), dresses.code(survey.garments).any(axis=0).sum()) == (380, 42)
    assert fit.rank == 39
    assert fit.correlation == pytest.approx(0.337273, abs=5e-7)
    errors = fit.predict(dresses)[survey.garments] - survey.ratings
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(0.308362, abs=5e-7)
    held_out = quantify(dresses, survey, ridge=1).left_out
    assert abs(correlate(held_out, survey.ratings)) < 0.15


@pytest.mark.parametrize("count", [10, 120])
def test_the_fit_is_weighted_least_squares(count):
    rng = np.random.default_rng(count)
    survey = Survey(rng.integers(200, size=count), rng.integers(1, 6, count).astype(float))
    weights, code = rng.integers(1, 4, count), CATALOGUE.code(survey.garments).astype(float)
    rows, ratings = np.repeat(code, weights, axis=0), np.repeat(survey.ratings, weights)
    fitted = rows @ np.linalg.lstsq(rows, ratings)[0]
    fit = quantify(CATALOGUE, survey, weights=weights)
    assert np.repeat(fit.predict(CATALOGUE)[survey.garments], weights) == pytest.approx(fitted)
    assert fit.correlation == pytest.approx(np.corrcoef(fitted, ratings)[0, 1])


def test_held_out_predictions_are_those_of_a_fit_without_the_rating():
    survey = CATALOGUE.surveys[PAIRS[0]]
    others = quantify(CATALOGUE, Survey(survey.garments[1:], survey.ratings[1:]), ridge=1)
    wanted = others.predict(CATALOGUE)[survey.garments[0]]
    assert quantify(CATALOGUE, survey, ridge=1).left_out[0] == pytest.approx(wanted, abs=0.002)


def test_ratings_that_are_all_alike_have_no_correlation():
    fit = quantify(CATALOGUE, Survey(np.arange(6), np.full(6, 5.0)))
    assert fit.correlation == 0
    assert not fit.leaning(CATALOGUE).any()


@pytest.mark.parametrize("pair", PAIRS)
def test_the_survey_recovers_what_the_crowd_believes(pair):
    predicted = quantify(CATALOGUE, CATALOGUE.surveys[pair], ridge=1).predict(CATALOGUE)
    assert correlate(predicted, impression(CATALOGUE, pair)) > 0.9


def test_the_sources_example_of_autonomous_fitness():
    similarities, ratings = np.array([[0.5, 0.25, 0.75], [0, 0, 0]]), np.array([4, 5, 3])
    assert weighted_sum(similarities, ratings)[0] == 5.5
    assert weighted_average(similarities, ratings) == pytest.approx([3.6667, 4], abs=5e-5)
    assert weighted_average(similarities, ratings, 2)[0] == pytest.approx((5.5 + 2 * 4) / 3.5)


def test_a_cosine_is_the_share_of_equal_parts():
    equal = (CATALOGUE.categories[:20, None] == CATALOGUE.categories).mean(axis=2)
    assert cosines(CATALOGUE.code()[:20], CATALOGUE.code()) == pytest.approx(equal)


@pytest.mark.parametrize("number", range(6))
def test_raters_are_noisy_and_only_some_are_additive(number):
    rater = simulate_rater(CATALOGUE, number)
    fit = quantify(CATALOGUE, Survey(np.arange(200), rater.taste))
    assert (fit.correlation > 0.999) == (rater.kind == "additive") == (number % 4 == 0)
    assert set(np.flatnonzero(rater.ratings == 5)) == set(np.argsort(rater.taste)[-4:])
    assert (np.diff(rater.ratings[np.argsort(rater.taste)]) < 0).sum() > 20
