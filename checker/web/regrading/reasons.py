"""Why a preview moves a grade, in words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from checker.judge.result import CaseResult, Result
from checker.report.words import verdict_words
from checker.web.grades.changes import Move
from checker.web.grades.rules import Basis, Grade, differ
from checker.web.models import FinalResult, Judgement, Package, Rejudge
from checker.web.problems.package_store import problem_of
from sokol_i18n import _

MOST_NAMED = 3

Results = Mapping[tuple[int, bool], Result]  # by submission, and whether it is the final run


def reasons_for(rejudge: Rejudge, moves: Sequence[Move]) -> dict[Move, list[str]]:
    live = rejudge.problem.live
    assert live
    grades = [grade for move in moves for grade in (move.old, move.new) if grade]
    old = _results(grades, live, rejudge.problem.generation)
    new = _results(grades, rejudge.package_as_applied(), rejudge.pk)
    changed = _changed_cases(live, rejudge.package)
    return {move: list(_reasons(move, old, new, changed)) for move in moves}


def _results(grades: Sequence[Grade], package: Package, generation: int) -> Results:
    submissions = {grade.submission for grade in grades}
    term = Judgement.objects.filter(submission__in=submissions, generation=generation)
    final = FinalResult.objects.filter(
        submission__in=submissions, final_set=package.final_set_id or 0, finished=True
    )
    results = {(each.submission_id, False): each.result for each in term}
    return results | {(each.submission_id, True): each.result for each in final}


def _changed_cases(live: Package, package: Package) -> set[str]:
    if live == package:
        return set()
    before = {case.name: case for case in problem_of(live).cases}
    return {
        case.name
        for case in problem_of(package).cases
        if case.name in before and case.read_input() != before[case.name].read_input()
    }


def _reasons(move: Move, old: Results, new: Results, changed: set[str]) -> Iterator[str]:
    grades = [grade for grade in (move.old, move.new) if grade]
    finals = {grade.basis is Basis.FINAL for grade in grades}
    if len(finals) > 1:
        lost = grades[0].basis is Basis.FINAL
        yield (
            _("No final run gives the grade now.")
            if lost
            else _("A final run gives the grade now.")
        )
        return
    final, submissions = finals.pop(), list(dict.fromkeys(grade.submission for grade in grades))
    if len(submissions) > 1:
        words = _("Submission {new} counts in place of {old}.")
        yield words.format(old=submissions[0], new=submissions[1])
    found = [
        _("Submission {id}: {difference}").format(id=submission, difference=difference)
        for submission in submissions
        if (key := (submission or 0, final)) in old and key in new
        for difference in _differences(old[key], new[key], set() if final else changed)
    ]
    yield from found or [_("The results are the same, but they turn into other points.")]


def _differences(old: Result, new: Result, changed: set[str]) -> Iterator[str]:
    if not (old.cases and new.cases):  # it did not compile, or the judge failed
        if old.verdict != new.verdict:
            yield f"{verdict_words(old.verdict)} → {verdict_words(new.verdict)}."
        return
    before, after = ({case.name: case for case in result.cases} for result in (old, new))
    cases_by_cause = defaultdict(list)
    for name in sorted({*before, *after}):
        if cause := _cause(before.get(name), after.get(name), name in changed):
            cases_by_cause[cause].append(name)
    for cause, names in cases_by_cause.items():
        yield f"{cause} ({', '.join(names[:MOST_NAMED])}{', …' * (len(names) > MOST_NAMED)})."


def _cause(old: CaseResult | None, new: CaseResult | None, new_input: bool) -> str:
    if not (old and new):
        return _("a case was added") if new else _("a case was removed or not reached")
    if old.verdict != new.verdict:
        verdicts = f"{verdict_words(old.verdict)} → {verdict_words(new.verdict)}"
        return _("{change} on a changed case").format(change=verdicts) if new_input else verdicts
    if not differ(old.score, new.score):
        return ""
    if new_input:
        return _("the case changed")
    if differ(old.best, new.best):
        return _("the best known cost changed")
    if old.output_sha256 != new.output_sha256:
        return _("the program printed another answer this time")
    return _("the same answer is scored differently")
