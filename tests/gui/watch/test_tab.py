import subprocess
import sys

import pytest
from PIL import Image

from mazega import api
from mazega.draw import film
from mazega.engine.bits import unpack
from mazega.maze.decoding import moves_of


@pytest.fixture
def watch(launch):
    """Opens the tab, paused in a generation. `d.done()` waits for the engine's next report."""

    def start(maze="bob", generation=0, **settings):
        d = launch(maze, **{"seed": 3, **settings})
        session = d.session = d.app.tab.session

        def done():
            d.until(lambda: session.report and not session.busy)
            return session.report

        d.done = done
        done()
        session.go_to(generation)
        done()
        return d

    return start


def test_nothing_before_the_first_frame_loads_numba():
    code = "import sys, mazega.gui.launch, mazega.gui.watch.tab; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_plays_to_the_headless_solution_pauses_and_goes_on(watch):
    d, headless = watch(), api.start("bob", {"seed": 3})
    headless.advance()
    d.click("Speed")
    d.click("Flat out")
    d.key("Space")
    d.until(lambda: d.session.report.milestone)
    d.frame(15, 0.25)
    report = d.session.report
    assert not d.session.playback.playing and d.shows("Bob is through!")
    assert d.shows(f"Solved in generation {headless.generation}")
    assert (report.snapshot.bob.moves == moves_of(unpack(headless.best.genes, 70))).all()
    d.click("Evolve on")
    d.until(lambda: d.session.report.generation > headless.generation)


def test_stepping_and_scrubbing(watch):
    d = watch(generation=6)
    matrix = d.session.report.snapshot.matrix
    d.key("Right")
    assert d.done().generation == 7
    d.key("Right", "Right")
    d.frame(2, 0.25)
    assert d.shows("Gene 2 of 35")
    track = d.ui.regions["Timeline"].rect
    d.drag(track.center, track.midleft)
    assert d.done().generation == 0
    d.key("End", "Shift+Left")
    assert (d.done().snapshot.matrix == matrix).all()


def test_a_rate_changes_the_run_and_a_size_restarts_it(watch):
    d = watch(generation=5)
    d.click("Mutation rate")
    d.key("Ctrl+A")
    d.type("0.02")
    d.key("Enter")
    report = d.done()
    assert (report.generation, report.changes, report.settings["mutation_rate"]) == (5, [5], 0.02)
    d.click("Population slider")
    report = d.done()
    assert (report.span, report.seed, report.settings["mutation_rate"]) == ((0, 0), 3, 0.02)
    assert report.snapshot.size[0] == d.app.settings["population"] != 140
    d.click("Textbook values")
    assert (d.done().snapshot.size, d.done().settings["mutation_rate"]) == ((140, 35), 0.001)


@pytest.mark.parametrize(("typed", "message"), [("x", "Bits must be"), ("71", "must be even")])
def test_a_bad_setting_is_refused_and_the_run_stays(watch, typed, message):
    d = watch(generation=5)
    d.click("Bits")
    d.key("Ctrl+A")
    d.type(typed)
    d.key("Enter")
    assert d.done().generation == 5 and d.shows(message)


def test_only_the_settings_in_use_are_shown(watch):
    d = watch()
    d.key("S")
    assert "Selection" in d.ui.regions and "Tournament size" not in d.ui.regions
    d.click("Algorithm")
    d.click("elites")
    assert d.done().layer_name == "Archive"
    assert not {"Bits", "Selection", "Crossover rate"} & d.ui.regions.keys()


def test_a_pasted_chromosome_is_walked(watch):
    d = watch()
    d.paste("11 11 10 01 10 11 10 11 10 01 01 01")
    assert "".join("NSEW"[move] for move in d.done().snapshot.bob.moves) == "WWESEWEWESSS"
    assert d.shows("Your chromosome") and d.session.report.generation == 0
    d.click("Back to the best")
    assert d.done().snapshot.row is not None


