"""A case, and the files that it reads, which can be packed for a worker on another disk."""

import atexit
import hashlib
import shutil
import sys
import tempfile
import zlib
from pathlib import Path
from typing import NamedTuple

from mazega.api import Target
from mazega.catalog import PROBLEMS
from mazega.engine.problem import NO_SETTINGS
from mazega.engine.state import Settings
from mazega.files import read_bytes
from mazega.maze.bundled import bundled_names
from mazega.maze.formats.movingai import scenario_path
from mazega.problems.python.file import is_python_target

MAX_BYTES = 2 * 10**9
PATH_SETTINGS = ("data", "blueprint")
_TARGET = "target"


class Case(NamedTuple):
    """A target and settings, as `api.plan` takes them. Run k has this seed + k."""

    target: Target
    settings: Settings = NO_SETTINGS
    seed: int = 0


class Parcel(NamedTuple):
    """For the target and each path setting: the compressed files, by name from its folder."""

    files: dict[str, dict[str, bytes]]
    names: dict[str, str]  # the last part of each path, without its folder

    @property
    def size(self) -> int:
        return sum(len(data) for files in self.files.values() for data in files.values())


def split_target(target: object) -> tuple[Path | None, str]:
    """Return the file that a target names, if any, and the `:name` that follows a Python file."""
    if not isinstance(target, str | Path) or target in PROBLEMS or target in bundled_names():
        return None, ""
    file, _, name = str(target).rpartition(":")
    return (Path(file), f":{name}") if is_python_target(target) else (Path(target), "")


def named_paths(case: Case) -> dict[str, Path]:
    """Return the files and folders that a case names, by the setting that names each."""
    paths = {name: Path(case.settings[name]) for name in PATH_SETTINGS if name in case.settings}
    file, _ = split_target(case.target)
    return paths if file is None else {_TARGET: file, **paths}


def files_of(path: Path) -> list[Path]:
    """Return the files that are read through a path.

    They include a folder's tables, a map's scenarios, and the modules beside a Python file that
    have been imported.
    """
    files = sorted(path.glob("*.[cC][sS][vV]")) if path.is_dir() else [path]
    if path.suffix.lower() == ".map":
        files.append(scenario_path(path))
    if path.suffix == ".py":
        files += sorted(set(_modules_beside(path)) - {path})
    return [file for file in files if file.is_file()]


def fingerprint(path: Path) -> str:
    """Return a digest of what is read through a path."""
    digest = hashlib.sha256()
    for file in files_of(path):
        digest.update(hashlib.sha256(read_bytes(file, MAX_BYTES)).digest())
    return digest.hexdigest()[:16]


def pack(case: Case) -> Parcel:
    parcel = Parcel({}, {})
    for setting, named in named_paths(case).items():
        path = named.absolute()
        parcel.names[setting] = path.name
        parcel.files[setting] = {
            file.relative_to(path.parent).as_posix(): zlib.compress(read_bytes(file, MAX_BYTES), 1)
            for file in files_of(path)
        }
    return parcel


def _modules_beside(path: Path) -> list[Path]:
    files = []
    for name, module in list(sys.modules.items()):
        stem = path.parent.joinpath(*name.split("."))
        loaded = getattr(module, "__dict__", {}).get("__file__")
        if loaded and name.partition(".")[0] != "mazega":
            places = stem.with_name(f"{stem.name}.py"), stem / "__init__.py"
            files += [file for file in places if file.is_file() and file.samefile(loaded)]
    return files


def unpack(case: Case, parcel: Parcel) -> Case:
    """Return the case with paths that this process can read: its own, or else those of copies."""
    target, settings = case.target, dict(case.settings)
    for setting, path in named_paths(case).items():
        packed = parcel.files.get(setting, {})
        files = {name: zlib.decompress(data) for name, data in packed.items()}
        if all(_holds(path.absolute().parent / name, data) for name, data in files.items()):
            continue
        folder = Path(tempfile.mkdtemp(prefix="mazega-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        copy = str(folder / parcel.names[setting])
        if setting == _TARGET:
            target = copy + split_target(target)[1]
        else:
            settings[setting] = copy
    return case._replace(target=target, settings=settings)


def _holds(file: Path, data: bytes) -> bool:
    try:
        return file.read_bytes() == data
    except OSError:
        return False
