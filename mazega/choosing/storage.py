"""Where ratings are kept, and the versioned JSON that they are kept in."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from mazega.errors import InputError
from mazega.files import decode_text, read_bytes, replacing
from mazega.problems.clothing.catalogue import HIGHEST

VERSION = 1
MAX_BYTES = 50_000_000


def own_folder(kind: str) -> Path:
    """Return a folder in the user's data. If it cannot be made, writing there will say so."""
    folder = platformdirs.user_data_path("mazega", appauthor=False) / kind
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_document(path: Path, kind: str, content: Mapping[str, Any]) -> None:
    document = {"format": f"mazega {kind}", "version": VERSION, **content}
    with replacing(path) as draft:
        draft.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")


@contextmanager
def read_document(path: Path, kind: str) -> Iterator[dict[str, Any]]:
    """Yield a file's content. A missing or mistyped entry in it becomes one clear message."""
    text = decode_text(read_bytes(path, MAX_BYTES), path)
    try:
        document = json.loads(text)
        if document["format"] != f"mazega {kind}":
            raise ValueError
        if document["version"] > VERSION:
            raise InputError(f"{path} was saved by a later mazega. Upgrade to open it.")
        yield document
    except InputError:
        raise
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        raise InputError(
            f"{path} does not hold {kind} saved by `mazega choose`, or is damaged. "
            "It has been left as it is."
        ) from None


def checked_ratings(stored: Any) -> dict[str, int]:
    """Return stored ratings by garment, where 0 is none yet. Call it inside `read_document`."""
    if not all(type(rating) is int and 0 <= rating <= HIGHEST for rating in stored.values()):
        raise ValueError
    return dict(stored)


def unused_name(path: Path) -> Path:
    """Return the path, or the first of name-2, name-3 and so on that is free."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free
