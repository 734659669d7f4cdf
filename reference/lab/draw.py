"""A report's charts side by side in one picture. The only module that needs matplotlib."""

import math
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import BinaryIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from reference.lab.experiment import Chart, Series
from reference.svg import ACCENT, FAINT, GOOD, MUTED
from sokol_i18n import grouped

PALETTE = (ACCENT, "#d9730d", GOOD, "#9a4fb5", "#c2366b", "#0d8f99")
MOST_IN_A_ROW = 3


def draw(charts: Sequence[Chart], path: Path | BinaryIO, title: str = "") -> None:
    """Writes a PNG, unless the path's extension names another format."""
    rows = math.ceil(len(charts) / MOST_IN_A_ROW)
    columns = math.ceil(len(charts) / rows)
    size = max(min(5 * columns, 13), 6.6), 4.2 * rows
    figure = Figure(figsize=size, layout="constrained")
    if title:
        figure.suptitle(_plain(title), x=0.005, horizontalalignment="left", color=MUTED)
    for place, chart in enumerate(charts, 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.set(xlabel=_plain(chart.x), ylabel=_plain(chart.y))
        axes.set_title(_plain(fill(chart.title, 38)), loc="left", fontsize=11, fontweight="bold")
        for series in chart.series:
            _plot(axes, series)
        if all(isinstance(x, int) for series in chart.series for x in series.x):
            axes.xaxis.set_major_locator(
                MaxNLocator("auto", steps=(1, 2, 5, 10), integer=True, min_n_ticks=1)
            )
        if chart.words:
            axes.set_xticks(range(len(chart.words)), [*map(_plain, chart.words)])
        if any(len(series.x) for series in chart.series):
            for name in chart.log:
                _logarithmic(axes, name)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=FAINT)
        axes.set_axisbelow(True)
        if any(series.label for series in chart.series):
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=2, frameon=False)
    figure.savefig(path, dpi=110)


def _plain(text: str) -> str:
    """Keeps matplotlib from reading a formula between dollar signs."""
    return text.replace("$", r"\$")


def _logarithmic(axes: Axes, name: str) -> None:
    """A log scale marked with plain numbers."""
    axes.set(**{f"{name}scale": "log"})
    axis = axes.xaxis if name == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,)))
    axis.set_major_formatter(
        lambda x, place: grouped(x) if 1 <= x < 1e12 and x == int(x) else f"{x:g}"
    )
    axis.set_minor_formatter(NullFormatter())


def _plot(axes: Axes, series: Series) -> None:
    colour = MUTED if series.colour is None else PALETTE[series.colour % len(PALETTE)]
    dots = series.style == "dots" or len(series.x) == 1
    style = "o" if dots else {"line": "-", "dashed": "--"}[series.style]
    label, alpha = _plain(series.label), 0.3 if series.faint else 1
    axes.plot(series.x, series.y, style, color=colour, alpha=alpha, label=label, markersize=4)
    if len(series.low) and dots:
        axes.vlines(series.x, series.low, series.high, color=colour)
    elif len(series.low):
        axes.fill_between(series.x, series.low, series.high, color=colour, alpha=0.18, linewidth=0)
