"""Tries the rules for common mistakes on a submission's failures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.hints import (
    go_input,
    go_panics,
    limits,
    output_form,
    output_layout,
    output_values,
    streams,
)
from checker.hints.code import Code
from checker.hints.compile_errors import compile_error
from checker.hints.evidence import Failure, Rule
from checker.hints.python_crashes import python_crash
from checker.hints.same_failure import exception
from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Case, Problem
from sandbox.pool import Sandbox

MOST_KINDS = 4  # of failure that are looked into

# These explain a wrong answer fully, so the package's kept solutions need not run.
_CONCLUSIVE: Sequence[Rule] = (
    output_form.prompt,
    output_form.bad_format,
    streams.files_for_streams,
    streams.no_output,
    output_form.extra_text,
    output_values.rounded,
)
# The first rule that fits a failure names its cause.
_RULES: dict[Verdict, Sequence[Rule]] = {
    Verdict.WA: (
        python_crash,  # in a thread
        *_CONCLUSIVE,
        go_input.wrong_scan,
        streams.stray_line_to_the_judge,
        output_layout.misplaced,
        output_layout.misspelt,
        output_layout.miscounted,
        output_values.constant_error,
        streams.same_output_everywhere,
        output_values.not_a_number,
    ),
    Verdict.RTE: (
        python_crash,
        streams.files_for_streams,
        go_input.wrong_scan,
        go_panics.go_panic,
        streams.failing_status,
    ),
    Verdict.TLE: (limits.budget_too_long, limits.slow_log, go_input.unbuffered_scan),
    Verdict.OLE: (limits.flood,),
}
# A program can crash or print as it likes, and so spell a case's data out in the hints that it
# gets. Only these rules, which read nothing that it wrote, are tried on a case that is not shown.
_BLIND: Sequence[Rule] = (
    streams.files_for_streams,
    limits.budget_too_long,
    limits.flood,
    go_input.unbuffered_scan,
)


@dataclass(frozen=True)
class Explanation:
    verdict: Verdict  # that it explains
    text: str
    conclusive: bool = False


def common_mistakes(
    problem: Problem, result: Result, code: Code, box: Sandbox, use_secret_cases: bool
) -> Iterator[Explanation]:
    if result.verdict is Verdict.CE:
        if cause := compile_error(result.message):
            yield Explanation(Verdict.CE, cause.message(code))
        elif "UTF-8" in result.message and "\n" not in result.message:  # a note on the encoding
            yield Explanation(Verdict.CE, result.message)
    for case, own, shown in _one_of_each_kind(problem, result, use_secret_cases):
        if is_idle(own, result):  # the message is one of Sokol's own two, and names the cause
            yield Explanation(own.verdict, own.message)
            continue
        failure = Failure(problem, case, own, result, code, box)
        for rule in _RULES.get(own.verdict, ()):
            if (shown or rule in _BLIND) and (cause := rule(failure)):
                yield Explanation(own.verdict, cause.message(code), rule in _CONCLUSIVE)
                break


def is_idle(own: CaseResult, result: Result) -> bool:
    """Whether it ran out of time by waiting, not by computing."""
    return own.verdict is Verdict.TLE and own.cpu_s < (result.time_limit_s or 0)


def _one_of_each_kind(
    problem: Problem, result: Result, use_secret_cases: bool
) -> list[tuple[Case, CaseResult, bool]]:
    """For each verdict and exception, the best case to learn from, and whether it is shown."""
    cases = {case.name: case for case in problem.cases}
    failed = [
        (case, own, use_secret_cases or case.visible or case.full_feedback)
        for own in result.cases
        if (case := cases.get(own.name)) and own.verdict not in (Verdict.AC, Verdict.JE)
    ]
    failed.sort(key=lambda each: (not each[2], not each[0].visible, each[1].transcript is None))
    kinds: dict[tuple[Verdict, str | None], tuple[Case, CaseResult, bool]] = {}
    for case, own, shown in failed:
        kinds.setdefault((own.verdict, exception(own) if shown else None), (case, own, shown))
    return list(kinds.values())[:MOST_KINDS]
