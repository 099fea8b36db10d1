"""The files that end a study: its summary, its plots and its page."""

import json
from pathlib import Path

from mazega.study.bench_plots import plots_of
from mazega.study.bench_tables import tabulate
from mazega.study.folder import STUDY_FILE
from mazega.study.outcome import Outcome, figures
from mazega.study.report import machine, write_file, write_report
from mazega.study.run_log import row_cells, setting_columns
from mazega.study.study_file import format_study, seen_from
from mazega.tables import write_table


def write_outcome(outcome: Outcome, folder: Path) -> None:
    study, entries = outcome.study, outcome.entries
    settings = setting_columns(study, outcome.rows)
    measures = sorted({name for entry in entries for name in entry.summary.measures})
    header = ["problem", "algorithm", *settings.values(), *figures(entries[0]), *measures]
    lines = (
        [
            *row_cells(study, entry.row, entry.results, settings),
            *figures(entry).values(),
            *map(entry.summary.measures.get, measures),
        ]
        for entry in entries
    )
    write_table(folder / "summary.csv", header, lines)
    write_file(folder / "summary.json", json.dumps(outcome.as_json(), indent=1))

    findings = tabulate(outcome)
    findings.plots = list(plots_of(study, entries))
    findings.notes = [*(f"Skipped {line}" for line in outcome.skipped()), *outcome.failures()]
    record = {
        "Command": f"mazega bench {STUDY_FILE}",
        STUDY_FILE: format_study(seen_from(study, folder), machine()),
    }
    write_report(findings, folder, record)
