"""A user's problem, named on the command line as FILE.py:NAME, and the errors in its code."""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import invalidate_caches
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from mazega.engine.problem import Problem
from mazega.errors import InputError
from mazega.files import read_bytes

MAX_BYTES = 160 * 10**6

_IMPORTING = re.compile(rb"(?:import|from) mazega\b")
_EXAMPLE = "problem = mazega.Function({}, [(-5, 5)] * 3)"
_loaded: list[Path] = []  # users' files, the latest last
_beside: dict[str, tuple[Path, bytes]] = {}  # modules that they imported: relative path and text


def is_python_target(target: object) -> bool:
    """A bare FILE.py is a maze that is written as an array, unless it imports mazega."""
    text = str(target)
    if text.endswith(".py") and Path(text).is_file():
        return _IMPORTING.search(read_bytes(Path(text), MAX_BYTES)) is not None
    return re.search(r"\.py:\w*$", text) is not None


def load_python_problem(target: str) -> Problem:
    """Run the file, as an import would, and return the problem that it defines under the name."""
    if target.endswith(".py"):  # never run unasked
        raise InputError(f"Say which problem in {target} to solve, as in {target}:problem.")
    file, _, name = target.rpartition(":")
    source, path = read_bytes(Path(file), MAX_BYTES), Path(file).resolve()
    _loaded[:] = [*(other for other in _loaded if other != path), path]
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the result
            names = vars(_import(path, source))
    except (Exception, SystemExit) as error:
        raise InputError(explain(error) or f"{file}: {_summary(error)}") from error
    if isinstance(problem := names.get(name), Problem):
        return problem
    if name not in names:
        others = ", ".join(key for key, value in names.items() if isinstance(value, Problem))
        mend = f"It has: {others}." if others else f"Add one: {_EXAMPLE.format('my_function')}"
        raise InputError(f"{file} has no problem named {name!r}. {mend}")
    example = _EXAMPLE.format(name if callable(problem) else "my_function")
    raise InputError(f"{name} in {file} is not a problem. Add one, and name that: {example}")


def _import(path: Path, source: bytes) -> ModuleType:
    code = compile(source, path, "exec", dont_inherit=True)
    _open_folder(path.parent)
    spec = spec_from_file_location(_module_name(path), path)
    assert spec is not None
    module, before = module_from_spec(spec), set(sys.modules)
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
    finally:
        _note_modules(path.parent, sys.modules.keys() - before - {module.__name__})
    return module


def _module_name(path: Path) -> str:
    """Take the name that `import` would, as numba's cache and pickle expect, unless it is taken."""
    name = path.stem
    if name in sys.modules:
        owner = getattr(sys.modules[name], "__file__", None)
    else:
        owner = getattr(find_spec(name), "origin", None) if name.isidentifier() else None
    own = name != "__main__" and owner is not None and Path(owner).resolve() in _loaded
    return name if own else "_mazega_" + re.sub(r"\W", "_", name)


def _open_folder(folder: Path) -> None:
    """Let the file import its neighbours, though never in place of an installed module.

    A cluster's worker outlives a study, so it must drop neighbours that have changed since.
    """
    earlier = {str(path.parent) for path in _loaded}
    place = next((k for k, entry in enumerate(sys.path) if entry in earlier), len(sys.path))
    if sys.path[place : place + 1] != [str(folder)]:
        sys.path.insert(place, str(folder))
    invalidate_caches()
    files = ((folder / file, text) for file, text in _beside.values())
    if any(file.is_file() and file.read_bytes() != text for file, text in files):
        while _beside:
            sys.modules.pop(_beside.popitem()[0], None)


def _note_modules(folder: Path, names: set[str]) -> None:
    for name in names:
        loaded = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
        stem = Path(*name.split("."))
        for file in (Path(f"{stem}.py"), stem / "__init__.py"):
            if loaded == str(folder / file) and name.partition(".")[0] != "mazega":
                _beside[name] = file, (folder / file).read_bytes()


def explain(error: BaseException) -> str | None:
    """Say in a line where a user's file raised an error, or return None if none of them did."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    if where := getattr(error, "loc", None):  # numba could not compile that line
        places.append((getattr(where, "filename", ""), getattr(where, "line", None)))
    folders = {path.parent for path in _loaded}
    for file, line in reversed(places):
        if Path(file).parent in folders:
            return f"{Path(file).name}, line {line}: {_summary(error)}"
    return None


def _summary(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    lines = (line.strip() for line in re.sub(r"\x1b\[[\d;]*m", "", text).splitlines())
    first = next((line for line in lines if line and not line.startswith("Failed in nopython")), "")
    return f"{type(error).__name__}: {first}".removesuffix(": ")


@contextmanager
def blaming(target: object, quiet: bool = False) -> Iterator[None]:
    """For a command: turn what a FILE.py:NAME raises into one message. Others are left alone.

    If `quiet`, whatever the user's code prints goes to standard error.
    """
    if not is_python_target(target):
        yield
        return
    try:
        with redirect_stdout(sys.stderr if quiet else sys.stdout):
            yield
    except InputError, BrokenPipeError:
        raise
    except (Exception, SystemExit) as error:  # numba keeps no line for some, such as 1 / 0
        raise InputError(explain(error) or f"{target} raised {_summary(error)}") from error
