"""A result as one web page that needs no other file, and on which no script runs."""

from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from checker.judge.failures import excerpt
from checker.judge.pictures import Picture
from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Case, Problem
from checker.package.overview import translated
from checker.report.escape import visible
from checker.report.text import WORDS, cost, count, led_hints

FAILURES_SHOWN = 3  # in full, for each verdict
SHORT_LINES, SHORT_BYTES = 25, 2000  # a case that can be read on the page


@dataclass(frozen=True)
class _Failure:
    result: CaseResult
    hint: str
    texts: Mapping[str, str]  # by label


def result_page(
    problem: Problem,
    result: Result,
    pictures: Sequence[Picture] = (),
    *,
    language: str = "en",
    withheld: Collection[str] = (),
    student: str = "",
    points: float | None = None,
    note: str = "",
) -> str:
    """Of the cases named in `withheld` it shows only verdict, points, cost and author's hint."""
    cases = {case.name: case for case in problem.cases}
    failed = [case for case in result.cases if case.verdict is not Verdict.AC]
    by_verdict: dict[Verdict, list[CaseResult]] = {}
    for case in failed:
        if case.name not in withheld or cases[case.name].hint:
            by_verdict.setdefault(case.verdict, []).append(case)
    return render(
        "result.html",
        problem=problem,
        title=translated(problem.titles, language) or problem.name,
        result=result,
        by_name={case.name: case for case in result.cases},
        failed=failed,
        hints=led_hints(result.hints, result.time_advice, language),
        failures=[
            _failure(problem, cases[own.name], own, own.name in withheld)
            for group in by_verdict.values()
            for own in group[:FAILURES_SHOWN]
        ],
        pictures=[picture for picture in pictures if picture.case not in withheld],
        withheld=withheld,
        student=student,
        points=result.score if points is None else points,
        most=result.max_score if problem.scoring else 100,
        note=note,
    )


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def _failure(problem: Problem, case: Case, result: CaseResult, withheld: bool) -> _Failure:
    if withheld:
        return _Failure(CaseResult(result.name, result.verdict), case.hint, {})
    return _Failure(result, case.hint, _texts(problem, case, result))


def _texts(problem: Problem, case: Case, result: CaseResult) -> dict[str, str]:
    if problem.interactive or len(given := case.read_input()) > SHORT_BYTES:
        return {}
    if given.count(b"\n") > SHORT_LINES:
        return {}
    texts = {"Input": given}
    if not problem.output_validator:  # otherwise the answer is one of many, or no output at all
        texts["Expected"] = case.read_answer()
    if result.transcript and result.verdict is Verdict.WA:
        texts["Your output"] = result.transcript.output
    return {label: excerpt(text) for label, text in texts.items()}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("checker.report"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda v: visible(v) if isinstance(v, str) and not isinstance(v, Markup) else v,
    )
    environment.globals.update(words=WORDS, cost=cost, count=count)
    environment.filters["data_url"] = _data_url
    return environment


def _data_url(picture: Picture) -> Markup:
    """In an <img>, an SVG can neither run a script nor fetch anything."""
    return Markup(f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}")
