"""Many runs, with statistics: which settings are better, and how sure that is.

examples:
  mazega bench                                    the standard suite, and this machine's speed
  mazega bench bob --vary mutation-rate=0.001,0.01,0.1
  mazega bench mazes/ --vary algorithm=novelty,elites --evaluations 100000 --out results
  mazega bench results/study.toml                 a study file, such as each folder holds"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from mazega.cli import DONE, INTERRUPTED
from mazega.cli.console import print_json, print_lines, progress_bar, warn
from mazega.cli.options import add_settings, given_settings
from mazega.cli.studies import count, prepare_workers, print_findings, wrapped
from mazega.errors import InputError
from mazega.study.design import DEFAULT_RUNS, MAX_RUNS, SUITE_RUNS, Study, parse_vary
lazy from mazega.study.bench import Bench, machine_speed
lazy from mazega.study.bench.outcome import Outcome
lazy from mazega.study.bench.study_file import read_study
lazy from mazega.study.bench.tables import duration, tabulate

_MOST_ROWS = 500  # in the terminal


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [TARGET ...] [OPTIONS] [SETTINGS]"
    add = parser.add_argument
    add(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="problems, mazes, folders of mazes, scenario files or FILE.py:NAME; or a STUDY.toml",
    )
    add("--runs", metavar="N", help=f"runs a row, {DEFAULT_RUNS} by default; run k has seed + k")
    add(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=A,B,...",
        help="a row for each value of a setting; repeat it for a grid",
    )
    add("--out", type=Path, metavar="DIR", help="keep the runs and a report; resumes if stopped")
    add("--workers", metavar="N", help="cores to use; by default all")
    add("--cluster", metavar="ADDRESS", help="use the workers of this Dask scheduler")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    add_settings(parser)


def run(args: Namespace) -> int:
    workers = prepare_workers(args.workers)
    if workers and args.cluster is not None:
        raise InputError("--cluster uses all of the cluster's workers. Drop --workers.")
    study = _study(args)

    bench = Bench(study, args.out)
    outcome = bench.outcome
    try:
        with progress_bar("Running", len(outcome.rows) * study.runs) as progress:
            bench.run(workers, cluster=args.cluster, progress=progress, warn=warn)
    except KeyboardInterrupt:
        _stopped(bench, args.json)
        return INTERRUPTED
    for line in outcome.failures():
        warn(line)
    speed = None if args.targets else machine_speed()
    if args.json:
        print_json(outcome.as_json() | ({"evaluations_per_second": speed} if speed else {}))
    else:
        _print(outcome, args.out, speed)
    return DONE


def _study(args: Namespace) -> Study:
    files = [target for target in args.targets if target.lower().endswith(".toml")]
    if files and len(args.targets) > 1:
        raise InputError(f"{files[0]} is a whole study. List any other targets in it.")
    if files:
        study = read_study(Path(files[0]))
    else:
        study = Study(args.targets, runs=DEFAULT_RUNS if args.targets else SUITE_RUNS)
    study = study.amended(given_settings(args), parse_vary(args.vary))
    return replace(study, runs=count("--runs", args.runs, MAX_RUNS) or study.runs).checked()


def _stopped(bench: Bench, as_json: bool) -> None:
    outcome = bench.outcome
    total = len(outcome.rows) * outcome.study.runs
    advice = "The same command goes on from here." if bench.out else "With --out DIR it can resume."
    warn(f"stopped after {outcome.finished:,} of {total:,} runs. {advice}")
    if outcome.finished and not bench.out and not as_json:
        _print(outcome)


def _print(outcome: Outcome, out: Path | None = None, speed: float | None = None) -> None:
    print_findings(tabulate(outcome), _MOST_ROWS)
    made, workers = outcome.finished - outcome.resumed, outcome.workers
    took = f"{duration(outcome.seconds)} on {workers} worker{'s' * (workers > 1)}"
    sentences = [f"{made:,} run{'s' * (made > 1)} took {took}."] if made else []
    if outcome.resumed:
        sentences.append(f"{outcome.resumed:,} runs were already in {out}.")
    if skipped := len(outcome.skipped()):
        sentences.append(f"{skipped:,} could not be run, as said above.")
    if speed:
        millions = f"{speed / 1e6:.1f} million"
        sentences.append(f"This machine's speed on bob: {millions} evaluations a second a core.")
    if out:
        sentences.append(f"The report is {out / 'report.html'}.")
    print_lines(["", *wrapped(" ".join(sentences))])
