"""A student's earlier runs, and how a result differs from them."""

from collections.abc import Sequence

from checker.history import History, PastRun
from checker.judge.points import format_points
from checker.judge.result import Result, Verdict
from checker.report.document import Feedback
from checker.report.escape import visible
from checker.report.table import table_lines
from checker.report.words import verdict_words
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


def add_changes(feedback: Feedback, result: Result, history: History, whole: bool) -> None:
    """`whole` says that all cases were chosen, so that the score can be compared too."""
    for view, case in zip(feedback.cases, result.cases, strict=True):
        now = case.score if case.objective is None else case.objective
        if now is not None and case.verdict is Verdict.AC and (earlier := history.earlier(case)):
            view.change_from_last, view.change_from_best = now - earlier.last, now - earlier.best
    if whole and result.score is not None and (earlier := history.earlier_score()):
        feedback.last_score, feedback.own_best_score = earlier.last, earlier.best
