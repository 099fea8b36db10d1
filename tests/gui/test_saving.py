import os
import signal
import subprocess
import sys

import pygame
import pytest

from mazega.gui.document import same
from mazega.gui.drafts import find_abandoned
from mazega.maze.bundled import bundled_path
from mazega.maze.formats import read_maze

SMALL = "name: Small\n\n#####\nS...E\n#####\n"
OTHER = "name: Other\n\n######\nS....E\n######\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "my.maze").write_text(SMALL)
    return tmp_path / "my.maze"


@pytest.fixture
def d(launch, path):
    """The editor, with an unsaved edit."""
    driver = launch(path, "Edit")
    driver.key("I")
    return driver


def look_at_the_disk(d):
    d.frame(3, seconds=0.3)
    d.settle()


def test_save_writes_the_users_own_file(d, path):
    d.key("Ctrl+S")
    d.settle()
    assert same(read_maze(path).maze, d.app.maze) and not d.app.document.unsaved
    d.key("Ctrl+Z")
    assert d.app.document.unsaved


def test_an_unfinished_maze_is_saved_and_reopened(d, path, launch):
    d.key("X")
    d.click(d.app.tab.canvas.camera.centre(1, 4))
    d.key("Ctrl+S")
    d.settle()
    maze = d.app.maze
    again = launch(path).app
    assert same(again.maze, maze) and maze.exits == () and again.name == "Edit"


def test_save_never_replaces_a_bundled_maze(launch, tmp_path, monkeypatch):
    bundled = tmp_path / "installed.maze"
    bundled.write_bytes(bundled_path("bob").read_bytes())
    monkeypatch.setattr("mazega.gui.document.bundled_path", lambda name: bundled)
    d = launch(bundled, "Edit")
    d.key("I", "Ctrl+S")
    assert d.shows("bobs-maze.maze")
    d.type("installed")
    d.key("Enter", "Enter")
    d.settle()
    assert d.shows("comes with mazega")
    assert bundled.read_bytes() == bundled_path("bob").read_bytes()


@pytest.mark.parametrize(
    ("name", "saved"), [("grid.csv", "grid.maze"), ("grid.maze", "grid-edited.maze")]
)
def test_save_never_replaces_an_imported_file(launch, tmp_path, name, saved):
    digits = "1,1,1,1\n5,0,0,8\n1,1,1,1\n"
    (tmp_path / name).write_text(digits)
    d = launch(tmp_path / name, "Edit")
    d.key("I", "Ctrl+S", "Enter")
    d.settle()
    assert (tmp_path / name).read_text() == digits
    assert same(read_maze(tmp_path / saved).maze, d.app.maze)


def test_a_failed_save_keeps_the_window_the_edits_and_the_file(d, path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    d.key("Ctrl+Q", "Enter")
    d.settle()
    assert d.shows("No space left") and d.window.open and d.app.document.unsaved
    assert path.read_text() == SMALL


@pytest.mark.parametrize(
    ("answer", "stays", "written"),
    [("Cancel", True, False), ("Discard", False, False), ("Save", False, True)],
)
def test_quitting_asks_about_edits(d, path, answer, stays, written):
    d.post(pygame.QUIT)
    d.frame()
    d.click(answer)
    d.settle()
    assert (d.window.open, path.read_text() != SMALL) == (stays, written)


def test_opening_and_new_ask_about_edits(d, tmp_path):
    (tmp_path / "other.maze").write_text(OTHER)
    d.drop(tmp_path / "other.maze")
    d.settle()
    d.click("Cancel")
    assert d.app.maze.name == "Small"
    d.key("Ctrl+N", "Enter")
    d.click("Discard")
    assert d.app.maze.walls.shape == (11, 17) and not d.ui.overlays


def test_a_file_changed_on_disk_reloads_unless_it_is_broken(launch, path):
    d = launch(path, "Edit")
    path.write_text(OTHER.replace("S.", "SS"))
    look_at_the_disk(d)
    assert d.app.maze.name == "Small" and d.shows("was not reloaded")
    path.write_text(OTHER + "\n")
    look_at_the_disk(d)
    assert d.app.maze.name == "Other" and not d.app.document.unsaved


def test_reloading_over_edits_asks_and_can_be_undone(d, path):
    mine = d.app.maze
    path.write_text(OTHER)
    look_at_the_disk(d)
    d.click("Reload")
    assert d.app.maze.name == "Other"
    d.key("Ctrl+Z")
    assert same(d.app.maze, mine) and d.app.document.unsaved


def test_kept_edits_do_not_silently_replace_the_changed_file(d, path):
    path.write_text(OTHER)
    look_at_the_disk(d)
    d.click("Keep my edits")
    look_at_the_disk(d)
    d.key("Ctrl+S")
    assert d.shows("would lose what another program wrote") and path.read_text() == OTHER
    d.click("Replace")
    d.settle()
    assert read_maze(path).maze.name == "Small"


def test_a_deleted_file_makes_the_maze_unsaved(launch, path):
    d = launch(path, "Edit")
    path.unlink()
    look_at_the_disk(d)
    assert d.app.document.unsaved


def test_edits_come_back_until_they_are_saved_or_discarded(d, path, launch):
    mine = d.app.maze
    d.until(lambda: list(path.parent.glob(".state/drafts/*.draft")))
    assert find_abandoned() is None  # its window is alive
    for answer in ("Restore", "Restore"):
        d = launch("bob", "Edit")
        d.until(lambda d=d: d.shows("Restore your edits to Small?"))
        d.click(answer)
        assert same(d.app.maze, mine)
    d.key("Ctrl+S")
    d.settle()
    assert same(read_maze(path).maze, mine)
    d = launch("bob", "Edit")
    d.settle()
    assert not d.ui.overlays and not list(path.parent.glob(".state/drafts/*"))


KILLED = """
import os, pathlib, signal, platformdirs
platformdirs.user_state_path = lambda *_, **__: pathlib.Path(".state")
from mazega.gui.drafts import Draft, state_folder
from mazega.gui.edit.changes import blank
(state_folder() / "drafts").mkdir(parents=True)
draft = Draft(state_folder() / "drafts" / "a.draft")
draft.write(blank(3, 7), None)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_the_draft_of_a_killed_process_is_offered(launch):
    assert subprocess.run([sys.executable, "-c", KILLED]).returncode == -signal.SIGKILL
    d = launch("bob", "Edit")
    d.until(lambda: d.shows("Restore your edits"))
    d.key("Enter")
    assert d.app.maze.walls.shape == (3, 7) and d.app.document.unsaved
