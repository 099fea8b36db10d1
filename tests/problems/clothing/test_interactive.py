import json
import pickle

import numpy as np
import pytest

from mazega import api
from mazega.engine.bits import format_bits, pack
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.problems.clothing.bundled import bundled_catalogue
from mazega.problems.clothing.problem import Clothing
from mazega.problems.clothing.taste import MOOD_VARIANCE, NOISE_VARIANCE

CATALOGUE = bundled_catalogue()
CODE = CATALOGUE.code().astype(int)


def asking(seed=0, **settings):
    return Run(api.plan(Clothing(CATALOGUE), settings, interactive=True), seed)


def rate(run, ratings):
    """Rate the next screen, and return its garments."""
    assert run.advance() == Stop.ASKING
    garments = run.ask()[:, 0]
    run.tell(np.resize(ratings, len(garments)).astype(float))
    return garments


def test_a_favourite_takes_about_half_the_ratings_of_browsing():
    counts = {}
    for preset in ("default", "source"):
        run, counts[preset] = Run(api.plan("clothing", {"preset": preset}), 0), []
        for seed in range(2000):
            run.restart(seed)
            assert run.advance() == Stop.GOAL
            counts[preset].append(run.state.clock.best_evaluation)
    error = np.std(counts["default"]) / len(counts["default"]) ** 0.5
    assert np.mean(counts["default"]) <= 20 + 2 * error < np.mean(counts["source"]) < 40


@pytest.mark.parametrize("ratings", [[1], [5], [3], [5, 1, 2, 4, 3, 1]])
@pytest.mark.parametrize("candidates", [1, 10])
def test_any_ratings_lead_through_the_whole_catalogue_once(ratings, candidates):
    run, shown = asking(candidates=candidates), []
    while run.advance() == Stop.ASKING:
        shown += rate(run, ratings).tolist()
    assert run.stop == Stop.FINISHED
    assert sorted(shown) == list(range(200))
    assert run.evaluations == 200


def test_fives_pass_on_and_ones_never_breed():
    for seed in range(20):
        run = asking(seed)
        first = rate(run, [1, 5, 3, 1, 4, 2])
        assert run.advance() == Stop.ASKING
        assert len(run.ask()) == 5
        assert run.context.memory.screen[1] == first[1]
        parents = run.decode(run.state.genes)[:, 0]
        assert parents[[1, 2, 4, 5]].tolist() == first[[1, 2, 4, 5]].tolist()
        assert run.state.scores.min() >= 2


@pytest.mark.parametrize(("rating", "least", "most"), [(1, 0, 0.5), (5, 3, 4)])
def test_all_ones_lead_away_and_all_fives_lead_nearer(rating, least, most):
    shared_parts = []
    for seed in range(20):
        run = asking(seed)
        seen = CODE[rate(run, [rating])].any(axis=0)
        shared_parts += (CODE[rate(run, [3])] @ seen).tolist()
    assert least <= np.mean(shared_parts) <= most  # chance gives about 2


def test_the_compiled_fit_is_a_ridge_regression():
    run, ratings = asking(), [4, 1, 3, 2, 2, 4]
    garments = np.concatenate([rate(run, ratings) for _ in range(3)])
    run.advance()
    prior, rows = np.eye(46) / 4 + MOOD_VARIANCE / 16, CODE[garments]
    gram = rows.T @ rows + NOISE_VARIANCE * np.linalg.inv(prior)
    worths = np.linalg.solve(gram, rows.T @ (np.tile(ratings, 3) - 3))
    assert run.context.memory.worths == pytest.approx(worths)


def test_a_chromosome_becomes_the_garment_with_most_equal_bits():
    bits = np.random.default_rng(0).integers(2, size=(50, 46), dtype=np.uint8)
    equal = (bits[:, None] == CODE).sum(axis=2)
    assert asking().decode(pack(bits))[:, 0].tolist() == equal.argmax(axis=1).tolist()


def test_given_chromosomes_come_first_and_stay_distinct():
    first = rate(asking(initial=[format_bits(CODE[7])] * 2), [3])
    assert first[0] == 7
    assert CODE[first[1]] @ CODE[7] == np.delete(CODE @ CODE[7], 7).max()
    assert len(set(first)) == 6


def test_a_run_keeps_its_drawn_rater_through_copies_pickles_and_budgets():
    problem = pickle.loads(pickle.dumps(api.load("clothing")))
    settings = {"keep_going": True, "generations": 6, "mutation_rate": 0.2}
    whole = Run(api.plan(problem, settings), 4)
    whole.advance()
    cut = Run(api.plan(problem, settings | {"evaluations": 9}), 4)
    assert cut.advance() == Stop.EVALUATIONS
    resumed = cut.copy().changed(whole.plan)
    resumed.advance()
    ratings = resumed.context.memory.ratings
    assert (ratings == whole.context.memory.ratings).all()
    assert (ratings == problem.rater(whole.best.point).ratings)[ratings > 0].all()
    assert resumed.evaluations == (ratings > 0).sum()


def test_solve_names_its_simulated_rater_who_can_be_asked_again(cli):
    results = [json.loads(cli("solve", "clothing", "--seed", s, "--json")[1]) for s in (1, 2)]
    first, second = (result["solution"] for result in results)
    assert first["simulated"] and first["rank"] <= 4 and first["rater"] != second["rater"]
    status, text, _ = cli("solve", "clothing", "--seed", 1, "--rater", first["rater"])
    assert status == 0 and "simulated" in text and first["garment"] in text


def test_a_screen_larger_than_the_catalogue_is_refused():
    with pytest.raises(InputError, match="--population 201"):
        api.plan("clothing", {"population": 201})
