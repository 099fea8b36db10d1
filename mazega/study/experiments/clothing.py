"""The source's three experiments on choosing clothes, with simulated raters in place of people."""

from dataclasses import dataclass

import numpy as np

from mazega import api
from mazega.choosing.breeder import Breeder, Judge, cosine_judge
from mazega.engine.bits import format_bits
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.problems.clothing.bundled import PAIRS, RATINGS_EACH, ask_crowd, impression, take_survey
from mazega.problems.clothing.catalogue import Array, Catalogue, standardise
from mazega.problems.clothing.problem import Clothing
from mazega.problems.clothing.quantification import RIDGE, quantify
from mazega.problems.clothing.raters import simulate_rater
from mazega.problems.clothing.reading import open_catalogue
from mazega.problems.clothing.similarity import cosines, weighted_sum
from mazega.study.experiments.clothing_findings import (
    CHECKED,
    RECORDED,
    SCREENS_RATED,
    SEEDED,
    WANTED,
    autonomy,
    first_screen,
    own_ratings,
    prediction,
)
from mazega.study.experiments.lab import Lab
from mazega.study.report.findings import Claim, Findings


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
    parts = (
        prediction(lab.map("Predicting", _predict, trials)),
        first_screen(lab.map("First screens", _search, trials)),
        autonomy(lab.map("Autonomous GA", _hand_over, trials)),
    )
    satisfied = Claim("About 80% of users are satisfied.", None, "That takes people.")
    return Findings(
        "Choosing clothes, with simulated raters",
        f"{len(trials):,} trials on {len(catalogue):,} garments. The source's pictures, ratings "
        "and curves are lost, so only the direction of its findings can be checked.",
        tables=[*(part.table for part in parts), *own_ratings(catalogue)],
        claims=[*(claim for part in parts for claim in part.claims), satisfied],
        plots=[part.plot for part in parts],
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
