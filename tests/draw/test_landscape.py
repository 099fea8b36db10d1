import numpy as np
import pytest
from PIL import Image

from mazega import Function, api
from mazega.draw import course, landscape


def finished(target, **settings):
    run = api.start(target, {"seed": 3, **settings})
    run.advance()
    return run


def titles(figure):
    return [plot.get_title() for plot in figure.axes]


@pytest.mark.parametrize("budget", [{"generations": 2000}, {"evaluations": 777}])
def test_a_replay_passes_through_the_runs_own_generations(budget):
    run = finished("ackley", keep_going=True, **budget)
    moments, history = course.replay(run)
    assert history["generation"][[0, -1]].tolist() == [0, run.generation]
    assert len(history) <= course.SAMPLES + 1
    assert np.array_equal(moments[-1].points, run.decode(run.state.genes))


def test_a_run_whose_settings_changed_shows_only_what_it_kept():
    run = finished("sphere", generations=30)
    run = run.changed(api.plan("sphere", {"generations": 60, "mutation_rate": 0.1}))
    run.advance()
    assert course.replay(run).history is None
    (line,) = [each for each in landscape.draw_run(run).axes[0].lines if "Best" in each.get_label()]
    assert line.get_xydata()[-1].tolist() == [run.evaluations, run.best_score]


@pytest.mark.parametrize(("name", "landscapes"), [("sine", 3), ("shubert", 3), ("peak", 0)])
def test_the_population_is_drawn_in_one_or_two_dimensions(name, landscapes):
    run = finished(name, generations=8, keep_going=True)
    figure = landscape.draw_run(run)
    shown = ["Generation 0", "Generation 2", "Generation 8"][:landscapes]
    assert titles(figure) == [*shown, "Convergence", "Diversity"]
    if landscapes:
        dots = figure.axes[2].collections[0].get_offsets()
        assert np.array_equal(dots[:, 0], run.decode(run.state.genes)[:, 0])


def test_a_landscape_is_indexed_by_y_and_x_and_leaves_out_nan(tmp_path):
    def score(x):
        return np.where(x[:, 0] < 0.5, x[:, 1], np.nan)

    run = finished(Function(score, [(0, 1), (5, 6)], batch=True, name="$a_{"), generations=3)
    (xs, ys), heights = course.survey(run, run.plan.problem.bounds)
    assert np.array_equal(heights[:, 0], ys) and np.array_equal(heights.mask[0], xs >= 0.5)
    landscape.save_picture(run, tmp_path / "own.svg")
    assert "<svg" in (tmp_path / "own.svg").read_text()


def test_solve_draws_even_a_run_that_ends_within_its_first_population(cli, tmp_path):
    assert cli("solve", "ackley", "--evaluations", 3, "--picture", tmp_path / "a.png")[0] == 1
    with Image.open(tmp_path / "a.png") as image:
        assert image.width == 1920
