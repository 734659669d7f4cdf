"""Says in words where a scored result stands: against the baseline, and well-known methods."""

from checker.judge.result import Result, Verdict
from checker.package.model import Problem
from checker.package.overview import translated
from sokol_i18n import _, language, ngettext


def standing(problem: Problem, result: Result) -> str:
    """It rests on costs and points alone, which every audience may see."""
    if not problem.scoring or result.verdict in (Verdict.CE, Verdict.JE):
        return ""
    return " ".join(filter(None, (_against_baseline(problem, result), _level(problem, result))))


def _against_baseline(problem: Problem, result: Result) -> str:
    graded = {case.name for case in problem.cases if case.graded}
    cases = [case for case in result.cases if case.name in graded] or result.cases
    costs = [
        (case.objective, case.baseline)
        for case in cases
        if case.objective is not None and case.baseline is not None and not case.score
    ]
    worse = sum(cost > baseline for cost, baseline in costs)
    no_better = sum(cost >= baseline for cost, baseline in costs)
    if not no_better:
        return ""
    if worse == no_better:
        words = ngettext(
            "Worse than the baseline on {k} of {n} case.",
            "Worse than the baseline on {k} of {n} cases.",
            len(cases),
        )
    else:
        words = ngettext(
            "No better than the baseline on {k} of {n} case.",
            "No better than the baseline on {k} of {n} cases.",
            len(cases),
        )
    return words.format(k=no_better, n=len(cases))


def _level(problem: Problem, result: Result) -> str:
    """A method's score is for all of the graded cases, so a run of fewer is not held to it."""
    rule, ran = problem.settings.score, {case.name for case in result.cases}
    whole = all(case.name in ran for case in problem.cases if case.graded)
    if not (rule and whole and result.score and result.max_score):
        return ""
    score = 100 * result.score / result.max_score
    passed = rule.level_passed(score)
    ahead = min((l for l in rule.levels if l.score >= score), key=lambda l: l.score, default=None)
    sentences = [_("Better than the baseline.")]
    if passed:
        name = translated(passed.name, language())
        sentences = [_("Better than {method} ({score:g}).").format(method=name, score=passed.score)]
    if ahead:
        words = _("Not yet better than {method} ({score:g}).")
        sentences += [words.format(method=translated(ahead.name, language()), score=ahead.score)]
    return " ".join(sentences)
