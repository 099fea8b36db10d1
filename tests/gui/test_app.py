import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from mazega import api
from mazega.gui.app import TABS
from mazega.gui.document import same
from mazega.gui.window import Window, scale_for
from mazega.maze.bundled import bundled_names, open_maze
from mazega.maze.grid import Maze
from mazega.runfile import save_run

SMALL = "#####\nS...E\n#####\n"
EITHER_WAY = "0000000\n0511110\n0000080\n0000000\n"


@pytest.fixture
def d(launch):
    return launch("bob", "Edit")


def test_a_dropped_file_says_how_it_was_read_and_becomes_recent(d, tmp_path):
    (tmp_path / "grid.csv").write_text("1,1,1,1\n5,0,0,8\n1,1,1,1\n")
    d.drop(tmp_path / "grid.csv")
    d.settle()
    assert d.app.maze.walls.shape == (3, 4) and d.shows("Read as")
    d.paste(SMALL)
    d.settle()
    assert d.app.maze.walls.shape == (3, 5)
    d.click("Open maze")
    d.click("1  grid.csv")
    d.settle()
    assert d.app.maze.walls.shape == (3, 4)


@pytest.mark.parametrize("content", [b"", b"\x89PNG\x00\xff", b"####\nSS.E\n####\n", None])
def test_a_bad_file_leaves_the_open_maze(d, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.maze").write_bytes(content)
    before = d.app.maze
    d.drop(tmp_path / "bad.maze")
    d.settle()
    assert d.shows("Cannot open bad.maze") and d.app.maze is before


def test_an_unclear_reading_is_a_question(d):
    d.paste(EITHER_WAY)
    d.settle()
    d.click("0 is wall")
    d.settle()
    assert d.app.maze.walls[0].all() and not d.app.maze.walls[1, 2]


def test_the_picker_opens_a_bundled_maze(d):
    name = open_maze(bundled_names()[1]).maze.name
    d.key("Ctrl+B")
    d.click(name)
    d.settle()
    assert d.app.maze.name == name


def test_a_damaged_list_of_recent_files_is_ignored(d, tmp_path):
    (tmp_path / ".state").mkdir()
    (tmp_path / ".state/recent.json").write_text('{"files": [1')
    d.click("Open maze")
    assert d.shows("Open a file")


@pytest.mark.parametrize("tab", TABS)
def test_every_action_has_a_key_of_its_own_that_help_lists(launch, tab):
    d = launch("bob", tab)
    actions = [*d.window.actions, *d.app.actions]
    keys = [key for action in actions for key in action.keys.split()]
    assert len(keys) == len(set(keys)) and all(action.keys for action in actions)
    d.key("F1")
    assert {action.label for action in actions} <= set(d.texts())


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
@pytest.mark.parametrize("tab", TABS)
def test_the_bar_and_every_control_stay_in_the_window(launch, tab, size):
    d = launch("bob", tab)
    d.resize(*size)
    assert d.ui.regions["Help"].rect.right == pytest.approx(size[0] - d.ui.px(16), abs=2)
    assert all(region.rect for region in d.ui.regions.values() if region.key)


def test_the_layout_grows_on_a_projector():
    sizes = [(1024, 640), (1280, 800), (1920, 1080), (3840, 2160)]
    assert [scale_for(size) for size in sizes] == [1, 1, 1.35, 2.7]


def test_a_still_window_rests(d):
    d.settle()
    assert not d.window.frame(0.1)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_names_solve():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-m", "mazega"], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "mazega solve" in done.stderr and done.stderr.count("\n") == 1


FIRST_FRAME = """
import os, sys
from mazega.cli import main
from mazega.gui.jobs import Jobs
Jobs.start = lambda jobs: os._exit("numba" in sys.modules)
main(sys.argv[1:])
"""


@pytest.mark.parametrize("words", [["--population", "50"], ["edit"]])
def test_the_first_frame_does_not_wait_for_numba(tmp_path, words):
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "XDG_STATE_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", FIRST_FRAME, *words], env=env, timeout=60)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["nowhere.maze"], "no command, file or bundled maze"),
        (["sphere"], "mazega solve sphere"),
        (["edit", "no/folder.maze"], "there is no folder"),
        (["--mutation-rate", "2"], "--mutation-rate must be"),
        (["--start", "0,0"], "inside a wall"),
        (["--elite", "140"], "leaves no room for children"),
    ],
)
def test_bad_input_on_the_command_line(open_window, cli, words, complaint):
    status, _, error = cli(*words)
    assert status == 2 and complaint in error


def test_edit_with_a_new_name_saves_there(open_window, cli, tmp_path, monkeypatch):
    frame = Window.frame

    def save_then_quit(window, seconds):
        key = pygame.K_q if (tmp_path / "new.maze").exists() else pygame.K_s
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, mod=pygame.KMOD_LCTRL))
        return frame(window, seconds)

    monkeypatch.setattr(Window, "frame", save_then_quit)
    assert cli("edit", "new.maze")[0] == 0
    assert open_maze(tmp_path / "new.maze").maze.name == "new"


def test_a_saved_run_goes_to_watch_from_an_unfinished_maze(launch, tmp_path):
    run = api.start("detour", {"seed": 3})
    save_run(run, tmp_path / "lesson.run")
    d = launch(Maze(np.zeros((3, 3), bool)), "Edit")
    d.key("I")
    d.drop(tmp_path / "lesson.run")
    d.until(lambda: "Discard" in d.ui.regions)
    d.click("Discard")
    assert d.app.name == "Watch" and same(d.app.maze, run.plan.problem.maze)


def test_a_damaged_run_on_the_command_line_is_bad_input(open_window, cli, tmp_path):
    path = tmp_path / "cut.run"
    save_run(api.start("bob", {"seed": 3}), path)
    path.write_bytes(path.read_bytes()[:200])
    status, _, error = cli(path)
    assert status == 2 and "damaged" in error
