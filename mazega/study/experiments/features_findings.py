"""The feature-selection paper's figures, and the tables and claims that set ours beside them."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazega.accuracy import Marks, Selection
from mazega.engine.state import Array
from mazega.study.comparison import are_lower
from mazega.study.report.findings import (
    BarPlot,
    Cell,
    Claim,
    Figure,
    Table,
    all_hold,
)

# Generations, columns, score and seconds; then the BP network's steps, R1 and R2.
TABLES_4_AND_5 = {
    "caga": (18, 10, 17.9449, 21.515, 10, 0.925, 1.0),
    "sga": (24, 10, 17.7079, 17.985, 4, 0.91, 0.945),
    "aga": (30, 9, 17.1921, 19.484, 29, 0.91, 0.99),
    "hmga": (24, 10, 17.9449, 29.922, 7, 0.905, 0.99),
    "maga": (12, 11, 17.7852, 16.109, 22, 0.89, 0.98),
}
# Generations, seconds, R1 and R2. Table 7 is for waveforms, and the others for letters.
TABLE_6 = {
    "polling": (33.0, 7.7299, 0.9635, 0.9367),
    "1": (21.7, 5.0033, 0.9601, 0.9167),
    "2": (20.2, 4.9969, 0.9665, 0.9325),
    "3": (22.3, 6.9373, 0.9597, 0.9578),
    "wrapper": (15.7, 2224.7, 0.9469, 0.9249),
}
TABLE_7 = {
    "polling": (58.0, 20.0781, 0.5181, 0.4647),
    "1": (36.5, 11.8204, 0.4991, 0.4792),
    "2": (39.4, 18.6810, 0.5409, 0.4576),
    "3": (42.9, 25.0562, 0.5605, 0.5116),
    "wrapper": (17.2, 6348.5, 0.5033, 0.5124),
}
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


def search_table(searches: Mapping[str, list[Selection]], climbed: Selection) -> Table:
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


def network_table(validations: Validations) -> Table:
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


def polling_table(validations: Validations, like_waveform: bool) -> Table:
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


def polling_plot(validations: Validations) -> BarPlot:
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
    pairs = ((rival, own) if highest else (own, rival) for rival in rivals)
    ahead = [lead for lead, _ in are_lower(pairs)]
    holds = all_hold(ahead)
    means = (f"{name} {np.mean(sample):{spec}}" for name, sample in samples.items())
    return Claim(text, holds, f"Means: {', '.join(means)}.")


def algorithm_claims(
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


def polling_claims(validations: Validations) -> list[Claim]:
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
