"""The source's three experiments on choosing clothes, with simulated raters in place of people."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from mazega import api
from mazega.choosing.breeder import Breeder, Judge, cosine_judge
from mazega.engine.bits import format_bits
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.problems.clothing.bundled import PAIRS, RATINGS_EACH, ask_crowd, impression, take_survey
from mazega.problems.clothing.catalogue import SCREEN, Array, Catalogue, Survey, standardise
from mazega.problems.clothing.problem import Clothing
from mazega.problems.clothing.quantification import RIDGE, correlate, quantify
from mazega.problems.clothing.raters import simulate_rater
from mazega.problems.clothing.reading import open_catalogue
from mazega.problems.clothing.similarity import cosines, weighted_sum
from mazega.study.findings import Cell, Claim, Figure, Findings, Line, LinePlot, Table
from mazega.study.lab import Lab
from mazega.study.statistics import rank_test

CHECKED = 20
SEEDED = (0, 1, 2, 3)
RECORDED = (2, 3, 4, 5, 6)
SCREENS_RATED = 3
WANTED = 0.25
"""A garment counts as wanted if it is in this top share of a rater's hidden taste."""


class Outcome(NamedTuple):
    table: Table
    claims: list[Claim]
    plot: LinePlot


@dataclass(frozen=True)
class Trial:
    """One simulated crowd, and one simulated rater who wishes for what the crowd was asked."""

    catalogue: Catalogue
    number: int

    def crowd(self) -> tuple[Array, Array, np.random.Generator]:
        """Return the word's hidden meaning, the crowd's ratings on it, and a generator."""
        catalogue, rng = self.catalogue, np.random.default_rng([self.number, 1])
        if catalogue.path:
            meaning = standardise(catalogue.total(rng.normal(size=catalogue.bits)))
        else:
            meaning = impression(catalogue, PAIRS[self.number % len(PAIRS)])
        return meaning, ask_crowd(catalogue, meaning, rng), rng


def reproduce(lab: Lab) -> Findings:
    catalogue = open_catalogue(lab.data)
    if len(catalogue) < CHECKED + RATINGS_EACH:
        raise InputError(f"{lab.data} has too few garments: these experiments need 30 or more.")
    trials = [Trial(catalogue, lab.seed + run) for run in range(lab.runs(200))]
    outcomes = [experiment(lab, trials) for experiment in (_prediction, _first_screen, _autonomy)]
    satisfied = Claim("About 80% of users are satisfied.", None, "That takes people.")
    return Findings(
        "Choosing clothes, with simulated raters",
        f"{len(trials):,} trials on {len(catalogue):,} garments. The source's pictures, ratings "
        "and curves are lost, so only the direction of its findings can be checked.",
        tables=[*(outcome.table for outcome in outcomes), *_own_ratings(catalogue)],
        claims=[*(claim for outcome in outcomes for claim in outcome.claims), satisfied],
        plots=[outcome.plot for outcome in outcomes],
        notes=["The raters of all three experiments are simulated.", *catalogue.notes],
        figures={"simulated": True},
    )


def _predict(trial: Trial) -> Array:
    """Return the check garments' mean ratings, and two predictions of them."""
    _, crowd, rng = trial.crowd()
    checked, rest = np.split(rng.permutation(len(trial.catalogue)), [CHECKED])
    surveys = take_survey(crowd, rest[:RATINGS_EACH], rng), take_survey(crowd, rest, rng)
    fits = [quantify(trial.catalogue, survey, RIDGE) for survey in surveys]
    return np.array([crowd.mean(axis=0), *(f.predict(trial.catalogue) for f in fits)])[:, checked]


