import json
import subprocess
import sys

import numpy as np
import pytest

from mazega import accuracy, api
from mazega.problems.features.dataset import Dataset, waveform
from mazega.problems.features.problem import FeatureProblem


def assessed(problem, **settings):
    run = api.start(problem, {"seed": 0, **settings})
    run.advance()
    keys, lines = accuracy.assess(run)
    return keys["accuracy"], "\n".join(lines)


def test_folds_test_each_row_once_and_keep_the_shares():
    classes = np.repeat([0, 1, 2], [60, 30, 9])
    folds = accuracy.split(classes, seed=1)
    assert sorted(np.concatenate([fold.testing for fold in folds])) == list(range(99))
    for fold in folds:
        assert sorted([*fold.training, *fold.testing]) == list(range(99))
        assert np.bincount(classes[fold.testing]).tolist() == [20, 10, 3]


def test_pure_noise_scores_no_better_than_chance():
    values, classes = np.random.default_rng(0).normal(size=(60, 1000)), np.arange(60) % 2
    data = Dataset("noise", values, classes, tuple(map(str, range(1000))), ("a", "b"))
    problem = FeatureProblem(data, classifier="rbf")
    seen = accuracy.select(problem, {}, 0).columns
    leaky = accuracy.pooled(
        accuracy.examine(data, fold, seen, "rbf") for fold in accuracy.split(classes, 0)
    )
    assert leaky.right.mean() > 0.75
    start = "".join(str(int(column in seen)) for column in range(1000))
    assert assessed(problem, initial=[start], generations=0)[0]["chosen"] < 0.65
    assert assessed(problem)[0]["chosen"] < 0.65


@pytest.mark.parametrize("classifier", ["bp", "rbf"])
def test_both_networks_learn_three_classes_from_a_sample(classifier, monkeypatch):
    monkeypatch.setattr(accuracy, "MAX_ROWS", 600)
    figures, text = assessed(FeatureProblem(waveform(2500, classes=3), None, 12, classifier))
    # No classifier can do better than about 86% on the three waveforms.
    assert 0.75 < figures["chosen"] < 0.88
    assert 0.75 < figures["all"] < 0.88
    assert figures["chosen_strict"] < figures["chosen"]
    assert figures["fold_counts"] == [12, 12, 12]
    assert "a sample of 600 rows" in text


@pytest.mark.parametrize("classifier", ["bp", "rbf"])
@pytest.mark.parametrize("criterion", ["1", "wrapper"])
def test_the_smallest_table_with_a_class_of_one_row(classifier, criterion, monkeypatch):
    monkeypatch.setattr(accuracy, "MAX_ROUNDS", 1)
    values, classes = np.array([[0.0], [1], [2], [9]]), np.array([0, 0, 0, 1])
    data = Dataset("tiny", values, classes, ("x",), ("a", "b"))
    figures, _ = assessed(FeatureProblem(data, criterion, None, classifier))
    assert (figures["tested_rows"], figures["fold_counts"]) == (4, [1, 1, 1])
    assert figures["chosen"] == figures["all"] >= 0.5


def test_solve_names_the_columns_and_their_accuracy(cli, shared):
    words = "solve", "features", "--data", shared / "data/features/letter_ab.csv", "--seed", 1
    status, output, _ = cli(*words, "--json")
    result = json.loads(output)
    assert status == 0
    assert {"y_bar", "x2bar", "y2bar"} < set(result["solution"]["features"])
    assert result["accuracy"]["chosen"] >= result["accuracy"]["all"] - 0.01 > 0.97


def test_selection_alone_does_not_load_scikit_learn():
    code = (
        "import sys; from mazega.cli import main;"
        "main(['solve', 'features', '--classifier', 'none']); sys.exit('sklearn' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "x9, x10, x11" in done.stdout
    assert "Accuracy" not in done.stdout
