import threading
from pathlib import Path

import pygame
import pytest

from mazega.errors import InputError
from mazega.gui import dialogs
from mazega.gui.actions import Action
from mazega.gui.file_dialog import ask_open, ask_save
from mazega.gui.window import Screen


class Blank(Screen):
    def __init__(self, ui):
        self.calls = []
        self.actions = [Action("Go", "G", lambda: self.calls.append("go"))]

    def draw(self, ui, area):
        ui.region("All", area, press=lambda *_: self.calls.append("click"))


@pytest.fixture
def d(drive):
    return drive(Blank)


@pytest.mark.parametrize(("key", "calls"), [("Enter", ["yes"]), ("Esc", [])])
def test_a_choice_holds_back_keys_and_clicks(d, key, calls):
    dialogs.choice(d.ui, "Sure?", "", {"Yes": lambda: d.app.calls.append("yes")})
    d.click((5, 5))
    d.key("G", key)
    assert (d.app.calls, d.ui.overlays) == (calls, [])


def test_a_form_stays_open_until_its_values_are_accepted(d):
    def submit(values):
        if not values["Rows"].isdigit():
            raise InputError("Rows must be a number.")
        d.app.calls.append(values)

    entries = [dialogs.Entry("Kind", "a", ["a", "b"]), dialogs.Entry("Rows", "9")]
    dialogs.form(d.ui, "New", entries, submit)
    d.type("x")
    d.key("Enter")
    assert d.shows("Rows must be a number.")
    d.key("Backspace", "4")
    d.click("Kind")
    d.click("b")
    d.click("OK")
    assert (d.app.calls, d.ui.overlays) == ([{"Kind": "b", "Rows": "4"}], [])


def test_the_result_of_an_abandoned_wait_is_dropped(d):
    gate = threading.Event()
    dialogs.wait(d.ui, "Working", gate.wait, d.app.calls.append)
    d.frame(seconds=1)
    assert d.shows("Working")
    d.key("Esc")
    gate.set()
    d.settle()
    assert d.app.calls == []


def test_a_file_is_found_by_mouse_or_by_part_of_its_name(d, tmp_path):
    (tmp_path / "class").mkdir()
    for name in ("Spiral.txt", "trap.txt", ".hidden"):
        (tmp_path / "class" / name).touch()
    ask_open(d.ui, "Open", d.app.calls.append)
    d.frame()
    d.click("file class/", double=True)
    assert not d.shows(".hidden")
    d.click("file trap.txt", double=True)
    ask_open(d.ui, "Open", d.app.calls.append, tmp_path / "class")
    d.type("spi")
    d.key("Enter")
    assert d.app.calls == [tmp_path / "class/trap.txt", tmp_path / "class/Spiral.txt"]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("no/such/folder", "there is no folder"),
        ("x" * 300, "too long"),
        ("~nobody-here/x", "not a"),
    ],
)
def test_a_bad_name_keeps_the_dialog_open(d, name, complaint):
    ask_save(d.ui, "Save", Path("a.maze"), d.app.calls.append)
    d.paste(name)
    d.key("Enter")
    assert d.shows(complaint) and not d.app.calls


def test_saving_adds_the_suffix_and_asks_before_replacing(d, tmp_path):
    (tmp_path / "v1.2.maze").touch()
    ask_save(d.ui, "Save", Path("a.maze"), d.app.calls.append)
    d.type("v1.2")
    d.key("Enter")
    assert d.shows("Replace v1.2.maze?") and not d.app.calls
    d.click("Replace")
    assert (d.app.calls, d.ui.overlays) == ([tmp_path / "v1.2.maze"], [])


def test_events_of_one_frame_reach_the_dialog_that_the_first_one_opened(d):
    d.app.actions = [Action("Ask", "A", lambda: dialogs.message(d.ui, "Note", "Hello"))]
    d.post(pygame.KEYDOWN, key=pygame.K_a, mod=0, unicode="a")
    d.click((5, 5))
    assert d.shows("Hello") and not d.app.calls