def _prediction(lab: Lab, trials: list[Trial]) -> Outcome:
    true, same, own = np.array(lab.map("Predicting", _predict, trials)).transpose(1, 0, 2)
    middling = (true >= 2) & (true <= 4)
    rows: list[list[Cell]] = [
        [
            name,
            Figure(float(np.mean([*map(correlate, true, predicted)])), ".2f"),
            Figure(((predicted >= 2) & (predicted <= 4)).mean(), ".0%"),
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
            bool(((same >= 2) & (same <= 4)).mean() > middling.mean()),
            f"{((same >= 2) & (same <= 4)).mean():.0%} do, against {middling.mean():.0%} of the "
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
    return Outcome(table, claims, LinePlot("The first trial's check", "garment", "rating", lines))


def _search(trial: Trial) -> Array:
    """Count the ratings up to a top garment: [plain or fitted, first screen]."""
    catalogue, (meaning, crowd, rng) = trial.catalogue, trial.crowd()
    rater = simulate_rater(catalogue, trial.number, meaning)
    fit = quantify(catalogue, take_survey(crowd, np.arange(len(catalogue)), rng), RIDGE)
    fitting = [
        format_bits(code) for code in catalogue.code(np.argsort(-fit.predict(catalogue))[:3])
    ]
    unwished, wished = (
        Clothing(catalogue, rater),
        Clothing(catalogue, rater, fit.leaning(catalogue)),
    )
    starts = [*((unwished, fitting[:count]) for count in SEEDED), (wished, [])]
    counts = np.zeros((2, len(starts)))
    for row, preset in enumerate(("source", "default")):
        for column, (problem, initial) in enumerate(starts):
            settings = {"preset": preset, "initial": initial, "generations": None}
            run = Run(api.plan(problem, settings), trial.number)
            run.advance()
            counts[row, column] = run.state.clock.best_evaluation
    return counts


def _first_screen(lab: Lab, trials: list[Trial]) -> Outcome:
    counts = np.array(lab.map("First screens", _search, trials))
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
    return Outcome(table, claims, plot)


def _printed_judge(catalogue: Catalogue, ratings: dict[int, int]) -> Judge:
    """The source's sum, scaled into 2 to 4 so that no garment drops out or stays."""
    rated, given = catalogue.code(list(ratings)), np.array(list(ratings.values()), float)
    return lambda asked: (
        2 + 2 * weighted_sum(cosines(catalogue.code(asked), rated), given) / given.sum()
    )


def _hand_over(trial: Trial) -> Array:
    """Return [source or ours, recorded, (generations until settled, share wanted at the end)]."""
    catalogue, seed = trial.catalogue, trial.number
    rater, breeder = simulate_rater(catalogue, seed), Breeder(catalogue)
    wanted = rater.taste >= np.quantile(rater.taste, 1 - WANTED)
    screens: list[list[int]] = []
    ratings: dict[int, int] = {}
    for turn in range(SCREENS_RATED):
        screen = breeder.after(seed + turn, screens[-1], ratings) if turn else breeder.first(seed)
        ratings |= {garment: int(rater.ratings[garment]) for garment in screen}
        screens.append(sorted(screen, key=lambda garment: -ratings[garment]))
    found = np.zeros((2, len(RECORDED), 2))
    ways = (
        (Breeder(catalogue, settings={"preset": "source"}), _printed_judge),
        (breeder, cosine_judge),
    )
    for row, (autonomous, make_judge) in enumerate(ways):
        for column, count in enumerate(RECORDED):
            recorded = {garment: ratings[garment] for best in screens for garment in best[:count]}
            choices = [
                *map(list, autonomous.alone(seed, screen, ratings, make_judge(catalogue, recorded)))
            ]
            found[row, column] = choices.index(choices[-1]) + 1, wanted[choices[-1]].mean()
    return found


def _autonomy(lab: Lab, trials: list[Trial]) -> Outcome:
    steps, wanted = np.array(lab.map("Autonomous GA", _hand_over, trials)).transpose(3, 1, 2, 0)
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
    return Outcome(table, claims, plot)


def _own_ratings(catalogue: Catalogue) -> list[Table]:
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


def _mean(values: Array) -> float:
    return float(values.mean()) if len(values) else np.nan


def _less(text: str, first: Array, second: Array, unit: str) -> Claim:
    """Claim that the first sample tends to be the smaller."""
    if not (len(first) and len(second)):
        return Claim(text, None, "There are too few trials.")
    p_value, larger = rank_test(first, second)
    evidence = (
        f"{first.mean():.2f} against {second.mean():.2f} {unit} (simulated), p = {p_value:.2g}."
    )
    return Claim(text, not larger if p_value < 0.05 else None, evidence)
