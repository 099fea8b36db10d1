"""A target and settings in, a run out: the door for Python, the window, commands and studies."""

from pathlib import Path
from typing import Any

from mazega.catalog import MAZE_SETTINGS, PROBLEMS
from mazega.engine.plan import Plan
from mazega.engine.problem import NO_SETTINGS, Problem
from mazega.engine.run import Run
from mazega.engine.state import Settings
from mazega.errors import InputError, did_you_mean
from mazega.files import is_run_file
from mazega.maze.bundled import bundled_names, open_maze
from mazega.maze.grid import Maze
from mazega.maze.problem import MazeProblem
from mazega.problems.python.file import is_python_target, load_python_problem
from mazega.resolver import resolve
from mazega.settings import PROBLEM, check_settings, draw_seed, option

Target = str | Path | Maze | Problem
"""A problem's or bundled maze's name, a file, or something already loaded."""


def load(target: Target, settings: Settings = NO_SETTINGS) -> Problem:
    """Load a target with the problem's own settings. Those of the search are passed over."""
    own = {key: value for key, value in check_settings(settings).items() if key in PROBLEM}
    if isinstance(target, Problem | Maze):
        _refuse_others(own, (), "a problem that is already loaded")
        return target if isinstance(target, Problem) else MazeProblem(target)
    if isinstance(target, str) and target in PROBLEMS:
        _refuse_others(own, PROBLEMS[target].settings, target)
        problem: Problem = PROBLEMS[target].load()(**own)
        return problem
    if is_python_target(target):
        _refuse_others(own, (), "a Python problem")
        return load_python_problem(str(target))
    if target not in bundled_names():
        _check_maze_file(target)
    _refuse_others(own, MAZE_SETTINGS, "a maze")
    ends = {"start": own.get("start"), "exits": own.get("exit", ())}
    return MazeProblem(open_maze(target, wall=own.get("wall"), **ends).maze, str(target), own)


def plan(target: Target, settings: Settings = NO_SETTINGS, *, interactive: bool = False) -> Plan:
    """Check and resolve settings for a target. The seed is not part of a plan.

    An `interactive` plan ignores the budgets that the user did not give, and runs in spite of
    `problem.obstacles`.
    """
    checked = check_settings(settings)
    search = {key: value for key, value in checked.items() if key not in PROBLEM and key != "seed"}
    return resolve(load(target, checked), search, interactive)


def start(target: Target, settings: Settings = NO_SETTINGS) -> Run:
    """Begin a run, with a drawn seed unless the settings have one."""
    seed = check_settings(settings).get("seed")
    return Run(plan(target, settings), draw_seed() if seed is None else seed)


def _check_maze_file(target: str | Path) -> None:
    if not Path(target).exists():
        hint = did_you_mean(str(target), [*bundled_names(), *PROBLEMS], "See `mazega list`.")
        raise InputError(f"There is no file, maze or problem {str(target)!r}. {hint}")
    if is_run_file(Path(target)):
        raise InputError(f"{target} is a saved run. Resume it with `mazega solve {target}`.")


def _refuse_others(own: dict[str, Any], used: tuple[str, ...], subject: str) -> None:
    for key in own:
        if key not in used:
            raise InputError(f"{option(key)} is not a setting of {subject}. Leave it out.")
