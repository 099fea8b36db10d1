"""The picture of a run on any problem but a maze: its convergence and its landscape."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from mazega.draw import theme
from mazega.draw.course import Moment, gains, replay, survey
from mazega.draw.figures import styled
from mazega.draw.theme import hex_of
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.files import replacing

MOST_DOTS = 3000


_BEST, _POPULATION, _MUTED, _TEXT, _CARD, _GOAL = map(
    hex_of, (theme.BOB, theme.POPULATION, theme.MUTED, theme.TEXT, theme.CARD, theme.WARNING)
)
_HEIGHTS = LinearSegmentedColormap.from_list(
    "heights", [hex_of(theme.FLOOR), hex_of(theme.WALL), hex_of(theme.MOVES[3])]
)
_LINES: dict[str, dict[str, Any]] = {
    "Best so far": {"color": _BEST, "linewidth": 2.4, "drawstyle": "steps-post", "zorder": 3},
    "Population's mean": {"color": _POPULATION, "linewidth": 1.2},
}
_DOTS: dict[str, Any] = {"s": 20, "color": _TEXT, "edgecolors": _CARD, "linewidths": 0.5}
_RING: dict[str, Any] = {"s": 170, "color": "none", "edgecolors": _BEST, "linewidths": 2}
_STYLE = {
    "font.size": 11,
    "text.color": _TEXT,
    "figure.facecolor": hex_of(theme.BACKGROUND),
    "axes.facecolor": _CARD,
    "axes.edgecolor": _CARD,
    "axes.labelcolor": _MUTED,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.titlepad": 9,
    "grid.color": hex_of(theme.LINE),
    "xtick.color": _MUTED,
    "ytick.color": _MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 10,
}


def save_picture(run: Run, path: Path) -> None:
    """Draw a finished run, in the format of the path's suffix."""
    with styled(_STYLE), replacing(path) as draft:
        draw_run(run).savefig(draft, dpi=150)


def draw_run(run: Run) -> Figure:
    moments, history = replay(run)
    problem, settings = run.plan.problem, run.plan.settings
    bounds = getattr(problem, "bounds", None)
    visible = bounds is not None and bounds.shape[1] <= 2
    figure = Figure((12.8, 8.4 if visible and history is not None else 5.6), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.12)  # type: ignore[union-attr, call-arg]
    figure.suptitle(
        f"{problem.name}, by {settings['algorithm']}, seed {run.seed}: "
        f"best {run.best_score:.7g} in {run.evaluations:,} evaluations",
        x=0.012,
        ha="left",
        size=16,
        weight="bold",
    )
    # The landscapes go above the charts, or beside them if there is only the last.
    parts = figure.add_gridspec(*((1, 1 + visible) if history is None else (1 + visible, 1)))
    if bounds is not None and visible:
        axes, heights = survey(run, bounds)
        places = parts[0].subgridspec(1, len(moments))
        for index, moment in enumerate(moments):
            plot = figure.add_subplot(places[index])
            if len(axes) == 1:
                _draw_profile(plot, axes[0], heights, moment)
            else:
                merit = heights if problem.maximise else -heights
                _draw_map(plot, axes, merit, moment)
    if history is None:
        evaluations, scores = gains(run)
        _draw_convergence(figure.add_subplot(parts[-1]), run, "Evaluations", evaluations, scores)
    else:
        places = parts[-1].subgridspec(1, 2, width_ratios=(2, 1))
        wide, narrow = figure.add_subplot(places[0]), figure.add_subplot(places[1])
        generations, scores = history["generation"], history["best_ever"]
        _draw_convergence(wide, run, "Generation", generations, scores, history["mean"])
        _draw_diversity(narrow, generations, history["diversity"])
    return figure


def _draw_profile(plot: Axes, xs: Array, heights: Array, moment: Moment) -> None:
    plot.plot(xs, heights, color=hex_of(theme.MOVES[3]), linewidth=1.6)
    plot.set(xlabel="x", ylabel="Value")
    plot.grid(axis="y")
    _draw_population(
        plot, moment, (moment.points[:, 0], moment.scores), (*moment.best, moment.best_score)
    )


