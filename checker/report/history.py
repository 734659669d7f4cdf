"""A student's earlier runs, for the terminal or as JSON."""

from collections.abc import Sequence

from checker.judge.points import format_points
from checker.report.escape import visible
from checker.report.table import table_lines
from checker.report.words import verdict_words
from checker.tuning.history import PastRun
from sokol_i18n import _


def history_text(entries: Sequence[PastRun], best: PastRun | None) -> str:
    titles = [_("run"), _("when"), _("program"), _("verdict"), _("passed"), _("score"), ""]
    rows = [
        [
            str(each.number),
            f"{each.created.astimezone():%Y-%m-%d %H:%M}",
            visible(f"{each.program} {each.options}".strip()),
            verdict_words(each.verdict),
            f"{each.passed}/{each.cases}",
            format_points(each.score),
            _("★ best") if each == best else "",
        ]
        for each in entries
    ]
    return "\n".join(f"  {line}" for line in table_lines(titles, rows, left=4))


def history_data(entries: Sequence[PastRun], best: PastRun | None) -> dict[str, object]:
    runs = [vars(e) | {"created": e.created.isoformat(), "folder": str(e.folder)} for e in entries]
    return {"runs": runs, "best": best and best.number}
