"""A study's outcome in tables and words, for the terminal and the report alike."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from mazega.study.bench.outcome import Entry, Outcome
from mazega.study.bench.rows import Subject
from mazega.study.comparison import BEST, LEVEL, compare_across
from mazega.study.design import text_of
from mazega.study.report.findings import BLANK, Cell, Figure, Findings, Table, shown
from mazega.study.running.results import ROUTE_RATIO
from mazega.study.statistics import Summary

Column = tuple[str, Callable[[Entry], Cell]]

_NOTE = (
    "The interval is Wilson's. Expected evaluations are those of all runs, up to any success, "
    "divided by the successes."
)
_TESTS = (
    "Each row is tested against the best for its problem: successes by Fisher's exact test, and "
    "the evaluations of solved runs (or the best values, if none is solved) by Mann-Whitney. "
    f"p is Holm-corrected for all pairs of those rows; below {LEVEL} counts as significant."
)
_ACROSS = (
    "Targets that ran with every setting, ranked on each as above. Against the best: Wilcoxon's "
    "signed-rank test on those ranks, Holm-corrected for all pairs."
)


def tabulate(outcome: Outcome) -> Findings:
    study, entries = outcome.study, outcome.entries
    subjects = dict.fromkeys(entry.row.subject for entry in entries)
    title = next(iter(subjects)).label if len(subjects) == 1 else f"{len(subjects):,} targets"
    algorithms = {entry.results.settings["algorithm"] for entry in entries}
    naming: list[Column] = []
    if len(subjects) > 1:
        folder = _shared_folder([subject.target for subject in subjects])
        title += f" in {folder}" if folder else ""
        naming.append(("Problem", lambda entry: entry.row.subject.label.removeprefix(folder)))
    if len(algorithms) == 1 and "algorithm" not in study.vary:
        title += f", by {algorithms.pop()}"
    else:
        naming.append(("Algorithm", lambda entry: entry.results.settings["algorithm"]))
    naming += [_varied(name) for name in study.vary if name != "algorithm"]

    about = f"{study.runs:,} run{'s' * (study.runs > 1)}{' a row' * (len(entries) > 1)}"
    if "seed" not in study.vary:
        about += f", with seeds from {study.seed} up"
    fixed = (f"{k.replace('_', ' ')} {text_of(v)}" for k, v in study.settings.items())
    about = "; ".join([about, *(text for text in fixed if not text.startswith("algorithm"))])
    tables = [_results(entries, naming), *_across(entries)]
    return Findings(title, f"{about}.", tables)


def _shared_folder(targets: list[str]) -> str:
    first = targets[0]
    folders = [first[: index + 1] for index, letter in enumerate(first) if letter in ("/", os.sep)]
    shared = (folder for folder in folders if all(each.startswith(folder) for each in targets))
    return max(shared, key=len, default="")


def _varied(name: str) -> Column:
    return _heading(name), lambda entry: text_of(entry.row.varied[name])


def _heading(name: str) -> str:
    return (
        "Route ÷\nshortest"
        if name == ROUTE_RATIO
        else "\n".join(name.capitalize().rsplit("_", 1)).replace("_", " ")
    )


def _measure(name: str) -> Column:
    spec = ".2f" if name == ROUTE_RATIO else ".4g"
    return _heading(name), lambda entry: _figure(entry.summary.measures.get(name), spec)


def _shown_measures(entries: Sequence[Entry]) -> list[str]:
    """Keep the table narrow: beside routes, show only what every row has. Files have the rest."""
    counts = Counter(name for entry in entries for name in entry.summary.measures)
    return sorted(
        name for name, count in counts.items() if count == len(entries) or name == ROUTE_RATIO
    )


def _figure(value: float | None, spec: str) -> Figure | None:
    return None if value is None else Figure(value, spec)


def _results(entries: Sequence[Entry], naming: list[Column]) -> Table:
    columns, notes = [*naming], []
    if len({entry.summary.runs for entry in entries}) > 1:
        columns.append(("Runs", lambda entry: entry.summary.runs))
    if any(entry.results.has_goal for entry in entries):
        notes.append(_NOTE)
        columns += [
            ("Solved", lambda e: None if e.summary.rate is None else percent(e.summary.rate)),
            ("95%\ninterval", lambda e: interval(e.summary)),
            ("Expected\nevaluations", lambda e: _figure(e.summary.expected_evaluations, ",.0f")),
        ]
    columns += [
        ("Median\nbest", lambda entry: entry.summary.quartiles[1]),
        ("Quartiles", lambda entry: _quartiles(entry.summary)),
        *map(_measure, _shown_measures(entries)),
        ("Time\na run", lambda entry: duration(entry.summary.seconds / entry.summary.runs)),
    ]
    if any(entry.verdict for entry in entries):
        notes.append(_TESTS)
        columns.append(("Against the best", lambda entry: entry.verdict and str(entry.verdict)))
    rows = [[cell(entry) for _, cell in columns] for entry in entries]
    best = frozenset(index for index, entry in enumerate(entries) if entry.verdict == BEST)
    header = [heading for heading, _ in columns]
    return Table("Results", header, rows, " ".join(notes), len(naming), best)


def by_subject(entries: Sequence[Entry]) -> dict[Subject, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.row.subject].append(entry)
    return groups


def whole_subjects(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Return the rows of each target that ran with every setting, in the same order for all."""
    variants = len({entry.row.variant for entry in entries})
    return [group for group in by_subject(entries).values() if len(group) == variants]


def _across(entries: Sequence[Entry]) -> list[Table]:
    """Say which setting is best over many targets."""
    groups = whole_subjects(entries)
    if len(groups) < 2 or sum(entry.verdict == BEST for entry in groups[0]) != 1:
        return []
    ranks, verdicts = compare_across([[(e.results, e.summary) for e in g] for g in groups])
    rows: list[list[Cell]] = []
    for same, rank, verdict in zip(zip(*groups, strict=True), ranks, verdicts, strict=True):
        rates = [entry.summary.rate for entry in same if entry.summary.rate is not None]
        solved = percent(sum(rates) / len(rates)) if rates else None
        rows.append([same[0].row.variant, solved, Figure(rank, ".2f"), str(verdict)])
    header = "Settings", "Solved", "Mean rank", "Against the best"
    best = frozenset([verdicts.index(BEST)])
    return [Table(f"Over {len(groups):,} targets", header, rows, _ACROSS, marked=best)]


def percent(share: float) -> str:
    """Round to a tenth of a point, but never to all or nothing."""
    return f"{share if share in (0, 1) else min(max(share, 0.001), 0.999):.1%}"


def interval(summary: Summary) -> str:
    if summary.interval is None:
        return BLANK
    return "–".join(map(percent, summary.interval)).replace("%", "", 1)


def _quartiles(summary: Summary) -> str:
    low, _, high = map(shown, summary.quartiles)
    return low if low == BLANK else f"{low} to {high}"


def duration(seconds: float) -> str:
    scale, unit = next((s, u) for s, u in _UNITS if seconds * s >= 0.9995 or u == "µs")
    return f"{seconds * scale:.3g} {unit}" if seconds < 999 else f"{seconds:,.0f} s"


_UNITS = (1, "s"), (1e3, "ms"), (1e6, "µs")
