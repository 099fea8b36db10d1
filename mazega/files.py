"""Reading and writing users' files: clear refusals, and writes that land whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mazega.errors import InputError

RUN_HEADER = "mazega-run.json"
"""The first member of a saved run, which is a zip file."""


def shipped(folder: str) -> Path:
    """Return `assets` or `mazes`: inside the installed package, or beside it in a checkout.

    Python started in a checkout imports that copy, whatever is installed, and importlib.resources
    would find neither folder there.
    """
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def read_bytes(path: Path, limit: int) -> bytes:
    """Return the file's content, refusing one of more than `limit` bytes before reading it."""
    try:
        with path.open("rb") as file:
            # A pipe reports no size, so the read is capped as well.
            if (
                os.fstat(file.fileno()).st_size <= limit
                and len(data := file.read(limit + 1)) <= limit
            ):
                return data
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    raise InputError(f"{path} is larger than the limit of {limit / 1e6:,.0f} MB.")


def decode_text(data: bytes, source: object) -> str:
    """Turn UTF-8 bytes, with or without a byte order mark, into text. `source` names them."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: not UTF-8 text. Save it as UTF-8.") from error


def is_run_file(path: Path) -> bool:
    """Tell by the name of the zip file's first member, so that a cut-off file is known too."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(30 + len(RUN_HEADER))
    except OSError:
        return False
    return start.startswith(b"PK") and start.endswith(RUN_HEADER.encode())


def check_writable(path: Path, force: bool) -> None:
    """Refuse a command's output file before the work that would fill it is done."""
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # the tests below answer False to a name that is too long or out of reach
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if path.exists() and not force:
        raise InputError(f"{path} already exists. Choose another name, or add --force.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: its folder is read-only.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path with the same suffix; when the block succeeds, it replaces `path`."""
    final = path.resolve()  # through a symbolic link, not over it
    draft = final.with_name(f".draft-{os.urandom(6).hex()}{path.suffix}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
