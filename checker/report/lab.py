"""An experiment's report for a terminal, or as plain data."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from click import style

from reference.lab.experiment import Figure, Options, Report
from reference.lab.stats import Conclusion
from sokol_i18n import N_, _, grouped

MARKS = {
    Conclusion.HOLDS: (N_("✓ holds"), "green"),
    Conclusion.FAILS: (N_("✗ does not hold"), "red"),
    Conclusion.UNCLEAR: (N_("? too close to call"), "yellow"),
}
FORMS = {"median": "{} ({}–{})", "mean": "{} [{}–{}]"}
LEGENDS = {"median": N_("median (quartiles)"), "mean": N_("mean [95% interval]")}


def lab_text(name: str, settings: Options, report: Report, files: Sequence[Path]) -> str:
    heading = " · ".join([name, *(f"{key} {value}" for key, value in asdict(settings).items())])
    rows = [("", _("measured"), _("exact value"), _("the article")), *map(_cells, report.figures)]
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    table = ["  " + "  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    kinds = {figure.measured.kind for figure in report.figures if figure.measured}
    forms = "; ".join(_(words) for kind, words in LEGENDS.items() if kind in kinds)
    legend = "  " + _("Measured: {forms}.").format(forms=forms)
    lines = [style(heading, bold=True), "", *table, style(legend, dim=True), ""]
    for claim in report.claims:
        mark, colour = MARKS[claim.verdict]
        lines.append(f"  {style(_(mark), fg=colour)}: {claim.text}")
    if files:
        lines += ["", _("Wrote {files}").format(files=", ".join(map(str, files)))]
    return "\n".join(lines)


def lab_data(
    name: str, settings: Options, report: Report, files: Sequence[Path]
) -> dict[str, object]:
    return {
        "experiment": name,
        "settings": asdict(settings),
        "figures": [
            {
                "name": figure.name,
                "measured": figure.measured and asdict(figure.measured),
                "exact": figure.exact,
                "article": figure.article or None,
            }
            for figure in report.figures
        ],
        "claims": [asdict(claim) for claim in report.claims],
        "charts": [
            {
                "title": chart.title,
                "x": chart.x,
                "y": chart.y,
                "series": [
                    {"label": series.label}
                    | {
                        k: np.asarray(getattr(series, k)).tolist()
                        for k in ("x", "y", "low", "high")
                    }
                    for series in chart.series
                ],
            }
            for chart in report.charts
        ],
        "files": [str(file) for file in files],
    }


def _cells(figure: Figure) -> tuple[str, str, str, str]:
    def number(value: float) -> str:
        return grouped(value, figure.digits)

    measured = ""
    if estimate := figure.measured:
        value, low, high = map(number, (estimate.value, estimate.low, estimate.high))
        measured = FORMS[estimate.kind].format(value, low, high)
    exact = "" if figure.exact is None else number(figure.exact)
    return figure.name, measured, exact, figure.article
