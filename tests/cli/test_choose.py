import io
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def choose(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / ".data")
    monkeypatch.chdir(tmp_path)

    def run(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("choose", "--terminal", *options)

    return run


def test_a_session_ends_with_a_picture_and_resumes(choose):
    status, out, err = choose("5 1 3 3 2 4\n33\n", "--seed", 1, "--wish", "formal")
    assert (status, err) == (0, "")
    assert "simulated" in out and "5 (kept)" in out and "--resume" in out
    assert Image.open("favourites.png").height > 600
    status, out, _ = choose("4,4,4\nundo\nauto\nquit\n", "--resume")
    assert "Screen 2, 8 rated" in out and "Screen 3, 11 rated" in out and "guess" in out
    assert Path("favourites-2.png").exists()


def test_slips_are_explained_and_cost_nothing(choose):
    status, out, err = choose("45\n7\n11111\nwish loud\nsave no/where\n1234\n")
    assert status == 0 and "Screen 2, 6 rated" in out
    for words in ("neither ratings", "None was taken", "'loud'", "no folder"):
        assert words in err


def test_ratings_that_do_not_fit_are_told_how_many_would(choose):
    _, _, err = choose("12\n12345\n1234\nundo\n123\n")
    assert "whole screen, or up to 4 for" in err and err.endswith("6 for the whole screen.\n")


def test_teaching_makes_a_new_wish_possible(choose):
    _, out, err = choose("123\n455\nwish fancy\n", "--teach", "plain/fancy")
    assert "Wish: fancy" in out and "6 of yours" in out and not err


def test_a_missing_picture_is_reported_and_no_rating_is_lost(choose):
    rows = "".join(f"{colour},{colour}.jpg\n" for colour in ["red", "blue", "green"] * 3)
    Path("shop.csv").write_text("colour,picture\n" + rows)
    Path("red.jpg").write_text("not a picture")
    status, out, _ = choose("555555\n", "--data", "shop.csv", "--picture", "best.jpg")
    assert status == 0 and "missing: 6" in out and "6 rated" in out
    assert Image.open("best.jpg").format == "JPEG"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--save", "taken.png"], "--force"),
        (["--picture", "taken.png"], "--force"),
        (["--picture", "best.txt"], ".png"),
        (["--resume"], "nothing to resume"),
        (["--resume", "taken.png"], "damaged"),
        (["--resume", "taken.png", "--seed", "1"], "--seed"),
        (["--wish", "loud"], "casual, formal"),
        (["--crossover", "arithmetic"], "cannot work"),
        (["--data", "absent.csv"], "absent.csv"),
    ],
)
def test_bad_options_are_refused_at_once(choose, options, message):
    Path("taken.png").write_text("mine")
    status, out, err = choose("333333\n", *options)
    assert (status, out) == (2, "") and message in err
    assert Path("taken.png").read_text() == "mine"
