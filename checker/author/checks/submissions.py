"""Holds one kept submission to what the package expects of it."""

from collections.abc import Iterator

from checker.author.attempt import Attempt, rule_verdict
from checker.author.checks import and_others, unless_salted
from checker.author.package import AuthorPackage
from checker.judge.result import CaseResult, Verdict
from checker.judge.score import Total
from checker.package.kept import Expectation, matches
from checker.report.verification import Remark, Severity
from checker.report.words import verdict_words
from checker.submission.source import UnknownLanguage, language_for
from sandbox.languages import PYTHON
from sokol_i18n import N_, _, in_language

Complaint = tuple[str, Severity]
SCORE_TOLERANCE = 1e-6
GOT = N_("{verdict} on data/{case}.in")


def check(package: AuthorPackage, attempt: Attempt, summary: Total) -> Iterator[Remark]:
    for message, severity in dict.fromkeys(_complaints(package, attempt, summary)):
        yield Remark(f"submissions/{attempt.kept.name}", message, severity)


def _complaints(package: AuthorPackage, attempt: Attempt, summary: Total) -> Iterator[Complaint]:
    kept = attempt.kept
    if isinstance(attempt.refused, UnknownLanguage):
        yield _("in a language that Sokol lacks, or the problem does not allow."), "skipped"
    elif attempt.refused:
        yield str(attempt.refused), "fault"
    elif kept.verdict == Verdict.CE:
        if not attempt.compiler_said:
            yield _("compiles, but is filed as one that does not."), "fault"
    elif attempt.compiler_said:
        yield _("does not compile:") + f"\n{attempt.compiler_said}", "fault"
    elif summary.verdict is Verdict.JE:
        errors = [r for r in attempt.covered(Expectation()) if r.verdict is Verdict.JE]
        yield (_got(errors, _(GOT)) if errors else summary.message), "fault"
    elif attempt.results:
        if kept.verdict != rule_verdict(summary.verdict):
            yield from _verdicts(package, attempt)
            if kept.verdict and not kept.expectations:
                message = _("gets {got}, where {due} is expected.")
                yield message.format(got=summary.verdict, due=kept.verdict), "fault"
        elif kept.verdict == Verdict.AC:
            yield from _accepted_in_name_only(package, attempt, summary)
        for rule in kept.expectations:
            yield from _score(package, rule, summary)
            yield from _message(attempt, rule)
            yield from _margin(package, attempt, rule)


def _accepted_in_name_only(
    package: AuthorPackage, attempt: Attempt, summary: Total
) -> Iterator[Complaint]:
    """A legacy grader can accept a submission whatever its cases get."""
    secret = {case.name for case in package.problem.cases if case.is_secret}
    results = [result for result in attempt.covered(Expectation()) if result.name in secret]
    failed = [result for result in results if result.verdict is not Verdict.AC]
    if failed and (summary.score == 0 or failed == results):
        message = _("is filed as accepted, but earns nothing: {verdict} on data/{case}.in")
        yield _got(failed, message), "warning"


def _verdicts(package: AuthorPackage, attempt: Attempt) -> Iterator[Complaint]:
    rules = attempt.kept.expectations
    forbidden: set[str] = set()
    for rule in rules:
        wrong = [r for r in attempt.covered(rule) if rule_verdict(r.verdict) not in rule.permitted]
        if wrong := [result for result in wrong if result.name not in forbidden]:
            forbidden.update(result.name for result in wrong)
            message = _("{verdict} on data/{case}.in, where only {permitted} is permitted")
            words = _got(wrong, message, permitted=_either(rule.permitted))
            if wrong[0].verdict is Verdict.TLE and language_for(attempt.kept.program) is PYTHON:
                words += "\n" + _("If the package was timed with PyPy, add --language pypy.")
            yield words, "fault"
    for rule in rules:
        got = {rule_verdict(result.verdict) for result in attempt.covered(rule)}
        if not got or got & rule.required:
            continue
        if rule.cases:
            message = _("must get {due} on {cases}, but gets only {got}.")
        elif got == {Verdict.AC}:
            message = _(
                "must get {due} on some case, but gets only AC. Add a case that defeats it."
            )
        else:
            message = _("must get {due} on some case, but gets only {got}.")
        facts = {"due": _either(rule.required), "cases": rule.cases, "got": ", ".join(sorted(got))}
        yield message.format(**facts), unless_salted(package) if rule.cases else "fault"


def _score(package: AuthorPackage, rule: Expectation, summary: Total) -> Iterator[Complaint]:
    if not rule.score:
        return
    low, high = rule.score
    scores = {"": summary.score or 0.0}
    if rule.cases:
        # The rule is about the groups that the glob names, and not those inside them.
        named = [name for name in summary.group_scores if matches(rule.cases, name)]
        outer = [name for name in named if name.rpartition("/")[0] not in named]
        scores = {name: summary.group_scores[name] for name in outer}
    if not package.problem.scoring or not scores:
        message = _("has an expected score, but {what} is not scored.")
        yield message.format(what=rule.cases or package.problem.name), "fault"
        return
    due = f"{low:g}" if low == high else _("{low:g} to {high:g}").format(low=low, high=high)
    for group, score in scores.items():
        if not low - SCORE_TOLERANCE <= score <= high + SCORE_TOLERANCE:
            message = _("scores {score:g}, where {due} is expected.")
            if group:
                message = _("scores {score:g} on {group}, where {due} is expected.")
            yield message.format(score=score, group=group, due=due), unless_salted(package)


def _message(attempt: Attempt, rule: Expectation) -> Iterator[Complaint]:
    with in_language("en"):  # judgemessage.txt itself, not its translation
        written = [str(result.judge_message) for result in attempt.covered(rule)]
    if rule.message and not any(rule.message in text for text in written):
        message = _("must draw '{text}' in some judgemessage.txt, but does not.")
        yield message.format(text=rule.message), "fault"


def _margin(package: AuthorPackage, attempt: Attempt, rule: Expectation) -> Iterator[Complaint]:
    """Only ever a warning: times vary with the machine, and its load."""
    limits, results = package.problem.limits, attempt.covered(rule)
    if not results or not limits.time_s:
        return
    slowest = max(results, key=lambda result: result.cpu_s)
    took = _("takes {seconds:.2f} s on {case}: too near the time limit.")
    took = took.format(seconds=slowest.cpu_s, case=slowest.name)
    timeouts = [result.cpu_s for result in results if result.verdict is Verdict.TLE]
    if rule.bound == "lower" and not timeouts:
        most = limits.time_s / limits.ac_to_time_limit
        if slowest.cpu_s > most:
            yield f"{took} " + _("Keep it under {seconds:.2f} s.").format(seconds=most), "warning"
    elif rule.bound == "upper" and timeouts:
        least = limits.time_s * limits.time_limit_to_tle
        if all(limits.time_s < seconds < least for seconds in timeouts):
            yield f"{took} " + _("It should need {seconds:.2f} s.").format(seconds=least), "warning"


def _got(results: list[CaseResult], sentence: str, **more: str) -> str:
    """The sentence about the first of these results, then its message and the others' names."""
    first = results[0]
    words = first.message or first.judge_message
    text = sentence.format(verdict=verdict_words(first.verdict), case=first.name, **more)
    return text + (f":\n{words}" if words else ".") + and_others([r.name for r in results])


def _either(verdicts: frozenset[str]) -> str:
    return _(" or ").join(sorted(verdicts))
