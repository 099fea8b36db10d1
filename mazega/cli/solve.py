"""One headless run on a maze, a problem, a saved run (which resumes) or FILE.py:NAME."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mazega.cli import DONE, INTERRUPTED, MISSED
from mazega.cli.console import print_json, print_lines, progress_bar
from mazega.cli.options import add_settings, given_settings
from mazega.errors import InputError
from mazega.files import check_writable
lazy from mazega import accuracy
lazy from mazega.cli.outputs import plan_outputs
lazy from mazega.cli.trace import print_trace
lazy from mazega.problems.python.file import blaming
lazy from mazega.search import Search


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s TARGET [OPTIONS] [SETTINGS]"
    add = parser.add_argument
    add("target", metavar="TARGET", help="a file, or a name from `mazega list`")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    add("--trace", action="store_true", help="print each generation, as a lecture would")
    add("--picture", type=Path, metavar="FILE", help="draw the run: .png, or for a maze also .gif")
    add("--history", type=Path, metavar="FILE", help="write each generation's figures as CSV")
    add("--save", type=Path, metavar="FILE", help="save the run; for exam, a .csv gets the paper")
    add("--force", action="store_true", help="overwrite files that exist")
    add_settings(parser)


def run(args: Namespace) -> int:
    settings = given_settings(args)
    if args.trace and args.json:
        raise InputError("--json prints nothing but its object, so it cannot go with --trace.")
    outputs = [path for path in (args.picture, args.history, args.save) if path]
    for path in outputs:
        check_writable(path, args.force)
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--picture, --history and --save each need a file of their own.")

    with blaming(args.target, quiet=args.json):
        search = Search.start(args.target, settings)
        writers = plan_outputs(search, args)
        status = _search(search, args.trace)
    if not search.run.evaluations:
        return status
    try:
        _print(search, args.json, assess=status != INTERRUPTED)
    finally:  # a closed pipe must not cost the user the run
        with blaming(args.target, quiet=args.json):
            for write in writers:
                write()
    return status


def _search(search: Search, trace: bool) -> int:
    plan = search.run.plan
    try:
        if trace:
            print_trace(search)
        elif not search.advance(seconds=0.5):
            with progress_bar(f"Solving {plan.problem.name}", plan.settings["generations"]) as show:
                while not search.advance(seconds=0.1):
                    show(search.generations)
    except KeyboardInterrupt:
        return INTERRUPTED
    return MISSED if search.run.solved is False else DONE


def _print(search: Search, as_json: bool, assess: bool) -> None:
    run, problem = search.run, search.run.plan.problem
    keys: dict[str, Any] = {}
    assessment: list[str] = []
    if assess and problem.family == "features":
        keys, assessment = accuracy.assess(run)
    if as_json:
        print_json(search.result() | keys)
        return

    reason = f" (auto: {search.reason()})" if search.reason() else ""
    verdict = {True: "Solved", False: "Not solved", None: "Done"}[run.solved]
    nans = f", of which {run.state.clock.nans:,} gave NaN" if run.state.clock.nans else ""
    print_lines(
        [
            f"{problem.name}, by {run.plan.settings['algorithm']}{reason}, seed {run.seed}",
            "",
            *problem.report(run.best),
            *assessment,
            "",
            f"{verdict} at generation {search.generations:,}: {search.ending()}.",
            f"{search.evaluations:,} evaluations in {search.seconds:.3g} s{nans}.",
        ]
    )
