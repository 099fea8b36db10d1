"""The feature-selection paper's tables 4 to 7: five GAs, then polling against its rivals."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazega import api
from mazega.accuracy import SURE, Marks, Selection, examine, pooled, select, split
from mazega.engine.state import Array
from mazega.problems.features.dataset import (
    Dataset,
    read_dataset,
    shuffled_by_class,
    thinned,
    waveform,
)
from mazega.problems.features.problem import FeatureProblem
from mazega.study.experiments.features_published import TABLE_6, TABLE_7, TABLES_4_AND_5
from mazega.study.findings import BarPlot, Cell, Claim, Figure, Findings, Line, LinePlot, Table
from mazega.study.lab import Lab
from mazega.study.statistics import holm, rank_test

RUNS = 10
MAX_ROWS = 3000
SOURCE = {"preset": "source"}
SINGLES = ("1", "2", "3")


class Validation(NamedTuple):
    """One run of cross-validation: what each fold selected, and how its network did."""

    selections: list[Selection]
    marks: Marks

    def mean(self, field: str) -> float:
        return float(np.mean([getattr(selection, field) for selection in self.selections]))

    @property
    def columns(self) -> float:
        return float(np.mean([len(selection.columns) for selection in self.selections]))

    @property
    def rates(self) -> Array:
        """Each class's share of rows that are right by the paper's strict rule."""
        counts = np.bincount(self.marks.classes)
        return np.bincount(self.marks.classes, self.marks.sure)[counts > 0] / counts[counts > 0]


Validations = Mapping[str, Sequence[Validation]]


def reproduce(lab: Lab) -> Findings:
    data = waveform(seed=lab.seed) if lab.data is None else read_dataset(lab.data)
    notes = [*data.notes]
    if len(data.values) > MAX_ROWS:
        notes.append(f"A sample of {MAX_ROWS:,} of the {len(data.values):,} rows was used.")
        data = data.part(thinned(shuffled_by_class(data.classes, lab.seed), MAX_ROWS))
    seeds = range(lab.seed, lab.seed + lab.runs(RUNS))
    problem = FeatureProblem(data, "1")
    searches, progress = _search(problem, seeds)
    ways = {name: ("1", name) for name in TABLES_4_AND_5}
    by_algorithm = _validate(lab, "Five GAs and the BP network", data, ways, "bp", seeds)
    ways = {name: (name, "caga") for name in TABLE_6}
    by_criterion = _validate(lab, "Polling and its rivals", data, ways, "rbf", seeds)
    like_waveform = len(data.columns) == 40
    return Findings(
        "Feature selection with five GAs",
        f"{data.name}: {len(data.values):,} rows, {len(data.columns):,} columns, "
        f"{len(data.class_names):,} classes. Each figure is a mean of {len(seeds)} runs with the "
        "paper's settings: 20 individuals, mutation rate 0.05, a stall of 5 and no hill climb.",
        tables=[
            _search_table(searches, select(problem, {}, lab.seed)),
            _network_table(by_algorithm),
            _polling_table(by_criterion, like_waveform),
        ],
        claims=[*_algorithm_claims(searches, by_algorithm), *_polling_claims(by_criterion)],
        plots=[progress, _polling_plot(by_criterion)],
        notes=[
            *notes,
            f"R1 and R2 are the first two classes' shares of rows whose own output is at least "
            f"{SURE}: the paper's rule. Accuracy takes the highest output. Columns are selected "
            "inside each of three folds.",
            "Claims are judged by Mann and Whitney's test at 5%, with Holm's correction.",
            "The paper's seconds are from another machine and language: compare only their ratios.",
        ],
    )


def _search(problem: FeatureProblem, seeds: range) -> tuple[dict[str, list[Selection]], LinePlot]:
    searches, lines = {}, []
    for name in TABLES_4_AND_5:
        settings = SOURCE | {"algorithm": name}
        # Recorded first, so that no timed run has to load a kernel.
        history = api.start(problem, settings | {"seed": seeds[0]}).record(1000)
        lines.append(Line(name.upper(), history["generation"], history["best_ever"]))
        searches[name] = [select(problem, settings, seed) for seed in seeds]
    title = "One run of each, from the same first population"
    return searches, LinePlot(title, "Generation", "Best score by criterion 1", lines)


def _validate(
    lab: Lab,
    title: str,
    data: Dataset,
    ways: Mapping[str, tuple[str, str]],
    classifier: str,
    seeds: range,
) -> Validations:
    """Cross-validate each way, a criterion and an algorithm, on the same folds."""

    def validate(job: tuple[str, int]) -> Validation:
        (criterion, algorithm), seed = ways[job[0]], job[1]
        selections, marks = [], []
        for fold in split(data.classes, seed):
            problem = FeatureProblem(data.part(fold.training), criterion)
            selections.append(select(problem, SOURCE | {"algorithm": algorithm}, seed))
            marks.append(examine(data, fold, selections[-1].columns, classifier))
        return Validation(selections, pooled(marks))

    done = lab.map(title, validate, [(name, seed) for seed in seeds for name in ways])
    return {name: done[index :: len(ways)] for index, name in enumerate(ways)}


def _mean(values: ArrayLike, spec: str) -> Figure:
    return Figure(float(np.mean(np.asarray(values))), spec)


def _ranges(columns: Array) -> str:
    """Write columns as the paper does: 5,7-12."""
    stretches = [
        [column + 1 for _, column in stretch]
        for _, stretch in groupby(enumerate(columns.tolist()), lambda pair: pair[1] - pair[0])
    ]
    text = ",".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else f"{s[0]}" for s in stretches)
    return text if len(text) <= 40 else text[:40].rpartition(",")[0] + ",…"


def _search_table(searches: Mapping[str, list[Selection]], climbed: Selection) -> Table:
    rows: list[list[Cell]] = []
    for name, runs in searches.items():
        generations, columns, score, seconds = TABLES_4_AND_5[name][:4]
        rows.append(
            [
                name.upper(),
                _ranges(max(runs, key=lambda run: run.score).columns),
                *(_mean([run.score for run in runs], ".4f"), Figure(score, ".4f")),
                *(_mean([len(run.columns) for run in runs], ".1f"), columns),
                *(_mean([run.generations for run in runs], ".1f"), generations),
                *(_mean([run.seconds for run in runs], ".5f"), Figure(seconds, ".1f")),
            ]
        )
    return Table(
        "Table 4: five GAs on criterion 1",
        ["GA", "Best subset", *_beside("Score", "Columns", "Generations", "Seconds")],
        rows,
        "The paper's figures are for the letters A and B. Its scores exceed the sum of their "
        "columns' merits, so no search can reach them. With its hill climb, `solve features` "
        f"scores {climbed.score:.4f} here.",
        left=2,
    )


def _beside(*titles: str) -> list[str]:
    return [each for title in titles for each in (title, "Paper")]


def _marks(runs: Sequence[Validation], published: Sequence[float]) -> list[Cell]:
    rates = np.mean([run.rates for run in runs], axis=0)
    pairs = zip(rates[:2], published, strict=True)
    accuracy = _mean([run.marks.right.mean() for run in runs], ".1%")
    return [*(Figure(float(rate), ".1%") for pair in pairs for rate in pair), accuracy]


def _network_table(validations: Validations) -> Table:
    rows: list[list[Cell]] = [
        [
            name.upper(),
            *(_mean([run.columns for run in runs], ".1f"), TABLES_4_AND_5[name][1]),
            *(_mean([run.marks.steps for run in runs], ".1f"), TABLES_4_AND_5[name][4]),
            *_marks(runs, TABLES_4_AND_5[name][5:]),
        ]
        for name, runs in validations.items()
    ]
    return Table(
        "Table 5: the BP network on each GA's columns",
        ["GA", *_beside("Columns", "Training steps", "R1", "R2"), "Accuracy"],
        rows,
        "The paper's figures are for the letters A and B.",
    )


def _label(criterion: str) -> str:
    return f"criterion {criterion}" if criterion in SINGLES else criterion


def _polling_table(validations: Validations, like_waveform: bool) -> Table:
    published = TABLE_7 if like_waveform else TABLE_6
    rows: list[list[Cell]] = [
        [
            _label(name),
            _mean([run.columns for run in runs], ".1f"),
            *(_mean([run.mean("generations") for run in runs], ".1f"), published[name][0]),
            _mean([run.mean("seconds") for run in runs], ".5f"),
            Figure(published[name][1], ",.1f"),
            *_marks(runs, published[name][2:]),
        ]
        for name, runs in validations.items()
    ]
    return Table(
        f"Table {7 if like_waveform else 6}: polling and its rivals, with the RBF network",
        ["Selection", "Columns", *_beside("Generations", "Seconds", "R1", "R2"), "Accuracy"],
        rows,
        f"The paper's figures are for {'waveforms' if like_waveform else 'the letters A and B'}. "
        "By its own R1 and R2, criterion 3 beats polling; it misprints that sum.",
    )


def _polling_plot(validations: Validations) -> BarPlot:
    series = {
        "Accuracy": [
            np.mean([r.marks.right.mean() for r in runs]) for runs in validations.values()
        ],
        "By the paper's rule": [np.mean(rates) for rates in _rates(validations).values()],
    }
    groups = [_label(name) for name in validations]
    return BarPlot("Rows that the RBF network gets right", "Share", groups, series, percent=True)


def _rates(validations: Validations) -> dict[str, list[float]]:
    return {
        _label(name): [float(run.rates.mean()) for run in runs]
        for name, runs in validations.items()
    }


def _leads(text: str, samples: Mapping[str, list[float]], spec: str, highest: bool = True) -> Claim:
    """Judge a claim that the first sample beats every other."""
    own, *rivals = samples.values()
    p_values, larger = zip(*(rank_test(own, rival) for rival in rivals), strict=True)
    ahead = [side == highest for p, side in zip(holm(p_values), larger, strict=True) if p < 0.05]
    holds = False if not all(ahead) else True if len(ahead) == len(rivals) else None
    means = (f"{name} {np.mean(sample):{spec}}" for name, sample in samples.items())
    return Claim(text, holds, f"Means: {', '.join(means)}.")


def _algorithm_claims(
    searches: Mapping[str, list[Selection]], validations: Validations
) -> list[Claim]:
    scores = {name.upper(): [run.score for run in runs] for name, runs in searches.items()}
    lengths = {
        name.upper(): [float(run.generations) for run in runs]
        for name, runs in searches.items()
        if name != "maga"
    }
    rates = {name.upper(): sample for name, sample in _rates(validations).items()}
    simple = {name: sample for name, sample in scores.items() if name in ("CAGA", "SGA", "AGA")}
    return [
        _leads("CAGA scores higher than SGA and AGA.", simple, ".4f"),
        _leads("CAGA scores higher than MAGA.", {n: scores[n] for n in ("CAGA", "MAGA")}, ".4f"),
        _leads("CAGA needs fewer generations than SGA, AGA and HMGA.", lengths, ".1f", False),
        _leads("CAGA's columns give the BP network its best recognition rate.", rates, ".1%"),
    ]


def _polling_claims(validations: Validations) -> list[Claim]:
    rates = _rates(validations)
    wrapper = {name: rates[name] for name in ("polling", "wrapper")}
    del rates["wrapper"]
    seconds = {
        name: np.median([run.mean("seconds") for run in runs]) for name, runs in validations.items()
    }
    saving = seconds["wrapper"] / seconds["polling"]
    # A search this short is timed mostly for its setting up, so generations are the fairer measure.
    lengths = {
        name: np.mean([run.mean("generations") for run in runs])
        for name, runs in validations.items()
    }
    cost = lengths["polling"] / np.mean([lengths[name] for name in SINGLES])
    return [
        _leads("Polling recognises more than any single criterion.", rates, ".1%"),
        _leads("Polling recognises more than the wrapper (said of the letters).", wrapper, ".1%"),
        Claim(
            "Polling takes far less time than the wrapper.",
            bool(saving >= 10),
            f"The wrapper takes {saving:,.0f} times as long; we ask for 10.",
        ),
        Claim(
            "Polling takes about as long as a single criterion.",
            bool(cost <= 2),
            f"It takes {cost:.1f} times their mean number of generations; we allow 2.",
        ),
    ]
