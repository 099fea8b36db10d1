"""A study's plots, drawn by matplotlib for a page or for print."""

import io
import math
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from mazega.draw.figures import styled
from mazega.study.report.findings import BLANK, BarPlot, HeatMap, LinePlot, Plot

# After Okabe and Ito's colours, which stay distinct to colour-blind eyes.
COLOURS = ("#009E73", "#D55E00", "#0072B2", "#CC79A7", "#E69F00", "#56B4E9", "#3A4556", "#8C6D31")
_DASHES = ("-", "--", ":", "-.")
_INK, _MUTED, _RULE = "#1B2330", "#5B6678", "#E3E7EE"
_HEAT = LinearSegmentedColormap.from_list("heat", ["#F3F8F6", "#7FD6B9", "#009E73", "#034A3C"])
_SIZE = 7.2, 4.2  # inches
_DPI = 200
_MOST_LABELLED = 150  # cells of a heat map that still have room for their numbers
_STYLE: Any = {
    "font.size": 10,
    "text.color": _INK,
    "axes.edgecolor": _RULE,
    "axes.labelcolor": _MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "grid.color": _RULE,
    "xtick.color": _RULE,
    "ytick.color": _RULE,
    "xtick.labelcolor": _MUTED,
    "ytick.labelcolor": _MUTED,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.hashsalt": "mazega",  # the same study gives the same file
}


def render(plot: Plot) -> dict[str, bytes]:
    """Return the plot's files, by suffix."""
    with styled(_STYLE):
        layout = ConstrainedLayoutEngine()
        figure = Figure(_SIZE, _DPI, layout=layout)
        axes = figure.subplots()
        axes.set_title(plot.title, wrap=True)
        axes.set_ylabel(plot.y_label)
        if isinstance(plot, LinePlot):
            _lines(axes, plot)
        elif isinstance(plot, BarPlot):
            _bars(axes, plot)
        else:
            _heat(axes, plot)
        # Laid out once, here. With an engine, each file would be drawn twice.
        layout.execute(figure)
        figure.set_layout_engine(None)
        png, svg = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 3})
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return {".png": png.getvalue(), ".svg": svg.getvalue()}


def _number(value: float, _: object = None) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e10 else f"{value:.4g}"


def _lines(axes: Axes, plot: LinePlot) -> None:
    handles = []
    for index, line in enumerate(plot.lines):
        lap, place = divmod(index, len(COLOURS))
        dashes = "--" if line.dashed else _DASHES[lap % len(_DASHES)]
        marker = "o" if np.size(line.xs) <= 20 else ""
        style = {"color": COLOURS[place], "linestyle": dashes, "marker": marker, "markersize": 4}
        handles += axes.plot(line.xs, line.ys, linewidth=1.8, **style)  # type: ignore[arg-type]
        if line.band is not None:
            axes.fill_between(line.xs, *line.band, color=COLOURS[place], alpha=0.14, linewidth=0)
    for axis, scale, logarithmic in (
        (axes.xaxis, axes.set_xscale, plot.log_x),
        (axes.yaxis, axes.set_yscale, plot.log_y),
    ):
        if logarithmic:
            scale("log")
            low, high = axis.get_view_interval()
            if high < 100 * low:
                axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter(_number)
            axis.set_minor_locator(ticker.NullLocator())
    axes.set_xlabel(plot.x_label)
    axes.grid()
    _finish(axes, plot.percent, handles, [line.label for line in plot.lines])


def _bars(axes: Axes, plot: BarPlot) -> None:
    places, width, handles = np.arange(len(plot.groups)), 0.8 / len(plot.series), []
    for index, values in enumerate(plot.series.values()):
        at, heights = places - 0.4 + width * (index + 0.5), np.asarray(values, float)
        handles.append(axes.bar(at, heights, 0.92 * width, color=COLOURS[index % len(COLOURS)]))
    _name_columns(axes, [str(group) for group in plot.groups])
    axes.grid(axis="y")
    _finish(axes, plot.percent, handles, list(plot.series))


def _name_columns(axes: Axes, names: list[str]) -> None:
    longest = max(len(line) for name in names for line in name.split("\n"))
    slanted: Any = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(names)), names, **(slanted if longest * len(names) > 75 else {}))


def _finish(axes: Axes, percent: bool, handles: list[Any], labels: list[str]) -> None:
    if percent:
        low, high = axes.get_ylim()
        axes.set_ylim(max(low, -0.01), min(high, 1.01))
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    if len(labels) > 1:
        columns = max(1, min(len(labels), 95 // (max(map(len, labels)) + 9)))
        axes.figure.legend(handles, labels, loc="outside lower center", ncols=columns)
        height = _SIZE[1] + 0.19 * math.ceil(len(labels) / columns)
        axes.figure.set_size_inches(_SIZE[0], height)  # type: ignore[union-attr]


def _heat(axes: Axes, plot: HeatMap) -> None:
    values = np.ma.masked_invalid(np.asarray(plot.values, float))
    colours = _HEAT.reversed() if plot.lower_is_better else _HEAT
    xs, ys = (np.arange(count + 1) - 0.5 for count in values.shape[::-1])
    labelled = values.size <= _MOST_LABELLED
    mesh = axes.pcolormesh(xs, ys, values, cmap=colours, edgecolors="white", linewidth=labelled)
    label = (lambda value, _=None: f"{value:.1%}") if plot.percent else _number
    if labelled:
        size = min(10, 75 / values.shape[1])
        for (y, x), value in np.ndenumerate(values.filled(math.nan)):
            known = not math.isnan(value)
            dark = known and sum(colours(mesh.norm(value))[:3]) < 1.4
            text, colour = label(value) if known else BLANK, "white" if dark else _INK
            axes.text(x, y, text, ha="center", va="center", color=colour, fontsize=size)
    else:
        axes.figure.colorbar(mesh, format=ticker.FuncFormatter(label))
    _name_columns(axes, [str(x) for x in plot.xs])
    axes.set_yticks(range(len(plot.ys)), [str(y) for y in plot.ys])
    axes.set_xlabel(plot.x_label)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
