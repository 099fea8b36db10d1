import pygame
import pytest

from mazega.errors import InputError
from mazega.gui import menus, widgets
from mazega.gui.actions import Action, key_name
from mazega.gui.field import text_field
from mazega.gui.window import Screen


class Panel(Screen):
    """One of each widget."""

    def __init__(self, ui):
        self.calls, self.text, self.fraction, self.fruit = [], "0.001", 0.5, "apple"
        self.actions = [
            Action("Go", "G", lambda: self.calls.append("go"), "Sets off."),
            Action("Never", "N", lambda: self.calls.append("never"), enabled=lambda: False),
            Action("Write", "W", lambda: ui.focus_on("Rate")),
        ]

    def commit(self, text):
        if text == "bad":
            raise InputError("The rate is not a number.")
        self.text = text

    def draw(self, ui, area):
        rows = [pygame.Rect(100, 100 + 50 * index, 200, 30) for index in range(5)]
        widgets.button(ui, rows[0], self.actions[0])
        widgets.button(ui, rows[1], self.actions[1])
        widgets.slider(ui, rows[2], "Share", self.fraction, lambda v: setattr(self, "fraction", v))
        fruits = ["apple", "pear", "plum"]
        menus.dropdown(
            ui, rows[3], "Fruit", fruits, self.fruit, lambda v: setattr(self, "fruit", v)
        )
        text_field(ui, rows[4], "Rate", self.text, self.commit)


@pytest.fixture
def d(drive):
    return drive(Panel)


def test_an_action_runs_by_click_and_by_key_unless_disabled(d):
    d.click("Go")
    d.key("G", "N", "Space")
    d.click("Never")
    assert d.app.calls == ["go", "go"]


def test_a_press_that_leaves_the_button_or_is_not_the_left_one_does_nothing(d):
    d.drag("Go", (600, 600))
    d.click("Go", button=3)
    assert d.app.calls == []


def test_a_held_key_runs_its_action_once(d):
    for _ in range(3):
        d.post(pygame.KEYDOWN, key=pygame.K_g, mod=0, unicode="g")
    d.frame()
    assert d.app.calls == ["go"]


def test_the_tooltip_comes_from_the_action_after_a_pause(d):
    d.move("Go")
    d.frame()
    assert not d.shows("Sets off.")
    d.frame(seconds=1)
    assert d.shows("Go  (G)") and d.shows("Sets off.")


def test_every_control_works_by_keys_alone(d):
    d.key("Tab", "Enter", "Tab", "Right", "Tab", "Enter", "Down", "Enter", "Tab")
    d.type("7")
    d.key("Shift+Tab")
    assert (d.app.calls, d.app.fraction, d.app.fruit, d.app.text) == (["go"], 0.52, "pear", "7")


def test_a_slider_jumps_to_a_click_and_stops_at_its_ends(d):
    d.click((150, 215))
    assert d.app.fraction == 0.25
    d.drag("Share", (900, 20))
    assert d.app.fraction == 1


def test_a_click_outside_a_list_only_closes_it(d):
    d.click("Fruit")
    d.click((200, 115))
    assert (d.app.calls, d.ui.overlays) == ([], [])
    d.click("Fruit")
    d.click("plum")
    assert d.app.fruit == "plum"


def test_keys_typed_in_a_field_never_reach_shortcuts(d):
    d.key("W")
    d.type("g 0.5")
    d.key("Ctrl+Q", "Enter")
    assert (d.app.text, d.app.calls, d.window.open) == ("g 0.5", [], True)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("End Backspace 5", "0.005"),
        ("Home Delete", ".001"),
        ("End Shift+Left Shift+Left Ctrl+X Home Ctrl+V", "010.0"),
        ("Ctrl+C Right Ctrl+V", "0.0010.001"),
        ("End Ctrl+Backspace", "0."),
        ("9 Ctrl+Z", "0.001"),
        ("9 Esc", "0.001"),
    ],
)
def test_editing_keys(d, keys, expected):
    d.click("Rate")
    d.key(*keys.split(), "Enter")
    assert d.app.text == expected


def test_the_mouse_places_the_caret_and_selects(d):
    d.click("Rate")
    d.click((102, 315))
    d.type("-")
    d.drag((290, 315), (120, 315), (115, 315))
    d.key("Delete")
    d.click((700, 700))
    assert d.app.text == "-"


def test_a_long_paste_is_kept_whole(d):
    d.click("Rate")
    d.paste("01" * 50_000 + "\r\n")
    d.key("Enter")
    assert d.app.text == "01" * 50_000


def test_a_refused_value_is_explained_and_dropped(d):
    d.click("Rate")
    d.type("bad")
    d.click("Go")
    assert d.shows("The rate is not a number.")
    assert (d.app.text, d.app.calls) == ("0.001", [])


@pytest.mark.parametrize(
    ("details", "name"),
    [
        ({"key": pygame.K_SLASH, "mod": pygame.KMOD_LSHIFT, "unicode": "?"}, "?"),
        ({"key": pygame.K_s, "mod": pygame.KMOD_LGUI, "unicode": "s"}, "Ctrl+S"),
        ({"key": pygame.K_r, "mod": pygame.KMOD_CAPS, "unicode": "R"}, "R"),
        ({"key": pygame.K_KP_PLUS, "mod": 0, "unicode": "+"}, "+"),
        ({"key": ord("ц"), "mod": 0, "unicode": "ц", "scancode": pygame.KSCAN_W}, "W"),
    ],
)
def test_key_names(d, details, name):
    assert key_name(pygame.Event(pygame.KEYDOWN, details)) == name
