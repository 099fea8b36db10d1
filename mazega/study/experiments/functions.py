"""Five GAs on Schwefel's and Ackley's functions: table 3 of the paper that presents CAGA."""

from typing import NamedTuple

import numpy as np

from mazega import api
from mazega.study.comparison import are_lower
from mazega.study.experiments.lab import Lab
from mazega.study.report.findings import Cell, Claim, Figure, Findings, Line, LinePlot, Table
from mazega.study.running.cases import Case
from mazega.study.running.results import Results
from mazega.study.statistics import quartiles

PUBLISHED = {
    # The mean minimum, the generation that first had it, generations in all, and seconds.
    "schwefel": {
        "caga": (-837.8658, 112.22, 142.22, 14.07406),
        "sga": (-706.0390, 44.98, 73.42, 0.5575),
        "aga": (-747.7160, 65.52, 93.68, 0.65468),
        "hmga": (-737.0889, 68.44, 95.80, 4.13062),
        "maga": (-828.2973, 117.7143, 147.7143, 12.93406),
    },
    "ackley": {
        "caga": (8.8818e-16, 76.94, 106.94, 10.57626),
        "sga": (1.3519, 122.46, 151.34, 1.1022),
        "aga": (4.2009, 41.20, 70.20, 0.52532),
        "hmga": (5.3490, 55.28, 84.28, 3.47064),
        "maga": (9.0894e-6, 65.6939, 95.6939, 8.35094),
    },
}
_LEAST_GAP = 1e-16  # where a plot on a log scale puts a gap of 0


class Contest(NamedTuple):
    """The paper says that the winner has the lower `field` on this problem."""

    problem: str
    field: str
    winner: str
    loser: str


_SIMPLER = ("sga", "aga", "hmga")
CONTESTS = (
    *(Contest("schwefel", "best", "caga", rival) for rival in (*_SIMPLER, "maga")),
    Contest("schwefel", "generations", "caga", "maga"),
    *(Contest("schwefel", "generations", rival, "caga") for rival in _SIMPLER),
    *(Contest("ackley", "best", "caga", rival) for rival in (*_SIMPLER, "maga")),
    Contest("ackley", "generations", "caga", "sga"),
)

NOTES = (
    "The paper does not say how its chromosomes code numbers. Ours have 20 binary digits a "
    "variable, which cannot bring Ackley's function below 1.2212e-4. MAGA has real genes.",
    "HMGA is a stand-in of our own and MAGA is recalled, so their rows do not test the originals.",
    "A generation of CAGA or MAGA scores more individuals than one of the others. "
    "Compare their cost by evaluations.",
    "Claims are tested by Mann and Whitney's U at the 5% level, after Holm's correction.",
)


def reproduce(lab: Lab) -> Findings:
    runs = lab.runs(50)
    keys = [(problem, name) for problem, table in PUBLISHED.items() for name in table]
    until_stalled = {"preset": "source", "goal": None, "generations": None}
    cases = [Case(problem, until_stalled | {"algorithm": name}) for problem, name in keys]
    results = dict(zip(keys, lab.run("Five GAs", cases, runs, curves=True), strict=True))
    by_problem = {
        problem: {name: results[problem, name] for name in table}
        for problem, table in PUBLISHED.items()
    }
    return Findings(
        "Five GAs on Schwefel's and Ackley's functions",
        f"Means of {runs:,} runs with 64 individuals in two dimensions. "
        "A run ends after 30 generations without gain.",
        tables=[_table(*item) for item in by_problem.items()],
        claims=_claims(results),
        plots=[_convergence(*item) for item in by_problem.items()],
        notes=NOTES,
    )


def _table(problem: str, results: dict[str, Results]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for name, ours in results.items():
        minimum, first, generations, seconds = PUBLISHED[problem][name]
        rows.append(
            (
                name.upper(),
                *(Figure(value, ".7g") for value in (ours["best"].mean(), minimum)),
                *(Figure(value, ".1f") for value in (ours["best_generation"].mean(), first)),
                *(Figure(value, ".1f") for value in (ours["generations"].mean(), generations)),
                *(Figure(value, ".2g") for value in (ours["seconds"].mean(), seconds)),
                Figure(ours["evaluations"].mean(), ",.0f"),
            )
        )
    compared = ("Minimum", "Found in", "Generations", "Seconds")
    header = ("Algorithm", *(text for title in compared for text in (title, "Published")))
    title = f"{problem.title()}, whose minimum is {api.load(problem).optimum:.7g}"
    return Table(title, (*header, "Evaluations"), rows, "Found in: the generation of the minimum.")


def _claims(results: dict[tuple[str, str], Results]) -> list[Claim]:
    samples = [
        (results[problem, winner][field], results[problem, loser][field])
        for problem, field, winner, loser in CONTESTS
    ]
    claims = []
    for contest, pair, (holds, p_value) in zip(CONTESTS, samples, are_lower(samples), strict=True):
        problem, field, winner, loser = contest
        feat = "finds a lower minimum" if field == "best" else "takes fewer generations"
        first, second = (f"{np.median(sample):.9g}" for sample in pair)
        claims.append(
            Claim(
                f"On {problem.title()}'s function, {winner.upper()} {feat} than {loser.upper()}.",
                holds,
                f"medians {first} and {second}, p = {p_value:.2g}",
            )
        )
    return claims


def _convergence(problem: str, results: dict[str, Results]) -> LinePlot:
    optimum, lines = api.load(problem).optimum, []
    for name, ours in results.items():
        low, median, high = np.maximum(quartiles(np.abs(ours.curves - optimum)), _LEAST_GAP)
        lines.append(Line(name.upper(), ours.marks, median, (low, high)))
    return LinePlot(
        f"Convergence on {problem.title()}'s function",
        "Evaluations",
        "Gap to the minimum",
        lines,
        log_x=True,
        log_y=True,
        note=f"Medians and the middle half of the runs. A gap of 0 is drawn at {_LEAST_GAP:g}.",
    )
