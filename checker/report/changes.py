"""Adds to a student's own feedback how the result differs from their earlier runs."""

from checker.judge.result import Result, Verdict
from checker.report.document import Feedback
from checker.tuning.history import History


def add_changes(feedback: Feedback, result: Result, history: History, whole: bool) -> None:
    """`whole` says that all cases were chosen, so that the score can be compared too."""
    for view, case in zip(feedback.cases, result.cases, strict=True):
        now = case.score if case.objective is None else case.objective
        if now is not None and case.verdict is Verdict.AC and (earlier := history.earlier(case)):
            view.change_from_last, view.change_from_best = now - earlier.last, now - earlier.best
    if whole and result.score is not None and (earlier := history.earlier_score()):
        feedback.last_score, feedback.own_best_score = earlier.last, earlier.best
