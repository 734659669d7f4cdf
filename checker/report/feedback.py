"""Builds the feedback document. It is the one place that decides who may see what.

Of a secret case a student gets the verdict, the points, the costs and the author's hint. Messages
quote the case's data, and a program can spell data out in its time and memory, so all of those
are withheld.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from checker.findings import Finding
from checker.judge.failures import excerpt
from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Case, Problem, input_size
from checker.package.read import translated
from checker.report.document import Advice, CaseView, Feedback, FindingView, FrameView, PictureView
from checker.report.standing import standing
from checker.report.words import unprotected_note
from sokol_i18n import _, language, ngettext

QUOTED_FAILURES = 3  # of each verdict, with their input and output
SHORT_LINES, SHORT_BYTES = 25, 2000  # an input that can be read on a page


class Audience(Enum):
    AUTHOR = auto()  # of the program, who runs it on their own copy of the package
    STUDENT = auto()  # who is being graded
    STAFF = auto()


def shown_cases(problem: Problem, result: Result, audience: Audience) -> list[CaseResult]:
    """The cases whose data, messages, pictures and traces this audience may see."""
    if audience is not Audience.STUDENT:
        return list(result.cases)
    always = {case.name for case in problem.cases if case.visible}
    once_failed = {case.name for case in problem.cases if case.full_feedback}
    return [
        case
        for case in result.cases
        if case.verdict is not Verdict.JE  # a failing validator may quote an answer
        and (case.name in always or (case.name in once_failed and case.verdict is not Verdict.AC))
    ]


def replayed_cases(problem: Problem, result: Result, audience: Audience) -> list[CaseResult]:
    """The cases whose frames this audience may see: for a student, samples and open cases."""
    visible = {case.name for case in problem.cases if case.visible}
    shown = shown_cases(problem, result, audience)
    return [case for case in shown if audience is not Audience.STUDENT or case.name in visible]


def feedback(
    problem: Problem,
    result: Result,
    audience: Audience,
    *,
    points: float | None = None,
    late_penalty: int = 0,
    pictures: Sequence[PictureView] = (),
) -> Feedback:
    """In the current language. `points` is the grade, where the result has become one."""
    shown = {case.name for case in shown_cases(problem, result, audience)}
    cases = list(_cases(problem, result, audience, shown))
    advice = list(_advice(result, {str(result.message), *(case.message for case in cases)}))
    findings = [_finding_view(each) for each in (*result.findings, *_case_hint(cases))]
    graded = audience is Audience.STUDENT
    return Feedback(
        problem=result.problem,
        title=translated(problem.titles, language()) or problem.name,
        submission=result.submission,
        language=result.language,
        sandbox=result.sandbox,
        verdict=result.verdict,
        no_points=result.verdict is Verdict.AC and result.score == 0 and not problem.minimise,
        score=result.score,
        max_score=result.max_score,
        group_scores=dict(result.group_scores),
        points=points,
        late_penalty=late_penalty,
        standing=standing(problem, result),
        time_limit_s=result.time_limit_s,
        memory_limit_mib=problem.limits.memory_mib,
        time_used=_time_used(result),
        # A compiler sees no cases, so its words are never secret.
        message=str(result.message) if not graded or result.verdict is Verdict.CE else "",
        findings=findings,
        hints=[each.text for each in findings],
        time_advice=str(result.time_advice),
        advice=advice,
        notes=list(_notes(problem, result, audience)),
        case_count=len(result.cases) + result.skipped,
        skipped=result.skipped,
        cases=cases,
        pictures=[picture for picture in pictures if picture.case in shown],
    )


def case_view(
    own: CaseResult, audience: Audience = Audience.AUTHOR, shown: bool = True
) -> CaseView:
    """What the result of one case says by itself, without the package."""
    view = CaseView(name=own.name, verdict=own.verdict, score=own.score, withheld=not shown)
    view.goal, view.open = own.goal, own.is_open
    if own.objective is not None and own.verdict is Verdict.AC:
        view.objective, view.baseline, view.best = own.objective, own.baseline, own.best
        view.beats_best, view.no_gain = own.beats_best, own.no_gain
    if shown:
        view.cpu_s, view.wall_s = round(own.cpu_s, 4), round(own.wall_s, 4)
        view.memory_mib, view.message = round(own.memory_mib, 1), str(_message(own, audience))
    if audience is Audience.STAFF:
        view.judge_message = str(own.judge_message)
    return view


def _message(own: CaseResult, audience: Audience) -> str:
    # Many validators write only to the judge. Beside a cost, that would only repeat it.
    if audience is Audience.AUTHOR and own.objective is None:
        return own.message or own.judge_message
    return own.message


def _cases(
    problem: Problem, result: Result, audience: Audience, shown: set[str]
) -> Iterator[CaseView]:
    known = {case.name: case for case in problem.cases}
    quoted: Counter[Verdict] = Counter()
    kinds: dict[tuple[Verdict, str], int] = {}
    frames = {own.name: own.frames for own in replayed_cases(problem, result, audience)}
    for own in result.cases:
        view = case_view(own, audience, own.name in shown)
        view.frames = [
            FrameView(step=frame.step, cost=frame.cost, claimed=frame.claimed)
            for frame in frames.get(own.name, ())
        ]
        if case := known.get(own.name):
            view.sample, view.open, view.max_score = case.is_sample, case.is_open, case.max_score
            if own.verdict is Verdict.AC:
                view.no_gain |= own.score == 0 and not problem.minimise and case.graded
            elif own.verdict is not Verdict.JE:
                view.hint = case.hint
                if own.name in shown and quoted[own.verdict] < QUOTED_FAILURES:
                    quoted[own.verdict] += _quote(view, problem, case, own)
        if own.verdict is not Verdict.AC and not view.withheld:
            view.kind = kinds.setdefault((own.verdict, own.kind), len(kinds))
        yield view


def _quote(view: CaseView, problem: Problem, case: Case, own: CaseResult) -> bool:
    """Adds the case's texts if they are short, and says whether they were."""
    if problem.interactive or input_size(case) > SHORT_BYTES:
        return False
    if (given := case.read_input()).count(b"\n") > SHORT_LINES:
        return False
    view.input = excerpt(given)
    if not problem.output_validator:  # otherwise the answer is one of many, or no output at all
        view.expected = excerpt(case.read_answer())
    if own.transcript and own.verdict is Verdict.WA:
        view.output = excerpt(own.transcript.output)
    return True


