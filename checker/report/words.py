"""The words and numbers that the terminal and the page share."""

from checker.judge.points import format_points
from checker.judge.result import Verdict
from checker.report.document import CaseView, Feedback
from sokol_i18n import N_, _, grouped, ngettext

_VERDICTS = {
    Verdict.AC: N_("accepted"),
    Verdict.WA: N_("wrong answer"),
    Verdict.TLE: N_("time limit exceeded"),
    Verdict.MLE: N_("memory limit exceeded"),
    Verdict.OLE: N_("output limit exceeded"),
    Verdict.RTE: N_("run-time error"),
    Verdict.CE: N_("compile error"),
    Verdict.JE: N_("judge error"),
}


def verdict_words(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict])


def case_words(case: CaseView) -> str:
    return _("valid, but no gain") if case.no_gain else verdict_words(case.verdict)


def headline(feedback: Feedback) -> str:
    assert feedback.verdict
    words = _("Valid, but no points") if feedback.no_points else verdict_words(feedback.verdict)
    return words[:1].upper() + words[1:]


def passed_words(feedback: Feedback) -> str:
    if not feedback.cases:
        return _("no case ran")
    total = feedback.case_count
    if not feedback.skipped and all(case.sample for case in feedback.cases):
        words = ngettext("{k} of {n} sample passed", "{k} of {n} samples passed", total)
    else:
        words = ngettext("{k} of {n} case passed", "{k} of {n} cases passed", total)
    return words.format(k=sum(case.verdict is Verdict.AC for case in feedback.cases), n=total)


def score_words(feedback: Feedback) -> list[str]:
    """The package's score and the points, or just one where they are the same."""
    score, most, points = feedback.score, feedback.max_score, feedback.points
    if chosen := feedback.chosen_score is not None:
        score, most = feedback.chosen_score, feedback.chosen_max_score
    parts = []
    if score is not None and most is not None:
        parts += [
            _("score {score} of {most:g}").format(score=format_points(score, most), most=most)
        ]
    elif score is not None:
        parts += [_("score {score}").format(score=format_points(score, None))]
    if chosen:
        return [_("{score} on the cases that ran").format(score=parts[0])]
    if points is not None and feedback.late_penalty:
        words = _("{points} points after {percent}% off for lateness")
        parts += [words.format(points=format_points(points), percent=feedback.late_penalty)]
    elif points is not None and (score is None or format_points(points) != format_points(score)):
        parts += [_("{points} points").format(points=format_points(points))]
    return parts


def unprotected_note() -> str:
    return _("The program ran unprotected, with no sandbox: limits and times are approximate.")


def score_text(case: CaseView) -> str:
    return format_points(case.score, case.max_score)


def change_text(change: float | None, digits: int | None = None) -> str:
    """With its sign. Without `digits` it is shown as a cost is."""
    if change is None:
        return ""
    size = cost_text(abs(change)) if digits is None else grouped(abs(change), digits)
    sign = "±" if not size.strip("0.") else "+" if change > 0 else "−"
    return sign + size


def history_words(feedback: Feedback) -> str:
    if feedback.score is None or feedback.last_score is None or feedback.own_best_score is None:
        return ""
    words = _(
        "Against your last run ({last}): {from_last}. Against your best ({best}): {from_best}."
    )
    return words.format(
        last=format_points(feedback.last_score, feedback.max_score),
        from_last=change_text(feedback.score - feedback.last_score, 2),
        best=format_points(feedback.own_best_score, feedback.max_score),
        from_best=change_text(feedback.score - feedback.own_best_score, 2),
    )


def cost_text(cost: float) -> str:
    return grouped(cost, 0 if cost == int(cost) else 3)


def seconds_text(seconds: float) -> str:
    return _("{seconds:.2f} s").format(seconds=seconds)


def memory_text(mib: float) -> str:
    return _("{mib:.0f} MiB").format(mib=mib)
