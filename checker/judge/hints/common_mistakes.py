"""Tries the rules for common mistakes on a submission's failures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.judge.hints import (
    go_input,
    go_panics,
    limits,
    output_form,
    output_layout,
    output_values,
    streams,
)
from checker.judge.hints.code import Code
from checker.judge.hints.compile_errors import compile_error
from checker.judge.hints.evidence import Failure, Rule
from checker.judge.hints.python_crashes import python_crash
from checker.judge.hints.same_failure import exception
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
            yield Explanation(Verdict.CE, cause.message(code, with_details=True))
        elif "UTF-8" in result.message and "\n" not in result.message:  # a note on the encoding
            yield Explanation(Verdict.CE, result.message)
    for case, own in _one_of_each_kind(problem, result):
        if is_idle(own, result):  # the message is Sokol's own, and names the cause
            yield Explanation(own.verdict, own.message)
            continue
        failure = Failure(problem, case, own, result, code, box)
        for rule in _RULES.get(own.verdict, ()):
            if cause := rule(failure):
                text = cause.message(code, with_details=case.visible or use_secret_cases)
                yield Explanation(own.verdict, text, rule in _CONCLUSIVE)
                break


def is_idle(own: CaseResult, result: Result) -> bool:
    """Whether it ran out of time by waiting, not by computing."""
    return own.verdict is Verdict.TLE and own.cpu_s < (result.time_limit_s or 0)


def _one_of_each_kind(problem: Problem, result: Result) -> list[tuple[Case, CaseResult]]:
    """For each verdict and exception, the case that is the best to learn from."""
    cases = {case.name: case for case in problem.cases}
    failed = [
        (cases[own.name], own)
        for own in result.cases
        if own.name in cases and own.verdict not in (Verdict.AC, Verdict.JE)
    ]
    failed.sort(key=lambda each: (not each[0].visible, each[1].transcript is None))
    kinds: dict[tuple[Verdict, str | None], tuple[Case, CaseResult]] = {}
    for case, own in failed:
        kinds.setdefault((own.verdict, exception(own)), (case, own))
    return list(kinds.values())[:MOST_KINDS]
