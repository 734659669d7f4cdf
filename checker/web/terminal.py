"""A server's result for a terminal. Unlike a local one, it says little about secret cases."""

from collections.abc import Iterator
from textwrap import indent

from click import style

from checker.judge.result import Verdict
from checker.report.escape import visible
from checker.report.text import FAILED, PASSED, WORDS, cost, count
from checker.web.schemas import CaseView, SubmissionView


def submission_text(view: SubmissionView, page: str, language: str) -> str:
    assert view.verdict
    heading = " · ".join(filter(None, (view.problem, view.filename, view.language)))
    lines = [style(visible(heading), bold=True), "", *_cases(view.cases)]
    if view.message:
        lines.append(indent(visible(view.message), "  "))
    lines += [f"  {visible(text)}" for text in (*view.hints, view.time_advice) if text]
    passed = sum(case.verdict is Verdict.AC for case in view.cases)
    colour = "green" if view.verdict is Verdict.AC else "red"
    late = f" after {view.late_penalty}% off for lateness" if view.late_penalty else ""
    summary = (
        f"{style(WORDS[view.verdict].capitalize(), fg=colour, bold=True)}: {passed} of "
        f"{count(view.case_count, 'case')} passed, {round(view.points or 0, 2):g} points{late}."
    )
    return "\n".join([*lines, "", summary, f"{'Pictures' if view.pictures else 'Page'}: {page}"])


def _cases(cases: list[CaseView]) -> Iterator[str]:
    plain: dict[Verdict, list[str]] = {}
    for case in cases:
        name = visible(case.name)
        if case.objective is not None and case.best is not None:
            points = "" if case.score is None else f"   {case.score:.2f} points"
            star = "   ★ beats the best known!" if case.objective < case.best else ""
            costs = f"cost {cost(case.objective)} (best known {cost(case.best)})"
            yield f"  {PASSED} {name}   {costs}{points}{star}"
        elif case.message and case.verdict is not Verdict.AC:
            yield f"  {FAILED} {name}   {WORDS[case.verdict]}"
            yield indent(visible(case.message), "      ")
        else:
            plain.setdefault(case.verdict, []).append(name)
    for verdict, names in plain.items():
        if verdict is Verdict.AC:
            yield f"  {PASSED} {count(len(names), 'case')}"
        else:
            listed = ", ".join(names[:4] + ["…"] * (len(names) > 4))
            yield f"  {FAILED} {count(len(names), 'case')}, {WORDS[verdict]}: {listed}"
