"""Holds one kept submission to what the package expects of it."""

from collections.abc import Iterator

from checker.author.attempt import Attempt, coarse
from checker.author.checks.wording import and_others
from checker.author.package import Package
from checker.judge.result import CaseResult, Verdict
from checker.judge.score import Total
from checker.package.kept import Expectation, matches
from checker.report.text import WORDS
from checker.report.verification import Finding, Severity
from checker.submission.source import UnknownLanguage

Complaint = tuple[str, Severity]
SCORE_TOLERANCE = 1e-6


def submission(package: Package, attempt: Attempt, summary: Total) -> Iterator[Finding]:
    for message, severity in dict.fromkeys(_complaints(package, attempt, summary)):
        yield Finding(f"submissions/{attempt.kept.name}", message, severity)


def _complaints(package: Package, attempt: Attempt, summary: Total) -> Iterator[Complaint]:
    kept = attempt.kept
    if isinstance(attempt.refused, UnknownLanguage):
        yield "in a language that Sokol lacks, or the problem does not allow.", "skipped"
    elif attempt.refused:
        yield str(attempt.refused), "fault"
    elif kept.verdict == "CE":
        if not attempt.compiler_said:
            yield "compiles, but is filed as one that does not.", "fault"
    elif attempt.compiler_said:
        if kept.verdict != "CE":
            yield f"does not compile:\n{attempt.compiler_said}", "fault"
    elif summary.verdict is Verdict.JE:
        errors = [r for r in attempt.covered(Expectation()) if r.verdict is Verdict.JE]
        yield (_got(errors, "") if errors else summary.message), "fault"
    elif attempt.results:
        if kept.verdict != coarse(summary.verdict):
            yield from _verdicts(package, attempt)
            if kept.verdict and not kept.expectations:
                yield f"gets {summary.verdict}, where {kept.verdict} is expected.", "fault"
        for rule in kept.expectations:
            yield from _score(package, rule, summary)
            yield from _message(attempt, rule)
            yield from _margin(package, attempt, rule)


def _verdicts(package: Package, attempt: Attempt) -> Iterator[Complaint]:
    rules = attempt.kept.expectations
    forbidden: set[str] = set()
    for rule in rules:
        wrong = [r for r in attempt.covered(rule) if coarse(r.verdict) not in rule.permitted]
        if wrong := [result for result in wrong if result.name not in forbidden]:
            forbidden.update(result.name for result in wrong)
            yield _got(wrong, f", where only {_either(rule.permitted)} is permitted"), "fault"
    for rule in rules:
        results = attempt.covered(rule)
        if results and not any(coarse(result.verdict) in rule.required for result in results):
            got = _either(frozenset(coarse(result.verdict) for result in results), "and")
            advice = "" if rule.cases or got != "AC" else " Add a case that defeats it."
            where = rule.cases or "some case"
            message = f"must get {_either(rule.required)} on {where}, but gets only {got}.{advice}"
            yield message, _of_public_cases(package) if rule.cases else "fault"


def _score(package: Package, rule: Expectation, summary: Total) -> Iterator[Complaint]:
    if not rule.score:
        return
    low, high = rule.score
    scores = {"": summary.score or 0.0}
    if rule.cases:
        # The rule is about the groups that the glob names, and not those inside them.
        named = [name for name in summary.group_scores if matches(rule.cases, name)]
        outer = [name for name in named if name.rpartition("/")[0] not in named]
        scores = {f" on {name}": summary.group_scores[name] for name in outer}
    if not package.problem.scoring or not scores:
        yield f"has an expected score, but {rule.cases or 'the problem'} is not scored.", "fault"
        return
    for where, score in scores.items():
        if not low - SCORE_TOLERANCE <= score <= high + SCORE_TOLERANCE:
            due = f"{low:g}" if low == high else f"{low:g} to {high:g}"
            yield f"scores {score:g}{where}, where {due} is expected.", _of_public_cases(package)


def _message(attempt: Attempt, rule: Expectation) -> Iterator[Complaint]:
    if rule.message and not any(rule.message in r.judge_message for r in attempt.covered(rule)):
        yield f"must draw '{rule.message}' in some judgemessage.txt, but does not.", "fault"


def _margin(package: Package, attempt: Attempt, rule: Expectation) -> Iterator[Complaint]:
    """Only ever a warning: times vary with the machine, and its load."""
    limits, results = package.problem.limits, attempt.covered(rule)
    if not results or not limits.time_s:
        return
    slowest = max(results, key=lambda result: result.cpu_s)
    took = f"takes {slowest.cpu_s:.2f} s on {slowest.name}"
    timeouts = [result.cpu_s for result in results if result.verdict is Verdict.TLE]
    if rule.bound == "lower" and not timeouts:
        most = limits.time_s / limits.ac_to_time_limit
        if slowest.cpu_s > most:
            yield f"{took}: too near the time limit. Keep it under {most:.2f} s.", "warning"
    elif rule.bound == "upper" and timeouts:
        least = limits.time_s * limits.time_limit_to_tle
        if all(limits.time_s < seconds < least for seconds in timeouts):
            yield f"{took}: too near the time limit. It should need {least:.2f} s.", "warning"


def _of_public_cases(package: Package) -> Severity:
    """Scores and the case that defeats a solution were written down for the unsalted cases."""
    return "warning" if package.salt else "fault"


def _got(results: list[CaseResult], why: str) -> str:
    first = results[0]
    words = first.message or first.judge_message
    text = f"{WORDS[first.verdict]} on data/{first.name}.in{why}"
    return text + (f":\n{words}" if words else ".") + and_others([r.name for r in results])


def _either(verdicts: frozenset[str], word: str = "or") -> str:
    return f" {word} ".join(sorted(verdicts))
