"""A report's charts side by side in one picture. The only module that needs matplotlib."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from reference.lab.report import Chart, Series
from reference.svg import ACCENT, FAINT, GOOD, MUTED
from sokol_i18n import grouped

PALETTE = (ACCENT, "#d9730d", GOOD, "#9a4fb5")


def draw(charts: Sequence[Chart], path: Path) -> None:
    figure = Figure(figsize=(max(5 * len(charts), 6.6), 4.2), layout="constrained")
    for axes, chart in zip(figure.subplots(1, len(charts), squeeze=False)[0], charts, strict=True):
        axes.set(xlabel=chart.x, ylabel=chart.y)
        axes.set_title(fill(chart.title, 38), loc="left", fontsize=11, fontweight="bold")
        for series in chart.series:
            _plot(axes, series)
        if any(len(series.x) for series in chart.series):
            for name in chart.log:
                _logarithmic(axes, name)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=FAINT)
        axes.set_axisbelow(True)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=2, frameon=False)
    figure.savefig(path, dpi=110)


def _logarithmic(axes: Axes, name: str) -> None:
    """A log scale marked with plain numbers."""
    axes.set(**{f"{name}scale": "log"})
    axis = axes.xaxis if name == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,)))
    axis.set_major_formatter(lambda x, place: grouped(x) if x >= 1 else f"{x:g}")
    axis.set_minor_formatter(NullFormatter())


def _plot(axes: Axes, series: Series) -> None:
    colour = MUTED if series.colour is None else PALETTE[series.colour]
    dots = series.style == "dots" or len(series.x) == 1
    style = "o" if dots else {"line": "-", "dashed": "--"}[series.style]
    axes.plot(series.x, series.y, style, color=colour, label=series.label, markersize=4)
    if len(series.low) and dots:
        axes.vlines(series.x, series.low, series.high, color=colour)
    elif len(series.low):
        axes.fill_between(series.x, series.low, series.high, color=colour, alpha=0.18, linewidth=0)
