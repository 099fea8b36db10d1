import pickle
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from mazega import api
from mazega.engine.bits import pack
from mazega.errors import InputError
from mazega.problems.features import load, problem
from mazega.problems.features.problem import FeatureProblem
from mazega.problems.features.wrapper import Wrapper
from mazega.runfile import load_run, save_run


def solve(target, **settings):
    run = api.start(target, {"seed": 0, **settings})
    run.advance()
    return run


def chosen(run):
    return run.plan.problem.chosen(run.best.point).tolist()


def scores(target, criterion, masks):
    return masks @ target.merits[criterion - 1] - ((masks @ target.redundancy) * masks).sum(1) / 2


def exhaustive(target, criterion, size=None):
    masks = np.array(list(product((0, 1), repeat=len(target.candidates))))[1:]
    masks = masks if size is None else masks[masks.sum(1) == size]
    values = scores(target, criterion, masks)
    return values.max(), masks[values.argmax()]


@pytest.mark.parametrize("size", [None, 1, 4, 12])
@pytest.mark.parametrize(
    ("name", "last"), [(None, 4), ("1", 1), ("2", 2), ("3", 3), ("polling", 3)]
)
def test_the_search_ends_on_the_exhaustive_optimum(table, name, last, size):
    target = FeatureProblem(table(12, classes=3, seed=last), name, size)
    score, mask = exhaustive(target, last, size)
    for algorithm in ("caga", "subset")[: 2 if size else 1]:
        run = solve(target, algorithm=algorithm)
        assert run.best_score == pytest.approx(score)
        assert chosen(run) == np.flatnonzero(mask).tolist()
        assert target.solution(run.best)["scored_by"] == ["1", "2", "3", "adjusted"][last - 1]


@pytest.mark.parametrize("seed", range(3))
def test_voting_keeps_what_most_criteria_choose_on_their_own(table, seed):
    target = FeatureProblem(table(12, seed=seed), "voting")
    optima, masks = zip(*(exhaustive(target, criterion) for criterion in (1, 2, 3)), strict=True)
    run = solve(target)
    assert run.best_score == pytest.approx(sum(optima))
    assert chosen(run) == np.flatnonzero(sum(masks) >= 2).tolist()
    assert len(chosen(solve(FeatureProblem(target.dataset, "voting", 5)))) == 5


def test_the_source_preset_polls_in_order_and_does_not_climb(table):
    run, seen = api.start(FeatureProblem(table(30)), {"seed": 0, "preset": "source"}), []
    while not run.advance(1):
        seen.append(run.plan.problem.solution(run.best)["scored_by"])
    assert seen == sorted(seen)
    assert set(seen) == {"1", "2", "3"}
    assert run.plan.sequel.sequel.sequel is None
    assert run.plan.sequel.settings["least_gain"] == 1e-3
    assert run.phase.settings["least_gain"] == 0


def test_a_wide_table_ends_on_a_hilltop_no_lower_than_forward_selection(table):
    target = FeatureProblem(table(300, rows=400), "2")
    flips, greedy, height = np.eye(300), np.zeros(300), 0.0
    while (steps := scores(target, 2, np.maximum(greedy, flips))).max() > height + 1e-9:
        greedy[steps.argmax()], height = 1, steps.max()
    run = solve(target, population=2, climb=1)
    mask = np.isin(np.arange(300), chosen(run))
    assert run.best_score == pytest.approx(scores(target, 2, 1.0 * mask[None])[0])
    assert run.best_score >= height - 1e-9
    swaps = [mask - flips[member] + flips[~mask] for member in np.flatnonzero(mask)]
    neighbours = np.vstack([np.abs(mask - flips), *swaps])
    assert scores(target, 2, neighbours).max() <= run.best_score + 1e-9


def test_a_dense_string_on_a_wide_table_stands_for_its_strongest_columns(table):
    target = FeatureProblem(table(300, rows=400), "1")
    ones = {"population": 1, "initial": ["1" * 300], "generations": 0}
    strongest = np.argsort(-target.merits[0])[: problem.ROOM]
    assert chosen(solve(target, **ones)) == sorted(strongest)
    assert len(chosen(solve(target, preset="source", **ones))) == 300


@pytest.mark.parametrize("size", [None, 35])
def test_each_list_is_its_bits_cut_or_filled_by_strength(table, size):
    target = FeatureProblem(table(70), "voting", size)
    rng, order = np.random.default_rng(0), target.layout.order
    bits = rng.random((40, 3, 70)) < rng.choice([0, 0.5, 1], (40, 3, 1))
    points = api.start(target).decode(pack(bits.reshape(40, -1)))
    for lists, masks in zip(points.reshape(40, 4, 71), bits, strict=True):
        for (count, *members), mask in zip(lists[:3], masks, strict=True):
            ranked = sorted(order, key=lambda column: not mask[column])
            assert sorted(members[:count]) == sorted(ranked[: size or max(1, mask.sum())])


def test_beyond_the_limit_the_strongest_columns_compete(table, monkeypatch):
    data = table(12)
    strongest = np.argsort(-FeatureProblem(data).merits[0])[:4]
    monkeypatch.setattr(problem, "MAX_CANDIDATES", 4)
    run = solve(FeatureProblem(data))
    assert set(chosen(run)) <= set(strongest)
    assert "Only the 4 strongest" in " ".join(run.plan.problem.report(run.best))