def _case_hint(cases: Sequence[CaseView]) -> Iterator[Finding]:
    """What the problem's author says to those who fail the first case that was failed."""
    failed = next((case for case in cases if case.verdict is not Verdict.AC), None)
    if failed and failed.hint:
        yield Finding("case_hint", {"text": failed.hint}, case=failed.name)


def _finding_view(finding: Finding) -> FindingView:
    line, cell = (finding.place.line, finding.place.cell) if finding.place else (None, None)
    return FindingView(
        code=finding.code, text=finding.text, case=finding.case, line=line, cell=cell
    )


def _advice(result: Result, messages: set[str]) -> Iterator[Advice]:
    """Without what only repeats one of the `messages` that are on show already."""
    for finding in result.findings:
        if finding.code == "known_mistake":
            yield Advice(lead=_("Your answers match a known mistake"), text=finding.text)
        elif finding.text not in messages:
            yield Advice(text=finding.text)
    if result.time_advice:
        lead = _("Either a loop never ends, or the program is too slow. If it is slow")
        yield Advice(lead=lead, text=str(result.time_advice))


def _notes(problem: Problem, result: Result, audience: Audience) -> Iterator[str]:
    if result.verdict is Verdict.JE and audience is Audience.STUDENT:
        yield _(
            "The judge failed, which is no fault of your program. Ask your instructor to rejudge."
        )
    elif result.verdict is Verdict.JE:
        yield _("The fault is in the problem's package, not in your program.")
    elif result.skipped and result.verdict is not Verdict.CE:
        yield ngettext(
            "{n} case was not run after three time-outs.",
            "{n} cases were not run after three time-outs.",
            result.skipped,
        ).format(n=result.skipped)
    replayed = replayed_cases(problem, result, audience)
    yield from [str(own.frames_note) for own in replayed if own.frames_note][:1]
    if problem.handout:
        yield _("This handout has no secret cases, so they were not run.")
    if result.sandbox == "none":
        yield unprotected_note()


def _time_used(result: Result) -> int | None:
    """In quarters of the limit, which is too coarse to spell anything out."""
    if not (result.cases and result.time_limit_s):
        return None
    quarters = math.ceil(4 * max(case.cpu_s for case in result.cases) / result.time_limit_s)
    return 25 * max(1, quarters) if quarters <= 4 else None
