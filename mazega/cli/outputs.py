"""The files that `solve` can write. Each is checked before the search and written after it."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from mazega.errors import InputError
from mazega.runfile import check_savable
from mazega.search import Search
lazy from mazega.draw import export, landscape
lazy from mazega.historyfile import HistoryFile
lazy from mazega.tables import write_table

Writer = Callable[[], None]


def plan_outputs(search: Search, args: Namespace) -> list[Writer]:
    """Return a function for each file that the user asked for, the saved run first."""
    wanted = ((args.save, _saved), (args.history, _history), (args.picture, _picture))
    return [prepare(search, path) for path, prepare in wanted if path]


def _saved(search: Search, path: Path) -> Writer:
    problem = search.run.plan.problem
    if path.suffix.lower() != ".csv":
        check_savable(problem)
        return lambda: search.save(path)
    if not hasattr(problem, "table"):
        raise InputError(f"--save writes a run, not a table: name it {path.stem}.run.")

    def write() -> None:
        header, rows = problem.table(search.run.best)
        write_table(path, header, rows, bom=True)

    return write


def _history(search: Search, path: Path) -> Writer:
    history = HistoryFile()
    search.recorder = history.add
    return lambda: history.write(path)


def _picture(search: Search, path: Path) -> Writer:
    is_maze = search.run.plan.problem.family == "maze"
    suffixes = (".png", ".gif") if is_maze else (".png", ".svg", ".pdf")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"--picture must end in {' or '.join(suffixes)} here, unlike {path}.")
    if is_maze:
        return lambda: export.save_picture(search.run, path)
    return lambda: landscape.save_picture(search.run, path)
