"""Repeat a published experiment, and say which of its source's claims hold."""

import json
import shlex
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mazega.catalog import STUDIES
from mazega.cli import DONE
from mazega.cli.console import print_json, print_lines, progress_bar
from mazega.cli.studies import count, prepare_workers, print_findings
from mazega.errors import InputError
from mazega.settings import check_setting
lazy from mazega.study.experiments.lab import Lab
lazy from mazega.study.machine import describe_machine
lazy from mazega.study.report.findings import Findings
lazy from mazega.study.report.page import (
    PAGE,
    PLOTS,
    make_folder,
    write_file,
    write_report,
    write_tables,
)

_TAKING_DATA = ("features", "diagnosis", "clothing")
_MAX_RUNS = 100_000
_RESULTS = "results.json"


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "studies:" + "".join(f"\n  {k:<10} {v.about}" for k, v in STUDIES.items())
    add = parser.add_argument
    add("study", choices=STUDIES, metavar="STUDY", help="one of the studies below")
    add("--data", type=Path, metavar="PATH", help=f"your own data, for {', '.join(_TAKING_DATA)}")
    add("--runs", metavar="N", help="runs of each setting; by default as published")
    add("--seed", default=0, metavar="N", help="the first run's seed; by default 0")
    add("--workers", metavar="N", help="cores to use; by default all")
    add("--out", type=Path, metavar="DIR", help="write a report, with its tables and plots")
    add("--force", action="store_true", help="overwrite a report that is there")
    add("--json", action="store_true", help="print one JSON object and nothing else")


def run(args: Namespace) -> int:
    seed, runs = check_setting("seed", args.seed), count("--runs", args.runs, _MAX_RUNS)
    workers = prepare_workers(args.workers)
    if args.data and args.study not in _TAKING_DATA:
        raise InputError(f"The study {args.study} takes no --data. Leave it out.")
    if args.data and not Path(args.data).exists():
        raise InputError(f"--data: there is no file or folder {args.data}.")

    if args.out:
        _check_folder(args.out, args.force)
    began = time.perf_counter()
    findings = STUDIES[args.study].load()(Lab(args.data, seed, runs, workers, progress_bar))
    seconds = time.perf_counter() - began
    content = {"study": args.study, "seed": seed, "seconds": seconds} | findings.as_json()
    if args.out:
        words = ["mazega", "reproduce", args.study, "--seed", str(seed)]
        words += ["--data", str(args.data)] * bool(args.data) + ["--runs", str(runs)] * bool(runs)
        _write_folder(args.out, findings, content, shlex.join(words))
    if args.json:
        print_json(content)
        return DONE
    print_findings(findings)
    where = f" The report is {args.out / PAGE}." if args.out else ""
    print_lines(["", f"Seed {seed}, {seconds:.1f} s.{where}"])
    return DONE


def _check_folder(folder: Path, force: bool) -> None:
    make_folder(folder)
    if (folder / "study.toml").exists():
        raise InputError(f"{folder} holds a study of `mazega bench`. Choose another folder.")
    patterns = (PAGE, _RESULTS, "table-*.csv", f"{PLOTS}/*")
    if not force and (there := [path for pattern in patterns for path in folder.glob(pattern)]):
        raise InputError(f"{there[0]} already exists. Choose another folder, or add --force.")


def _write_folder(folder: Path, findings: Findings, content: dict[str, Any], command: str) -> None:
    machine = describe_machine()
    saved = {"format": 1, "command": command, "machine": machine} | content
    write_file(folder / _RESULTS, json.dumps(saved, indent=1))
    write_tables(findings.tables, folder)
    described = ", ".join(f"{name} {value}" for name, value in machine.items())
    write_report(findings, folder, {"Command": command, "Machine": described})
