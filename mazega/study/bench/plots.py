"""What a study's report plots: success, convergence, and heat maps of two settings."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from mazega.study.bench.outcome import Entry
from mazega.study.bench.tables import by_subject, whole_subjects
from mazega.study.comparison import merit_of
from mazega.study.design import Study, text_of
from mazega.study.report.findings import HeatMap, Line, LinePlot, Plot
from mazega.study.statistics import Summary, quartiles, success_curve, wilson

MOST_LINES = 8
MOST_TARGETS = 16
"""A study with more has plots of all its targets together, and of the first few alone."""

_FIRST_FEW = 3
_BEST_LINES = f" Only the best {MOST_LINES} settings are drawn."


def plots_of(study: Study, entries: Sequence[Entry]) -> Iterator[Plot]:
    subjects, whole = by_subject(entries), whole_subjects(entries)
    whole = [group for group in whole if all(entry.results.has_goal for entry in group)]
    if len(whole) > 1:
        name = f"all {len(whole):,} targets"
        yield success_plot(name, list(zip(*whole, strict=True)))
        yield from _heat_maps(name, study, [entry for group in whole for entry in group])
    count = len(subjects) if len(subjects) <= MOST_TARGETS else _FIRST_FEW
    for subject, group in list(subjects.items())[:count]:
        name = subject._replace(target=Path(subject.target).name).label
        if with_goal := [[entry] for entry in group if entry.results.has_goal]:
            yield success_plot(name, with_goal)
        yield _convergence(name, group)
        yield from _heat_maps(name, study, group)


def _drawn(groups: Sequence[Sequence[Entry]]) -> list[Sequence[Entry]]:
    """Return the groups that get a line each, in their order: all, or else the best."""

    def merit(index: int) -> tuple[float, ...]:
        merits = [merit_of(entry.summary, entry.results.maximise) for entry in groups[index]]
        return tuple(map(sum, zip(*merits, strict=True)))

    best = sorted(range(len(groups)), key=merit, reverse=True)[:MOST_LINES]
    return [groups[index] for index in sorted(best)]


def success_plot(name: str, groups: Sequence[Sequence[Entry]]) -> LinePlot:
    """Each group of rows is pooled into one line."""
    everyone = [entry.results for group in groups for entry in group]
    last = max(2, *(int(results["evaluations"].max()) for results in everyone))
    first = min(int(each["to_goal"].min(initial=last, where=each["solved"])) for each in everyone)
    marks, lines = np.geomspace(first / 2, 1.05 * last, 300), []
    for group in _drawn(groups):
        solved = np.sum([success_curve(entry.results, marks) for entry in group], axis=0)
        runs = sum(entry.summary.runs for entry in group)
        low, high = np.transpose([wilson(count, runs) for count in solved])
        lines.append(Line(group[0].row.variant, marks, solved / runs, (low, high)))
    note = "The share of runs solved within a budget, with its 95% Wilson interval."
    note += _BEST_LINES * (len(groups) > MOST_LINES)
    title = f"Success against evaluations: {name}"
    return LinePlot(title, "Evaluations", "Solved", lines, log_x=True, percent=True, note=note)


def _convergence(name: str, entries: Sequence[Entry]) -> LinePlot:
    drawn = [entry for (entry,) in _drawn([[entry] for entry in entries])]
    marks = max((entry.results.marks for entry in drawn), key=len)
    lines, kept, levels = [], 0, []
    for row, results, *_ in drawn:
        curves = results.curves
        kept = max(kept, len(curves))
        spread = np.pad(quartiles(curves), ((0, 0), (0, len(marks) - curves.shape[1])), "edge")
        lines.append(Line(row.variant, marks, spread[1], (spread[0], spread[2])))
        levels.append(spread[np.isfinite(spread)])
    values = np.concatenate(levels)
    wide = bool(len(values) and 0 < 1000 * values.min() < values.max())
    note = f"The median and quartiles of the best value so far, over the first {kept:,} runs."
    note += _BEST_LINES * (len(entries) > MOST_LINES)
    title = f"Convergence: {name}"
    return LinePlot(title, "Evaluations", "Best so far", lines, True, wide, note=note)


def _heat_maps(name: str, study: Study, entries: Sequence[Entry]) -> Iterator[HeatMap]:
    """Map the first two varied settings. Rows that share a cell are averaged."""
    varied = [setting for setting, values in study.vary.items() if len(values) > 1]
    if len(varied) < 2:
        return
    down, across = varied[:2]
    cells = defaultdict(list)
    for entry in entries:
        cells[entry.row.varied[down], entry.row.varied[across]].append(entry.summary)
    xs, ys = study.vary[across], study.vary[down]
    note = "Each cell is a mean over the other varied settings." * (len(varied) > 2)

    def heat(title: str, read: Callable[[Summary], float | None], lower: bool = False) -> HeatMap:
        grid = [[np.array([*map(read, cells[y, x])] or [math.nan], float) for x in xs] for y in ys]
        return HeatMap(
            f"{title}: {name}",
            x_label=across.replace("_", " ").capitalize(),
            y_label=down.replace("_", " ").capitalize(),
            xs=[*map(text_of, xs)],
            ys=[*map(text_of, ys)],
            values=[[cell.mean() for cell in line] for line in grid],
            percent=title == "Solved",
            lower_is_better=lower,
            note=note,
        )

    alone = len({entry.row.subject for entry in entries}) == 1
    if any(entry.summary.solved for entry in entries):
        yield heat("Solved", lambda summary: summary.rate)
        if alone:
            yield heat("Expected evaluations", lambda summary: summary.expected_evaluations, True)
    if alone and len({entry.summary.quartiles[1] for entry in entries}) > 1:
        minimise = not entries[0].results.maximise
        yield heat("Median best", lambda summary: summary.quartiles[1], minimise)