@pytest.mark.parametrize("criterion", ["1", "voting", "wrapper"])
def test_constant_columns_are_never_chosen_and_a_choice_is_never_empty(table, criterion):
    data = table(3)
    data.values[:, [0, 2]] = 5.0
    nothing = "000" if criterion == "voting" else "0"
    assert chosen(solve(FeatureProblem(data, criterion), initial=[nothing])) == [1]
    data.values[:, 1] = 5.0
    assert len(chosen(solve(FeatureProblem(data, criterion), population=1))) == 1


def test_the_wrapper_scores_as_scikit_learn_would(table):
    data = table(classes=3, rows=200)
    wrapper, columns = Wrapper(data.values, data.classes), [1, 4, 5]
    gamma = np.log(2) / 1.5**2 / 3
    hidden = rbf_kernel(wrapper.values[:, columns], wrapper.centres[:, columns], gamma)
    right = 0
    for tested in np.split(np.arange(200), wrapper.cuts):
        taught = np.setdiff1d(np.arange(200), tested)
        outputs = Ridge(0.01).fit(hidden[taught], wrapper.targets[taught]).predict(hidden[tested])
        right += (outputs.argmax(1) == wrapper.classes[tested]).sum()
    assert wrapper.score(*columns) == pytest.approx((right - 3 / 10 / 2) / 200)


def test_the_wrapper_finds_columns_that_only_work_together(table):
    data = table(6, rows=300)
    data.values[:] = np.random.default_rng(1).normal(size=(300, 6))
    data.classes[:] = data.values[:, 1] * data.values[:, 4] > 0
    assert chosen(solve(FeatureProblem(data, "wrapper"))) == [1, 4]


def test_a_run_resumes_exactly_in_every_phase(tmp_path):
    whole = solve("features", criterion="polling")
    for pause in range(10, whole.generation, 22):
        run = api.start("features", {"seed": 0, "criterion": "polling"})
        run.advance(pause)
        save_run(run, tmp_path / "paused.run")
        resumed, _ = load_run(tmp_path / "paused.run")
        resumed.advance()
        assert (resumed.evaluations, resumed.best_score) == (whole.evaluations, whole.best_score)
        assert (resumed.state.genes == whole.state.genes).all()


def test_a_problem_can_be_sent_to_another_process():
    target = load(criterion="voting")
    assert chosen(solve(pickle.loads(pickle.dumps(target)))) == chosen(solve(target))


@pytest.mark.parametrize(
    ("name", "criterion", "best"),
    [
        ("letter_ab", "1", 13.997673),
        ("letter_ab", "2", 8.477498),
        ("letter_ab", "3", 1.872916),
        ("waveform_01", "1", 5.923601),
        ("waveform_01", "2", 6.415053),
        ("waveform_01", "3", 1.299938),
        ("waveform_01", "polling", 1.299938),
    ],
)
def test_the_best_known_values_of_public_tables(shared, name, criterion, best):
    target = load(str(shared / f"data/features/{name}.csv"), criterion=criterion)
    reached = [solve(target, seed=seed).best_score for seed in range(20)]
    assert reached == pytest.approx([best] * 20, abs=1e-6)


def test_the_default_keeps_little_noise_whatever_the_units(shared):
    data = load(str(shared / "data/features/waveform_01.csv")).dataset
    columns = chosen(solve(FeatureProblem(data)))
    assert sum(column >= 21 for column in columns) <= 3
    rescaled = data._replace(values=data.values * 10.0 ** np.arange(-20, 20))
    assert chosen(solve(FeatureProblem(rescaled))) == columns


@pytest.mark.parametrize("criterion", ["adjusted", "2", "polling", "voting", "wrapper"])
@pytest.mark.parametrize("most", [1, 3])
def test_no_more_than_the_most_features_are_chosen(criterion, most):
    target = load(criterion=criterion, most_features=most)
    assert 1 <= len(chosen(solve(target, population=6, stall=2))) <= most


def test_exactly_more_than_the_most_is_refused():
    with pytest.raises(InputError, match="more than --most-features"):
        load(features=4, most_features=3)


def test_a_dense_run_of_format_1_opens_whole_and_saves_again(tmp_path, monkeypatch):
    values = np.random.default_rng(0).normal(size=(400, 300))
    header = ",".join([*(f"x{column}" for column in range(300)), "class"])
    data, path = tmp_path / "wide.csv", tmp_path / "a.run"
    np.savetxt(data, np.c_[values, np.arange(400) % 2], "%.3f", ",", header=header, comments="")
    ones = {"population": 1, "initial": ["1" * 300], "generations": 0}
    run = solve(load(str(data), most_features=300), **ones)
    del run.plan.problem.settings["most_features"]  # format 1 had neither the limit nor this
    with monkeypatch.context() as patch:
        patch.setattr("mazega.runfile.FORMAT", 1)
        save_run(run, path)
    for _ in range(2):
        opened, _ = load_run(path)
        assert (len(chosen(opened)), opened.best_score) == (300, run.best_score)
        save_run(opened, path)
