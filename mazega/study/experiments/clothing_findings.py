"""The tables, claims and plots of the three experiments on choosing clothes."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mazega.problems.clothing.catalogue import SCREEN, Array, Catalogue, Survey
from mazega.problems.clothing.quantification import RIDGE, correlate, quantify
from mazega.study.comparison import are_lower
from mazega.study.report.findings import Cell, Claim, Figure, Line, LinePlot, Table

CHECKED = 20
SEEDED = (0, 1, 2, 3)
RECORDED = (2, 3, 4, 5, 6)
SCREENS_RATED = 3
WANTED = 0.25
"""A garment counts as wanted if it is in this top share of a rater's hidden taste."""


class Part(NamedTuple):
    """What one of the three experiments adds to the findings."""

    table: Table
    claims: list[Claim]
    plot: LinePlot


def prediction(trials: list[Array]) -> Part:
    true, same, own = np.array(trials).transpose(1, 0, 2)
    middling = _middling(true)
    rows: list[list[Cell]] = [
        [
            name,
            Figure(float(np.mean([*map(correlate, true, predicted, strict=True)])), ".2f"),
            Figure(_middling(predicted).mean(), ".0%"),
            *(Figure(_mean(abs(predicted - true)[side]), ".2f") for side in (middling, ~middling)),
        ]
        for name, predicted in (("the same 10 (source)", same), ("10 each of their own", own))
    ]
    table = Table(
        f"1. Predicting {CHECKED} held-out garments from 50 simulated raters",
        [
            "Garments rated",
            "Correlation",
            "Predicted in 2 to 4",
            "Error in 2 to 4",
            "Error outside",
        ],
        rows,
        "Errors are mean distances, in points, from the crowd's mean rating.",
    )
    inside, outside = abs(same - true)[middling], abs(same - true)[~middling]
    claims = [
        Claim(
            "Predictions gather between 2 and 4.",
            bool(_middling(same).mean() > middling.mean()),
            f"{_middling(same).mean():.0%} do, against {middling.mean():.0%} of the "
            "simulated ratings.",
        ),
        _less(
            "Middling ratings are predicted better than extreme ones.", inside, outside, "points"
        ),
    ]
    order, places = np.argsort(true[0]), np.arange(1, CHECKED + 1)
    lines = [
        Line("simulated crowd", places, true[0, order]),
        Line("predicted from the same 10", places, same[0, order], dashed=True),
        Line("predicted from 10 each", places, own[0, order], dashed=True),
    ]
    return Part(table, claims, LinePlot("The first trial's check", "garment", "rating", lines))


def first_screen(trials: list[Array]) -> Part:
    counts = np.array(trials)
    names = ["random", *(f"{count} seeded" for count in SEEDED[1:]), "a wish, as in choose"]
    table = Table(
        "2. Ratings until a simulated rater meets one of their top 2%",
        ["First screen", "Plain breeding (source)", "With the fit"],
        [
            [name, *(Figure(mean, ".1f") for mean in means)]
            for name, means in zip(names, counts.mean(axis=0).T, strict=True)
        ],
        "Means. Half of each rater's taste is their wish. Quantification Theory I picks the seeds.",
    )
    plain = counts[:, 0]
    claims = [
        _less(
            "A seeded first screen is faster than a random one.",
            plain[:, 3],
            plain[:, 0],
            "ratings",
        ),
        _less("Three seeded garments are faster than one.", plain[:, 3], plain[:, 1], "ratings"),
    ]
    marks = np.arange(1, 10 * SCREEN + 1)
    lines = [
        Line(n, marks, (c <= marks[:, None]).mean(axis=1))
        for n, c in zip(names, plain.T, strict=True)
    ]
    plot = LinePlot("Plain breeding", "ratings", "simulated raters served", lines, percent=True)
    return Part(table, claims, plot)


def autonomy(trials: list[Array]) -> Part:
    steps, wanted = np.array(trials).transpose(3, 1, 2, 0)
    rows: list[list[Cell]] = [
        [
            count,
            *(Figure(steps[way, column].mean(), ".1f") for way in range(2)),
            *(Figure(wanted[way, column].mean(), ".0%") for way in range(2)),
        ]
        for column, count in enumerate(RECORDED)
    ]
    table = Table(
        f"3. The autonomous GA, after a simulated rater has rated {SCREENS_RATED} screens",
        ["Recorded", "Steps, source", "Steps, ours", "Wanted, source", "Wanted, ours"],
        rows,
        "Each screen's best are recorded. The source has plain breeding and a sum; ours has the "
        f"fit and an average. Wanted: the final six's share in the rater's top {WANTED:.0%}.",
    )
    claims = [_less("Recording six converges sooner than two.", steps[0, -1], steps[0, 0], "steps")]
    lines = [
        Line(n, RECORDED, w.mean(axis=1)) for n, w in zip(("source", "ours"), wanted, strict=True)
    ]
    plot = LinePlot("Autonomous GA", "recorded a screen", "wanted (simulated)", lines, percent=True)
    return Part(table, claims, plot)


def own_ratings(catalogue: Catalogue) -> list[Table]:
    """Fit the ratings that a user's catalogue brings."""
    if not (catalogue.path and catalogue.surveys):
        return []
    header = ["Pair", "Ratings", "Rank", "Multiple correlation", "Held out"]
    rows = [[str(pair), *_fit_row(catalogue, survey)] for pair, survey in catalogue.surveys.items()]
    return [Table(f"The ratings in {catalogue.path.name} itself", header, rows)]


def _fit_row(catalogue: Catalogue, survey: Survey) -> list[int | Figure]:
    exact, shrunk = map(partial(quantify, catalogue, survey), (0, RIDGE))
    held_out = Figure(correlate(shrunk.left_out, survey.ratings), ".3f")
    return [len(survey.ratings), exact.rank, Figure(exact.correlation, ".6f"), held_out]


def _middling(ratings: Array) -> Array:
    return (ratings >= 2) & (ratings <= 4)


def _mean(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


def _less(text: str, first: Array, second: Array, unit: str) -> Claim:
    """Claim that the first sample tends to be the smaller."""
    if not (len(first) and len(second)):
        return Claim(text, None, "There are too few trials.")
    ((holds, p_value),) = are_lower([(first, second)])
    evidence = (
        f"{first.mean():.2f} against {second.mean():.2f} {unit} (simulated), p = {p_value:.2g}."
    )
    return Claim(text, holds, evidence)
