"""Saved runs: one zip file of JSON and plain arrays, which resumes exactly."""

import hashlib
import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from mazega import __version__, api
from mazega.catalog import PROBLEMS
from mazega.engine.jit import Kernel
from mazega.engine.problem import Problem
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.files import RUN_HEADER, replacing
from mazega.maze.grid import Maze, check_size
from mazega.maze.problem import MazeProblem
from mazega.resolver import amended
from mazega.settings import SETTINGS, check_setting, option

FORMAT = 2
MAX_BYTES = 8 * 10**9
_PATHS = ("data", "blueprint")
_CHANGED = "Its data has changed since it was saved. Start a new run."
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError)


def check_savable(problem: Problem) -> None:
    """Refuse a problem that only the user's code could load: a saved run never runs code."""
    if problem.family == "python" or (problem.family != "maze" and problem.name not in PROBLEMS):
        raise InputError(f"A run of {problem.name} cannot be saved, as it would have to hold code.")


def save_run(run: Run, path: Path, notes: Mapping[str, Any] | None = None) -> None:
    """Write a run with its maze, settings, results and state. `notes` is any further JSON."""
    problem, arrays = run.plan.problem, run.arrays()
    check_savable(problem)
    header: dict[str, Any] = {"format": FORMAT, "mazega": __version__, "problem": problem.name}
    if isinstance(problem, MazeProblem):
        maze, arrays["walls"] = problem.maze, problem.maze.walls
        ends = np.array([maze.start, *maze.exits]).tolist()
        header["maze"] = {"name": maze.name, "about": maze.about, "ends": ends}
    else:
        header["problem_settings"] = {
            key: str(Path(value).resolve()) if key in _PATHS and value else value
            for key, value in problem.settings.items()
        }
    genome = run.plan.objective.genome
    header["genome"] = [genome.kind, int(genome.length), int(genome.variables)]
    header |= {"seed": run.seed, "settings": dict(run.plan.settings), "notes": notes or {}}
    header["results"] = {
        "solved": run.solved,
        "generations": run.generation,
        "evaluations": run.evaluations,
        "best": run.best_score if math.isfinite(run.best_score) else None,
        "solution": problem.solution(run.best),
    }
    header["checksum"] = _checksum(header, arrays)
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        file.writestr(RUN_HEADER, json.dumps(header))
        for name, array in arrays.items():
            with file.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_run(
    path: Path, changes: Mapping[str, Any] | None = None, interactive: bool = False
) -> tuple[Run, dict[str, Any]]:
    """Return a saved run and its notes. `changes` are new values for settings that are live."""
    changes = changes or {}
    for name in changes:
        if not SETTINGS[name].live:
            raise InputError(f"{option(name)} cannot change in a saved run. Leave it out.")
    try:
        header, arrays = _read(path)
        problem = _problem(header, arrays)
        plan = api.plan(problem, header["settings"], interactive=interactive or bool(changes))
        genome = plan.objective.genome
        if header["genome"] != [genome.kind, genome.length, genome.variables]:
            raise InputError(_CHANGED)
        run = Run(plan, check_setting("seed", header["seed"]))
        run.restore(arrays)
        notes = dict(header["notes"])
        _check_scores(run)
        if changes:
            settings = amended(header["settings"], changes)
            run = run.changed(api.plan(problem, settings, interactive=interactive))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except _DAMAGE as error:
        raise InputError(f"{path} is a saved run, but it is damaged or cut short.") from error
    return run, notes


def _read(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    with zipfile.ZipFile(path) as file:
        if sum(member.file_size for member in file.infolist()) > MAX_BYTES:
            raise InputError(f"It unpacks to more than the limit of {MAX_BYTES / 1e9:g} GB.")
        header = json.loads(file.read(RUN_HEADER))
        if header["format"] > FORMAT:
            raise InputError(f"It was saved by the newer mazega {header['mazega']}. Upgrade.")
        arrays = {
            name.removesuffix(".npy"): np.lib.format.read_array(file.open(name), allow_pickle=False)
            for name in file.namelist()
            if name != RUN_HEADER
        }
    # Kernels check no index, so settings, maze and state must be the ones that belong together.
    if header.pop("checksum") != _checksum(header, arrays):
        raise InputError("It has been edited since it was saved, so it cannot be resumed.")
    if header["format"] == 1 and header["problem"] == "features" and "maze" not in header:
        # Its chromosomes were bred without the limit that subsets of a wide table have by default.
        header["problem_settings"]["most_features"] = header["results"]["solution"]["out_of"]
    return header, arrays


def _checksum(header: dict[str, Any], arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256(json.dumps(header).encode())
    for array in arrays.values():
        digest.update(array.tobytes())
    return digest.hexdigest()


def _problem(header: dict[str, Any], arrays: dict[str, Any]) -> Problem:
    if "maze" not in header:
        if header["problem"] not in PROBLEMS:
            raise InputError(f"There is no problem {header['problem']!r}.")
        return api.load(header["problem"], header["problem_settings"])
    saved, walls = header["maze"], arrays["walls"].astype(bool)
    check_size(*walls.shape)
    start, *exits = check_setting("exit", saved["ends"])
    maze = Maze(walls, start, tuple(exits), str(saved["name"]), str(saved["about"]))
    return MazeProblem(maze, str(header["problem"]))


def _check_scores(run: Run) -> None:
    """A problem's own files are not in a saved run, so see that they still give its scores."""
    score, data = run.phase.objective.score, run.phase.objective.data
    if any(map(run.plan.problem.settings.get, _PATHS)) and isinstance(score, Kernel):
        again = np.zeros(1)
        score(run.best.point[None], again, data)
        if not np.allclose(again, run.best_score, rtol=1e-9, atol=0, equal_nan=True):
            raise InputError(_CHANGED)
