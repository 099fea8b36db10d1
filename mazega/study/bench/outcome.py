"""A study's results, row by row, with their statistics."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mazega.settings import PROBLEM
from mazega.study.bench.rows import Row
from mazega.study.comparison import Verdict, compare
from mazega.study.design import Study
from mazega.study.report.findings import raw
from mazega.study.running.results import Results
from mazega.study.statistics import Summary, summarise

FORMAT = 1


class Entry(NamedTuple):
    """A row that has runs. It has a verdict if it has rivals on the same problem."""

    row: Row
    results: Results
    summary: Summary
    verdict: Verdict | None


@dataclass
class Outcome:
    study: Study
    rows: list[Row]
    results: list[Results]
    unlisted: list[str]  # why some files gave no rows
    resumed: int = 0  # runs that were found on disk
    workers: int = 1
    seconds: float = 0.0  # that the other runs took, by the clock

    @property
    def finished(self) -> int:
        return sum(int(results.done.sum()) for results in self.results)

    def why_skipped(self, index: int, error: str) -> str:
        row = self.rows[index]
        named = re.search(rf"(^| ){re.escape(row.subject.target)}[.,:]?( |$)", error)
        return error if named and not row.subject.ends else f"{row.label}: {error}"

    def skipped(self) -> list[str]:
        """Say why each row or file that was left out could not be run."""
        refused = (self.why_skipped(n, r.refusal) for n, r in enumerate(self.results) if r.refusal)
        return list(dict.fromkeys([*self.unlisted, *refused]))

    def failures(self) -> list[str]:
        """Give a line for each row in which runs failed."""
        lines = []
        for row, results, summary, _ in self.entries:
            if results.failures:
                first, error = min(results.failures.items())
                lines.append(
                    f"{row.label}: {summary.failed:,} of {summary.runs:,} runs failed, and count "
                    f"as unsolved. The first had seed {results['seed'][first]}. {error}"
                )
        return lines

    @cached_property
    def entries(self) -> list[Entry]:
        """The rows that have runs. Those that differ only in how they search are compared."""
        entries: list[Entry] = []
        groups = defaultdict(list)
        for row, results in zip(self.rows, self.results, strict=True):
            if results.done.any() and not results.refusal:
                own = (value for name, value in row.varied.items() if name in PROBLEM)
                groups[row.subject, *own].append(len(entries))
                entries.append(Entry(row, results, summarise(results), None))
        for group in (group for group in groups.values() if len(group) > 1):
            rivals = [entries[index] for index in group]
            verdicts = compare([e.results for e in rivals], [e.summary for e in rivals])
            for index, verdict in zip(group, verdicts, strict=True):
                entries[index] = entries[index]._replace(verdict=verdict)
        return entries

    def as_json(self) -> dict[str, Any]:
        content = {
            "format": FORMAT,
            "seed": self.study.seed,
            "rows": [self._row_json(entry) for entry in self.entries],
            "skipped": self.skipped(),
            "failures": self.failures(),
            "resumed": self.resumed,
            "workers": self.workers,
            "seconds": self.seconds,
        }
        return dict(raw(content))

    def _row_json(self, entry: Entry) -> dict[str, Any]:
        row, results, summary, _ = entry
        own = {name: value for name, value in row.given(self.study).items() if name in PROBLEM}
        settings = own | dict(results.settings)
        algorithm = settings.pop("algorithm")
        named = {"problem": row.subject.target, "algorithm": algorithm, "settings": settings}
        return named | {"varied": row.varied} | figures(entry) | summary.measures


def figures(entry: Entry) -> dict[str, Any]:
    """Return a row's statistics under the names that files and JSON give them."""
    summary, verdict = entry.summary, entry.verdict
    low, high = summary.interval or (None, None)
    return {
        "runs": summary.runs,
        "solved": summary.solved,
        "failed": summary.failed,
        "success_rate": summary.rate,
        "success_low": low,
        "success_high": high,
        "expected_evaluations": summary.expected_evaluations,
        "best_q1": summary.quartiles[0],
        "best_median": summary.quartiles[1],
        "best_q3": summary.quartiles[2],
        "evaluations": summary.evaluations,
        "seconds": summary.seconds,
        "against_best": verdict.words if verdict else None,
        "p_value": verdict.p_value if verdict else None,
        "significant": verdict.significant if verdict else None,
    }
