"""How well the columns that a run chooses classify rows which neither it nor a network has seen."""

import time
from typing import Any, NamedTuple

import numpy as np

from mazega import api
from mazega.engine.run import Run
from mazega.engine.state import Array, Settings
from mazega.problems.features.criteria import standardised
from mazega.problems.features.dataset import FOLDS, Dataset, shuffled_by_class, thinned
from mazega.problems.features.problem import FeatureProblem

SURE = 0.8
"""The paper counts a row as right only if the output for its class is at least this."""
MAX_ROWS = 4000
MAX_VALUES = 4_000_000
"""A network is trained, and tested, on a sample of no more rows and values than these."""


class Fold(NamedTuple):
    training: Array
    testing: Array

    def sample(self, columns: int) -> "Fold":
        limit = min(MAX_ROWS, max(200, MAX_VALUES // columns))
        return Fold(thinned(self.training, limit), thinned(self.testing, limit))


class Marks(NamedTuple):
    """How a network did on each row that it was tested on."""

    classes: Array
    right: Array
    sure: Array
    steps: int
    seconds: float


def split(classes: Array, seed: int) -> list[Fold]:
    """Deal the rows into folds that each have the classes' shares."""
    order = shuffled_by_class(classes, seed)
    places = np.arange(len(order)) % FOLDS
    return [Fold(order[places != fold], order[places == fold]) for fold in range(FOLDS)]


def select(problem: FeatureProblem, settings: Settings, seed: int) -> tuple[Run, Array]:
    """Search to the end, and return the run and the columns that it chose."""
    run = Run(api.plan(problem, settings), seed)
    run.advance()
    return run, problem.chosen(run.best.point)


def examine(data: Dataset, fold: Fold, columns: Array, classifier: str, seed: int) -> Marks:
    """Train a network on these columns of a fold's training rows, and test it on the others."""
    from mazega.problems.features.networks import NETWORKS

    began = time.thread_time()
    training, testing = fold.sample(len(data.columns))
    taught, asked = data.values[np.ix_(training, columns)], data.values[np.ix_(testing, columns)]
    train, answers = NETWORKS[classifier], data.classes[testing]
    network = train(standardised(taught), data.classes[training], len(data.class_names), seed)
    outputs = network.outputs(standardised(asked, like=taught))
    sure = outputs[np.arange(len(answers)), answers] >= SURE
    right = outputs.argmax(axis=1) == answers
    return Marks(answers, right, sure, network.steps, time.thread_time() - began)


def assess(run: Run) -> tuple[dict[str, Any], list[str]]:
    """Cross-validate a run's way of selecting. Return keys for its JSON, and lines of text."""
    problem = run.plan.problem
    if not isinstance(problem, FeatureProblem) or problem.classifier == "none":
        return {}, []
    data, settings = problem.dataset, _own_settings(run)
    folds, everything = split(data.classes, run.seed), np.arange(len(data.columns))
    subsets = [select(problem.on(fold.training), settings, run.seed)[1] for fold in folds]
    samples = [fold.sample(len(everything)) for fold in folds]
    figures: dict[str, Any] = {
        "classifier": problem.classifier,
        "folds": FOLDS,
        "fold_features": [[data.columns[column] for column in subset] for subset in subsets],
        "sampled": len(samples[0].training) < len(folds[0].training),
        "training_rows": len(samples[0].training),
        "tested_rows": sum(len(sample.testing) for sample in samples),
    }
    for name, columns in {"chosen": subsets, "all": [everything] * FOLDS}.items():
        marks = [
            examine(data, fold, subset, problem.classifier, run.seed)
            for fold, subset in zip(folds, columns, strict=True)
        ]
        figures[name] = float(np.concatenate([mark.right for mark in marks]).mean())
        figures[f"{name}_strict"] = float(np.concatenate([mark.sure for mark in marks]).mean())
    return {"accuracy": figures}, _describe(figures, len(everything))


def _own_settings(run: Run) -> Settings:
    """Return what the user set. Defaults and `initial` may stem from the rows to be tested."""
    settings = run.plan.settings
    base = {name: settings[name] for name in ("algorithm", "preset")}
    defaults = api.plan(run.plan.problem, base).settings
    changed = {name: value for name, value in settings.items() if value != defaults.get(name)}
    return base | {"generations": settings["generations"]} | changed | {"initial": ()}


def _describe(figures: dict[str, Any], columns: int) -> list[str]:
    sizes = sorted(map(len, figures["fold_features"]))
    span = f"{sizes[0]:,}" if sizes[0] == sizes[-1] else f"{sizes[0]:,} to {sizes[-1]:,}"
    lines = [
        f"Accuracy of the {figures['classifier'].upper()} network in {FOLDS}-fold "
        "cross-validation, selecting inside each fold:",
        f"  {figures['chosen']:6.1%} with the chosen columns ({span} in a fold)",
        f"  {figures['all']:6.1%} with all {columns:,} columns",
    ]
    if figures["sampled"]:
        lines.append(
            f"To be quick, each network learnt from a sample of {figures['training_rows']:,} rows, "
            f"and {figures['tested_rows']:,} rows were tested in all."
        )
    return lines
