import numpy as np
import pytest
from PIL import Image

from mazega import api
from mazega.draw import film, theme
from mazega.draw.export import save_picture
from mazega.errors import InputError


@pytest.fixture(autouse=True)
def small_films(monkeypatch):
    monkeypatch.setattr(film, "_WIDTH", 240)


def finished(**settings):
    run = api.start("bob", {"seed": 3, **settings})
    run.advance()
    return run


def test_a_png_shows_the_route_and_leaves_the_run_alone(tmp_path):
    run = finished()
    before = {name: array.tobytes() for name, array in run.arrays().items()}
    save_picture(run, tmp_path / "bob.PNG")
    pixels = np.asarray(Image.open(tmp_path / "bob.PNG"))
    assert (pixels == theme.BOB).all(axis=2).sum() > 5000
    assert before == {name: array.tobytes() for name, array in run.arrays().items()}


def test_a_gif_has_true_colours_and_shows_only_a_past_that_happened(tmp_path):
    run = finished(generations=2)
    save_picture(run, tmp_path / "whole.gif")
    run.ignored = ~type(run.ignored)(0)
    run = run.changed(api.plan(run.plan.problem, {"mutation_rate": 0.2}))
    run.advance(1)
    save_picture(run, tmp_path / "changed.gif")
    with Image.open(tmp_path / "whole.gif") as whole, Image.open(tmp_path / "changed.gif") as end:
        assert whole.convert("RGB").getpixel((0, 0)) == theme.CARD
        assert whole.n_frames > end.n_frames + 30 > 100


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.png or \.gif"):
        save_picture(finished(), tmp_path / "bob.jpg")
    assert not list(tmp_path.iterdir())
