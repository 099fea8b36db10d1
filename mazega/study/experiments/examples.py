"""The small function examples, each with its source's settings and with ours."""

import numpy as np

from mazega import api
from mazega.engine.breeding import breed
from mazega.study.experiments.lab import Lab
from mazega.study.report.findings import BarPlot, Claim, Figure, Findings, Line, LinePlot, Table
from mazega.study.running.cases import Case
from mazega.study.running.results import Results
from mazega.study.statistics import quartiles, wilson

EXAMPLES = ("square", "sine", "xsinx-max", "xsinx-min", "peak", "sphere", "shubert")
LECTURE = {"01101": (169, 0.14), "11000": (576, 0.49), "01000": (64, 0.06), "10011": (361, 0.31)}
"""The lecture's first population, with the fitness and the share of the wheel that it prints."""

_LEAST_GAP = 1e-10  # where a plot on a log scale puts a gap of 0


def reproduce(lab: Lab) -> Findings:
    runs = lab.runs(200)
    as_published = [Case(name, {"preset": "source", "keep_going": True}) for name in EXAMPLES]
    sources = lab.run("The sources' settings", as_published, runs, curves=True)
    defaults = lab.run("Our defaults", [Case(name) for name in EXAMPLES], runs)
    optima = [api.load(name).optimum or 0.0 for name in EXAMPLES]
    lecture, lecture_claim = _lecture()
    shares = {
        "Source's settings": [each["solved"].mean() for each in sources],
        "Our defaults": [each["solved"].mean() for each in defaults],
    }
    return Findings(
        "The small function examples",
        f"Seven textbook examples, each run {runs:,} times with its source's settings and "
        "with our defaults. Solved means within 0.001 of the optimum.",
        tables=[_outcomes(optima, sources, defaults), lecture],
        claims=[lecture_claim, *map(_finds_optimum, EXAMPLES, sources, strict=True)],
        plots=[
            BarPlot("Runs that find the optimum", "Solved", EXAMPLES, shares, percent=True),
            _convergence(optima, sources),
        ],
        notes=[
            "The sources print no results but the lecture's table. They present each example as "
            "a way to find the optimum, which we read as: in most runs.",
            "Where a source gives a range of rates or no budget, the settings are our reading.",
        ],
    )


def _outcomes(optima: list[float], sources: list[Results], defaults: list[Results]) -> Table:
    header = ("Problem", "Algorithm", "Population", "Generations", "Optimum", "Median best")
    rows = [
        (
            name,
            *(source.settings[key] for key in ("algorithm", "population", "generations")),
            Figure(optimum, ".8g"),
            Figure(float(np.median(source["best"])), ".8g"),
            Figure(source["solved"].mean(), ".1%"),
            Figure(default["solved"].mean(), ".1%"),
        )
        for name, optimum, source, default in zip(EXAMPLES, optima, sources, defaults, strict=True)
    ]
    return Table("With the sources' settings", (*header, "Solved", "By our defaults"), rows, left=2)


def _lecture() -> tuple[Table, Claim]:
    events = breed(api.start("square", {"preset": "source", "initial": list(LECTURE), "seed": 0}))
    assert events.shares is not None  # the lecture selects by roulette
    scores, shares = np.transpose(list(LECTURE.values()))
    rows = list(zip(LECTURE, events.scores, scores, events.shares, shares, strict=True))
    header = ("Chromosome", "Fitness", "Published", "Share", "Published")
    error = np.abs(events.shares - shares).max()
    claim = Claim(
        "The lecture's table gives the fitness and the roulette shares of its four chromosomes.",
        bool(np.array_equal(events.scores, scores) and error < 0.01),
        f"its shares, printed to two places so that they sum to 1, are within {error:.4f} of ours",
    )
    return Table("The lecture's first generation", header, rows), claim


def _finds_optimum(name: str, results: Results) -> Claim:
    solved = int(results["solved"].sum())
    low, high = wilson(solved, len(results))
    return Claim(
        f"The source's settings find the optimum of {name}.",
        None if low <= 0.5 <= high else low > 0.5,
        f"{solved:,} of {len(results):,} runs (95% interval {low:.0%} to {high:.0%})",
    )


def _convergence(optima: list[float], sources: list[Results]) -> LinePlot:
    lines = []
    for name, optimum, results in zip(EXAMPLES, optima, sources, strict=True):
        median = quartiles(np.abs(results.curves - optimum))[1]
        lines.append(Line(name, results.marks, np.maximum(median, _LEAST_GAP)))
    return LinePlot(
        "Convergence with the sources' settings",
        "Evaluations",
        "Median gap to the optimum",
        lines,
        log_x=True,
        log_y=True,
        note=f"A gap of 0 is drawn at {_LEAST_GAP:g}.",
    )