def test_a_mistyped_chromosome_is_refused_and_offered_again(watch):
    d = watch()
    d.key("C", "Ctrl+A")
    d.type("11110")
    d.key("Enter")
    assert d.shows("cannot have 5")
    d.key("Esc", "C", "End")
    d.type("0")
    d.key("Enter")
    assert d.done().snapshot.bob.moves.tolist() == [3, 3, 0] and "Genes" in d.ui.regions


def test_a_walker_or_a_row_is_followed_and_inspected(watch):
    d = watch(generation=4)
    shown, camera = d.session.report.snapshot, d.app.tab.maze_card.stage.camera
    d.click(tuple(shown.crowd.points(camera, 35)[70]))
    assert d.done().snapshot.row == shown.rows[70]
    x, bottom = d.ui.regions["Matrix"].rect.midbottom
    d.click((x, bottom - 1))
    d.key("I")
    assert d.done().snapshot.row == shown.rows[-1]
    assert d.shows("First parent") and d.shows("Mutation flipped")


def test_a_wall_that_closes_the_route_is_warned_of_replayed_and_mended(watch):
    d = watch(generation=5)
    d.click(d.app.tab.maze_card.stage.camera.centre(2, 1), button=3)
    assert d.done().snapshot.maze.walls[2, 1] and d.shows("There is no route")
    d.key("Shift+Left")
    assert not d.done().snapshot.maze.walls[2, 1] and not d.shows("There is no route")
    d.key("Shift+Right", "Shift+Right")
    assert d.done().snapshot.maze.walls[2, 1] and not d.app.maze.walls[2, 1]
    d.click("Restore the walls")
    assert d.done().advice is None


@pytest.mark.parametrize(
    ("maze", "settings", "words", "mend", "result"),
    [
        ("bob", {"bits": 20}, "too short", "Use 70 bits", ("bits", 70)),
        ("trap", {}, "stuck behind a wall", "Switch to novelty", ("algorithm", "novelty")),
        (
            "field",
            {"population": 2, "mutation_rate": 0},
            "Diversity is gone",
            "Raise mutation to 0.01",
            ("mutation_rate", 0.01),
        ),
    ],
)
def test_advice_is_mended_in_one_click(watch, maze, settings, words, mend, result):
    d = watch(maze, 300, **settings)
    assert d.shows(words)
    d.click(mend)
    d.until(lambda: d.session.report.settings[result[0]] == result[1])
    assert not d.shows(words)


def test_the_camera_follows_bob(watch):
    d = watch("labyrinth", 20)
    d.key("F")
    d.frame(12, 0.25)
    camera = d.app.tab.maze_card.stage.camera
    assert camera.cell_at(camera.rect.center) == tuple(d.session.report.snapshot.bob.cells[-1])


def test_everything_exports_and_a_saved_run_reopens(watch, tmp_path, monkeypatch):
    monkeypatch.setattr(film, "_WIDTH", 240)
    d = watch(generation=4)
    for key in ("Ctrl+P", "Ctrl+G", "Ctrl+H", "Ctrl+S"):
        d.key(key, "Enter")
        d.until(lambda: not d.ui.overlays)
    stem, matrix = tmp_path / "bobs-maze-3", d.session.report.snapshot.matrix
    with Image.open(stem.with_suffix(".png")) as png, Image.open(stem.with_suffix(".gif")) as gif:
        assert png.width > 1000 and gif.n_frames > 100
    assert len(stem.with_suffix(".csv").read_text().splitlines()) == 6
    d = watch("trap")
    d.drop(stem.with_suffix(".run"))
    d.until(lambda: d.session.report and d.session.report.generation == 4)
    assert (d.session.report.snapshot.matrix == matrix).all() and d.app.maze.name == "Bob’s maze"


def test_every_action_has_a_key_of_its_own(watch):
    d = watch()
    keys = [key for action in d.app.actions for key in action.keys.split()]
    assert all(action.keys for action in d.app.tab.actions)
    assert len(keys) == len(set(keys))
