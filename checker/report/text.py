"""A result for a terminal. click drops the colours when the text goes to a pipe."""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from click import style

from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Problem
from checker.report.escape import visible

WORDS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.RTE: "run-time error",
    Verdict.CE: "compile error",
    Verdict.JE: "judge error",
}
# They begin a sentence that the package ends, so they follow its language.
LEADS = {
    "en": {"mistake": "Your answers match a known mistake", "time": "To fit the time limit"},
    "ru": {
        "mistake": "Ваши ответы указывают на известную ошибку",
        "time": "Как ускорить программу",
    },
}
MOST_KINDS_SHOWN = 4  # of failure, for each verdict
MOST_NAMES_LISTED = 4
# Numbers and quotations, but for the number of a traceback's line.
_PARTICULARS = re.compile(r"""\(off by.*|(?<!", line )(?<!\.go:)-?\b\d[\d.,e+-]*%?|'[^'\n]*'""")
PASSED, FAILED = style("✓", fg="green"), style("✗", fg="red")


def result_text(problem: Problem, result: Result, advice: str = "", language: str = "en") -> str:
    parts = (result.problem, result.submission, result.language, result.sandbox)
    lines = [style(visible(" · ".join(parts)), bold=True), ""]
    if result.verdict is Verdict.CE or (result.message and not _failed(result.cases)):
        lines += [indent(visible(result.message), "  ")]
    lines += _passed(result.cases, problem.scoring)
    lines += _failures(problem, _failed(result.cases))
    if result.skipped and result.verdict is not Verdict.CE:
        lines += [
            f"  - {count(result.skipped, 'case')} not run after three time-outs (--all runs them)"
        ]
    lines += hint_lines(result.hints, result.time_advice, language)
    return "\n".join([*lines, "", f"{_summary(problem, result)} {visible(advice)}".rstrip()])


def hint_lines(hints: Sequence[str], time_advice: str, language: str) -> Iterator[str]:
    for lead, text in led_hints(hints, time_advice, language):
        yield ""
        yield style(f"  {lead}: {visible(text)}", fg="yellow")


def led_hints(hints: Sequence[str], time_advice: str, language: str) -> Iterator[tuple[str, str]]:
    """Each of the package's texts, after the words that lead into it."""
    leads = LEADS.get(language, LEADS["en"])
    yield from ((leads["mistake"], hint) for hint in hints)
    if time_advice:
        yield leads["time"], time_advice


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def cost(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) else f"{value:,.3f}"


def usage(case: CaseResult) -> str:
    return f"{case.cpu_s:.2f} s   {case.memory_mib:.0f} MiB"


def case_lines(case: CaseResult, brief: bool = False) -> Iterator[str]:
    """`brief` leaves out a crash's report, for when the error stream is already on show."""
    mark = PASSED if case.verdict is Verdict.AC else FAILED
    yield f"  {mark} {visible(case.name)}   {WORDS[case.verdict]}   {usage(case)}"
    if case.objective is not None and case.baseline is not None and case.best is not None:
        known = f"baseline {cost(case.baseline)}, best known {cost(case.best)}"
        yield f"      cost {cost(case.objective)} ({known})"
    elif message := case.message or case.judge_message:
        message = message.partition("\n")[0] if brief and case.verdict is Verdict.RTE else message
        yield indent(visible(message), "      ")


def _failed(cases: Sequence[CaseResult]) -> list[CaseResult]:
    return [case for case in cases if case.verdict is not Verdict.AC]


def _passed(cases: Sequence[CaseResult], scoring: bool) -> Iterator[str]:
    passed = [case for case in cases if case.verdict is Verdict.AC]
    rows = [case for case in passed if scoring and (case.objective, case.score) != (None, None)]
    listed = {case.name for case in rows}
    for folder, noun in (("sample/", "sample"), ("secret/", "secret case")):
        if plain := [c for c in passed if c.name.startswith(folder) and c.name not in listed]:
            most = (
                f"{max(c.cpu_s for c in plain):.2f} s, {max(c.memory_mib for c in plain):.0f} MiB"
            )
            yield f"  {PASSED} {count(len(plain), noun)}   " + style(f"at most {most}", dim=True)
    if rows:
        yield from _score_table(rows)


def _score_table(cases: Sequence[CaseResult]) -> Iterator[str]:
    table = [["", "cost", "baseline", "best known", "points", "time"]]
    for case in cases:
        costs = (case.objective, case.baseline, case.best)
        points = "" if case.score is None else f"{case.score:.2f}"
        shown = ("" if value is None else cost(value) for value in costs)
        table.append([visible(case.name), *shown, points, f"{case.cpu_s:.2f} s"])
    columns = [column for column in zip(*table, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    for own, (name, *cells) in zip([None, *cases], zip(*columns, strict=True), strict=True):
        row = "   ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        if own is None:
            yield style(f"    {row}", dim=True)
        elif own.objective is not None and own.best is not None and own.objective < own.best:
            yield f"  {PASSED} {row}   " + style("★ beats the best known!", fg="yellow", bold=True)
        else:
            yield f"  {PASSED} {row}"


def _failures(problem: Problem, failed: Sequence[CaseResult]) -> Iterator[str]:
    """One of each kind in full. Failures are of a kind if only their numbers and quotes differ."""
    by_verdict: dict[Verdict, dict[str, list[CaseResult]]] = {}
    for case in failed:
        kind = _PARTICULARS.sub("", case.message)
        by_verdict.setdefault(case.verdict, {}).setdefault(kind, []).append(case)
    hints = {case.name: case.hint for case in problem.cases}
    for kinds in by_verdict.values():
        groups = list(kinds.values())
        for first, *rest in groups[:MOST_KINDS_SHOWN]:
            yield from case_lines(first)
            if hint := hints.get(first.name):
                yield indent(visible(f"Hint: {hint}"), "      ")
            if rest:
                yield f"  {FAILED} {len(rest)} more like it: {_names(rest)}"
        if others := [case for group in groups[MOST_KINDS_SHOWN:] for case in group]:
            yield f"  {FAILED} {len(others)} more, {WORDS[others[0].verdict]}: {_names(others)}"


def _names(cases: Sequence[CaseResult]) -> str:
    names = [case.name.removeprefix("secret/") for case in cases[:MOST_NAMES_LISTED]]
    return style(visible(", ".join(names + ["…"] * (len(cases) > len(names)))), dim=True)


def _summary(problem: Problem, result: Result) -> str:
    accepted = result.verdict is Verdict.AC
    verdict = style(
        WORDS[result.verdict].capitalize(), fg="green" if accepted else "red", bold=True
    )
    if result.verdict is Verdict.CE:
        return f"{verdict}: no case ran."
    if result.verdict is Verdict.JE:
        return f"{verdict}: the fault is in the problem's package, not in your program."
    total = len(result.cases) + result.skipped
    passed = len(result.cases) - len(_failed(result.cases))
    only_samples = (
        all(case.name.startswith("sample/") for case in result.cases) and not result.skipped
    )
    text = f"{verdict}: {passed} of {count(total, 'sample' if only_samples else 'case')} passed"
    if result.score is not None:
        most = f" of {result.max_score:g}" if result.max_score is not None else ""
        text += f", score {result.score:.2f}{most}"
    if problem.handout:
        return f"{text}. This handout has only the samples; the secret cases were not run."
    return f"{text}."