def _draw_map(plot: Axes, axes: list[Array], merit: Array, moment: Moment) -> None:
    # Half the shading goes by rank, so that a few deep wells do not leave the rest flat.
    levels = np.sort(np.ma.compressed(merit)) if np.ma.count(merit) else np.zeros(1)
    shade = np.searchsorted(levels, merit) / len(levels) + (merit - levels[0]) / (
        np.ptp(levels) or 1
    )
    extent = axes[0][0], axes[0][-1], axes[1][0], axes[1][-1]
    plot.imshow(
        shade, _HEIGHTS, aspect="auto", origin="lower", extent=extent, interpolation="bilinear"
    )
    plot.set(xlabel="x₁", ylabel="x₂")
    plot.set_box_aspect(0.85)
    plot.set_title("brighter is better", loc="right", size=9, weight="normal", color=_MUTED)
    _draw_population(plot, moment, moment.points.T, moment.best)


def _draw_population(plot: Axes, moment: Moment, dots: Any, best: Any) -> None:
    xs, ys = (values[:MOST_DOTS] for values in dots)
    plot.scatter(xs, ys, alpha=0.8, zorder=3, clip_on=False, **_DOTS)
    plot.scatter(*best, zorder=4, clip_on=False, **_RING)
    plot.set_title(f"Generation {moment.generation:,}")


def _draw_convergence(
    plot: Axes, run: Run, unit: str, xs: Array, best: Array, mean: Array | None = None
) -> None:
    """Where an optimum is known and approached by degrees, show the gap to it on a log scale."""
    problem = run.plan.problem
    lines = {label: ys for label, ys in zip(_LINES, (best, mean), strict=True) if ys is not None}
    plot.set_ylabel("Score")
    if problem.optimum is not None and problem.family in ("function", "python"):
        lines = {label: np.abs(scores - problem.optimum) for label, scores in lines.items()}
        plot.set_ylabel("Gap to the optimum")
        plot.axhline(
            problem.tolerance, color=_GOAL, linestyle=(0, (4, 4)), linewidth=1, label="Solved"
        )
        _scale_by_decades(plot, np.concatenate([[problem.tolerance], *lines.values()]))
    elif np.all(best >= 0) and np.any(best.max() > 1000 * best[best > 0]):
        _scale_by_decades(plot, np.concatenate(list(lines.values())))
    for label, ys in lines.items():
        plot.plot(xs, ys, label=label, marker=_marker(xs), **_LINES[label])
    plot.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0.1)
    _finish(plot, "Convergence", unit)


def _scale_by_decades(plot: Axes, values: Array) -> None:
    """A log scale, which turns linear below the smallest value if there is a zero to show."""
    positive = values[(values > 0) & np.isfinite(values)]
    if np.any(values <= 0):
        low, high = np.log10([positive.min(), positive.max()]) if len(positive) else (0, 0)
        least = 10.0 ** max(math.floor(low), -200)
        plot.set_yscale("symlog", linthresh=least, linscale=max(0.7, (high - low) / 8))
        plot.set_ylim(-0.3 * least, 3 * 10.0**high)
    else:
        plot.set_yscale("log")
    plot.locator_params("y", numticks=9)
    plot.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    plot.yaxis.set_minor_locator(ticker.NullLocator())


def _draw_diversity(plot: Axes, generations: Array, diversity: Array) -> None:
    plot.plot(generations, diversity, color=_POPULATION, linewidth=1.6, marker=_marker(generations))
    plot.fill_between(generations, diversity, color=_POPULATION, alpha=0.12, linewidth=0)
    plot.set(ylim=(0, 1.04), ylabel="1 is random, 0 is all alike")
    _finish(plot, "Diversity", "Generation")


def _marker(xs: Array) -> str:
    return "o" if len(xs) <= 12 else ""


def _finish(plot: Axes, title: str, unit: str) -> None:
    plot.set(title=title, xlabel=unit)
    plot.xaxis.set_major_locator(
        ticker.MaxNLocator("auto", steps=(1, 2, 5, 10), integer=True, min_n_ticks=1)
    )
    plot.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    plot.grid(axis="y")
