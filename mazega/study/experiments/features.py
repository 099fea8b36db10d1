"""The feature-selection paper's tables 4 to 7: five GAs, then polling against its rivals."""

from collections.abc import Mapping
from contextlib import closing

from mazega import api
from mazega.accuracy import SURE, Selection, examine, pooled, select, split
from mazega.problems.features.dataset import (
    Dataset,
    read_dataset,
    shuffled_by_class,
    thinned,
    waveform,
)
from mazega.problems.features.problem import FeatureProblem
from mazega.study.experiments.features_findings import (
    TABLE_6,
    TABLES_4_AND_5,
    Validation,
    Validations,
    algorithm_claims,
    network_table,
    polling_claims,
    polling_plot,
    polling_table,
    search_table,
)
from mazega.study.experiments.lab import Lab
from mazega.study.report.findings import Findings, Line, LinePlot
from mazega.study.running.cases import Case
from mazega.study.running.compiling import Helpers

RUNS = 10
MAX_ROWS = 3000
SOURCE = {"preset": "source"}


def reproduce(lab: Lab) -> Findings:
    data = waveform(seed=lab.seed) if lab.data is None else read_dataset(lab.data)
    notes = [*data.notes]
    if len(data.values) > MAX_ROWS:
        notes.append(f"A sample of {MAX_ROWS:,} of the {len(data.values):,} rows was used.")
        data = data.part(thinned(shuffled_by_class(data.classes, lab.seed), MAX_ROWS))
    seeds = range(lab.seed, lab.seed + lab.runs(RUNS))
    problem = FeatureProblem(data, "1")
    cases = [Case("features", SOURCE | {"algorithm": name}) for name in TABLES_4_AND_5]
    with closing(Helpers([*cases, Case("features")], lab.workers)):
        searches, progress = _search(problem, seeds)
        climbed = select(problem, {}, lab.seed)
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
            search_table(searches, climbed),
            network_table(by_algorithm),
            polling_table(by_criterion, like_waveform),
        ],
        claims=[*algorithm_claims(searches, by_algorithm), *polling_claims(by_criterion)],
        plots=[progress, polling_plot(by_criterion)],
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
