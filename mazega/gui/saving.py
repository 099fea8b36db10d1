"""Keeping the open maze and its file in step, without ever losing the edits in either."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mazega import files
from mazega.errors import InputError
from mazega.gui import dialogs
from mazega.gui.actions import Callback
from mazega.gui.document import Document, Origin, Stamp, is_bundled, same, stamp_of
from mazega.gui.file_dialog import ask_save, stem_for, write_waiting
from mazega.gui.opening import open_document, remember
from mazega.maze.formats import write_maze, written_paths

if TYPE_CHECKING:
    from mazega.gui.app import App

_LOOK_EVERY = 0.25


class Saver:
    """Saves, asks before edits are dropped, and reloads a file that changed on disk."""

    def __init__(self, app: App) -> None:
        self._app, self._ui = app, app.ui
        self._next_look = 0.0
        self._last_seen: Stamp = None
        self._answered: tuple[Origin, Stamp] | None = None

    def guard(self, then: Callback) -> None:
        """Call `then` once the open maze is saved, or the user has let its edits go."""
        document = self._app.document
        if not document.unsaved:
            then()
            return
        dialogs.choice(
            self._ui,
            f"Save your edits to {document.title}?",
            "They will be lost if you discard them.",
            {"Save": partial(self.save, then), "Discard": then},
        )

    def save(self, then: Callback | None = None) -> None:
        origin = self._app.document.origin
        if origin is None or not origin.own:
            self.save_as(then)
        elif stamp_of(origin.path) in (origin.stamp, None):
            self._write(origin.path, then)
        else:
            dialogs.choice(
                self._ui,
                f"{origin.path.name} has changed on disk",
                "Saving over it would lose what another program wrote.",
                {
                    "Save as": partial(self.save_as, then),
                    "Replace": partial(self._write, origin.path, then),
                },
            )

    def save_as(self, then: Callback | None = None) -> None:
        ask_save(self._ui, "Save maze", self._suggestion(".maze"), partial(self._write, then=then))

    def export(self, suffix: str) -> None:
        """Write a copy in another format. The open maze keeps its own file."""
        maze = self._app.document.maze

        def write(path: Path) -> None:
            for written in written_paths(path):
                self._check_replaceable(written)
            write_waiting(self._ui, path, partial(write_maze, maze, path))

        def chosen(path: Path) -> None:
            taken = [other for other in written_paths(path) if other != path and other.exists()]
            if taken:
                question, why = f"Replace {taken[0].name}?", f"It holds the ends of {path.name}."
                dialogs.choice(self._ui, question, why, {"Replace": partial(write, path)})
            else:
                write(path)

        ask_save(self._ui, "Export maze", self._suggestion(suffix), chosen)

    def _suggestion(self, suffix: str) -> Path:
        document = self._app.document
        origin = document.origin
        stem = stem_for(document.title)
        if origin and not is_bundled(origin.path):
            stem = origin.path.stem
        if origin and not origin.own and origin.path.name == stem + suffix:
            stem += "-edited"
        return self._app.opener.folder() / (stem + suffix)

    def _check_replaceable(self, path: Path) -> None:
        origin = self._app.document.origin
        if is_bundled(path):
            raise InputError(f"{path.name} comes with mazega. Save yours in another folder.")
        if origin and not origin.own and path.resolve() == origin.path.resolve():
            raise InputError(f"{path.name} is the file that you imported. Choose another name.")
        if path.exists() and not path.stat().st_mode & 0o200:
            raise InputError(f"{path} is read-only.")
        files.check_writable(path, force=True)

    def _write(self, path: Path, then: Callback | None) -> None:
        document = self._app.document
        maze, revision = document.maze, document.revision

        def work() -> Origin:
            self._check_replaceable(path)
            write_maze(maze, path)
            remember(path)
            return Origin(path.absolute(), {}, stamp_of(path), own=True)

        def done(origin: Origin) -> None:
            document.origin, document.saved_revision, document.note = origin, revision, ""
            self._ui.toast(f"Saved {path.name}.")
            if then:
                then()

        def failed(error: InputError) -> None:
            again = {"Save as": partial(self.save_as, then)}
            dialogs.choice(self._ui, "Not saved", f"{error} Your edits are still here.", again)

        dialogs.wait(self._ui, f"Saving {path.name}", work, done, failed)

    def watch_file(self) -> None:
        """Call in each frame. A file is read once it has stopped changing, and the user is idle."""
        ui, document = self._ui, self._app.document
        origin = document.origin
        if origin is None or ui.now < self._next_look or ui.overlays or ui.held:
            return
        stamp, self._next_look = stamp_of(origin.path), ui.now + _LOOK_EVERY
        settled, self._last_seen = stamp == self._last_seen, stamp
        if stamp == origin.stamp or not settled or self._answered == (origin, stamp):
            return
        self._answered = (origin, stamp)
        if stamp is None:
            document.saved_revision = None
            ui.toast(f"{origin.path.name} is gone from the disk. Save to keep this maze.")
        else:
            ui.jobs.add(partial(_reread, origin), partial(self._reloaded, document, origin))

    def _reloaded(self, document: Document, origin: Origin, fresh: Document | InputError) -> None:
        ui, name = self._ui, origin.path.name
        if self._app.document is not document or document.origin is not origin:
            return
        if ui.overlays or ui.held:
            self._answered = None  # look again later
        elif isinstance(fresh, InputError):
            ui.toast(f"{name} changed, but was not reloaded. {fresh}")
        elif same(fresh.maze, document.maze):
            document.origin, document.saved_revision = fresh.origin, document.revision
        elif not document.unsaved:
            self._take(fresh)
        else:
            document.saved_revision = None  # no state in the history is the file's any more
            dialogs.choice(
                ui,
                f"{name} has changed on disk",
                "You have unsaved edits too. If you reload, Undo brings them back.",
                {"Reload": partial(self._take, fresh)},
                dismiss="Keep my edits",
            )

    def _take(self, fresh: Document) -> None:
        document = self._app.document
        document.change(fresh.maze)
        document.origin, document.note = fresh.origin, fresh.note
        document.saved_revision = document.revision
        self._ui.toast(f"Reloaded {fresh.title}, which changed on disk.")
        self._app.show_maze()


def _reread(origin: Origin) -> Document | InputError:
    try:
        return open_document(origin.path, origin.options)
    except InputError as error:
        return error
