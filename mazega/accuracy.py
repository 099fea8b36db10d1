"""How well the columns that a run chooses classify rows which neither it nor a network has seen."""

import time
from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from mazega import api
from mazega.engine.run import Run
from mazega.engine.state import Array, Settings
from mazega.problems.features.criteria import standardised
from mazega.problems.features.dataset import FOLDS, Dataset, shuffled_by_class, thinned
from mazega.problems.features.problem import FeatureProblem
lazy from mazega.problems.features.networks import NETWORKS

SURE = 0.8
"""The paper counts a row as right only if the output for its class is at least this."""
MAX_ROWS = 4000
MAX_VALUES = 4_000_000
"""A network is trained, and tested, on a sample of no more rows and values than these."""
MAX_ROUNDS = 5
ROUNDS_WORK = 800_000
"""One split of a small table is off by half a point or more by luck, so it gets several."""


class Fold(NamedTuple):
    training: Array
    testing: Array
    seed: int

    def sample(self, columns: int) -> Fold:
        limit = min(MAX_ROWS, max(200, MAX_VALUES // columns))
        return Fold(thinned(self.training, limit), thinned(self.testing, limit), self.seed)


class Selection(NamedTuple):
    columns: Array
    score: float
    generations: int
    seconds: float


class Marks(NamedTuple):
    """How a network did on each row that it was tested on."""

    classes: Array
    right: Array
    sure: Array
    steps: float
    seconds: float


def split(classes: Array, seed: int) -> list[Fold]:
    """Deal the rows into folds that each have the classes' shares."""
    order = shuffled_by_class(classes, seed)
    places = np.arange(len(order)) % FOLDS
    return [Fold(order[places != fold], order[places == fold], seed) for fold in range(FOLDS)]


def select(problem: FeatureProblem, settings: Settings, seed: int) -> Selection:
    """Search to the end."""
    run = Run(api.plan(problem, settings), seed)
    began = time.thread_time()
    run.advance()
    seconds = time.thread_time() - began
    return Selection(problem.chosen(run.best.point), run.best_score, run.generation, seconds)


def examine(data: Dataset, fold: Fold, columns: Array, classifier: str) -> Marks:
    """Train a network on these columns of a fold's training rows, and test it on the others."""
    train = NETWORKS[classifier]  # may import, which is not to be timed
    began = time.thread_time()
    training, testing, seed = fold.sample(len(data.columns))
    taught, asked = data.values[np.ix_(training, columns)], data.values[np.ix_(testing, columns)]
    answers = data.classes[testing]
    network = train(standardised(taught), data.classes[training], len(data.class_names), seed)
    outputs = network.outputs(standardised(asked, like=taught))
    sure = outputs[np.arange(len(answers)), answers] >= SURE
    right = outputs.argmax(axis=1) == answers
    return Marks(answers, right, sure, network.steps, time.thread_time() - began)


def pooled(marks: Iterable[Marks]) -> Marks:
    """Join the rows of several folds, and average their networks' costs."""
    classes, right, sure, steps, seconds = zip(*marks, strict=True)
    rows = np.concatenate(classes), np.concatenate(right), np.concatenate(sure)
    return Marks(*rows, fmean(steps), fmean(seconds))


def assess(run: Run) -> tuple[dict[str, Any], list[str]]:
    """Cross-validate a run's way of selecting. Return keys for its JSON, and lines of text."""
    problem = run.plan.problem
    if not isinstance(problem, FeatureProblem) or problem.classifier == "none":
        return {}, []
    data, settings = problem.dataset, _own_settings(run)
    everything = np.arange(len(data.columns))
    work = len(data.values) * max(len(everything), 20) * len(data.class_names)
    rounds = 1 if problem.criterion == "wrapper" else min(MAX_ROUNDS, ROUNDS_WORK // work or 1)
    folds = [fold for turn in range(rounds) for fold in split(data.classes, run.seed + turn)]
    subsets = [select(problem.on(fold.training), settings, fold.seed).columns for fold in folds]
    samples = [fold.sample(len(everything)) for fold in folds[:FOLDS]]
    figures: dict[str, Any] = {
        "classifier": problem.classifier,
        "folds": FOLDS,
        "rounds": rounds,
        "fold_counts": [len(subset) for subset in subsets],
        "sampled": len(samples[0].training) < len(folds[0].training),
        "training_rows": len(samples[0].training),
        "tested_rows": sum(len(sample.testing) for sample in samples),
    }
    whole = [examine(data, fold, everything, problem.classifier) for fold in folds]
    chosen = [
        same if len(subset) == len(everything) else examine(data, fold, subset, problem.classifier)
        for fold, subset, same in zip(folds, subsets, whole, strict=True)
    ]
    for name, marks in {"chosen": pooled(chosen), "all": pooled(whole)}.items():
        figures |= {name: float(marks.right.mean()), f"{name}_strict": float(marks.sure.mean())}
    return {"accuracy": figures}, _describe(figures, len(everything))


def _own_settings(run: Run) -> Settings:
    """Return what the user set. Defaults and `initial` may stem from the rows to be tested."""
    settings = run.plan.settings
    base = {name: settings[name] for name in ("algorithm", "preset")}
    defaults = api.plan(run.plan.problem, base).settings
    changed = {name: value for name, value in settings.items() if value != defaults.get(name)}
    return base | {"generations": settings["generations"]} | changed | {"initial": ()}


def _describe(figures: dict[str, Any], columns: int) -> list[str]:
    fewest, most = min(figures["fold_counts"]), max(figures["fold_counts"])
    span = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    rounds = f"{figures['rounds']} rounds of " if figures["rounds"] > 1 else ""
    lines = [
        "",
        f"Accuracy of the {figures['classifier'].upper()} network, by {rounds}{FOLDS}-fold "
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
