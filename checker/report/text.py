"""The feedback document for a terminal. click drops the colours when the text goes to a pipe."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from click import style

from checker.judge.result import Verdict
from checker.report.document import Advice, CaseView, Feedback
from checker.report.escape import visible
from checker.report.failures import failure_kinds
from checker.report.table import table_lines
from checker.report.words import (
    case_words,
    change_text,
    cost_text,
    headline,
    history_words,
    memory_text,
    passed_words,
    score_text,
    score_words,
    seconds_text,
    unprotected_note,
    verdict_words,
)
from sokol_i18n import _, ngettext

MOST_NAMES_LISTED = 4
PASSED, FAILED, NO_GAIN = style("✓", fg="green"), style("✗", fg="red"), style("○", fg="yellow")


def feedback_text(feedback: Feedback, next_step: str = "") -> str:
    """`next_step` is a last line, such as a command to try or the address of a page."""
    parts = (feedback.problem, feedback.submission, feedback.language, feedback.sandbox)
    lines = [style(visible(" · ".join(filter(None, parts))), bold=True), ""]
    if feedback.message and all(case.message != feedback.message for case in feedback.cases):
        lines += [indent(visible(feedback.message), "  ")]
    lines += _passed(feedback.cases)
    lines += _failures(feedback.cases)
    lines += advice_lines(feedback.advice)
    closing = filter(None, (history_words(feedback), feedback.standing, *feedback.notes, next_step))
    return "\n".join([*lines, "", _summary(feedback), *map(visible, closing)])


def run_text(feedback: Feedback, unchecked: bool) -> str:
    """How a single run ended. `unchecked` says that its input had no answer to compare with."""
    lines = [] if feedback.cases else [f"{headline(feedback)}:", visible(feedback.message)]
    for case in feedback.cases:
        if unchecked and case.verdict is Verdict.AC and case.objective is None:
            words = _("finished   {usage}   (the output was not checked)")
            lines += [f"  {words.format(usage=usage(case))}"]
            lines += [indent(visible(case.message), "      ")] if case.message else []
        else:
            lines += case_lines(case, brief=True)
    return "\n".join([*lines, *[unprotected_note()] * (feedback.sandbox == "none")])


def advice_lines(advice: Sequence[Advice]) -> Iterator[str]:
    for each in advice:
        text = ": ".join(filter(None, (each.lead, each.text)))
        yield ""
        yield style(indent(visible(text), "  "), fg="yellow")


def case_lines(case: CaseView, brief: bool = False) -> Iterator[str]:
    """`brief` leaves out a crash's report, for when the error stream is already on show."""
    yield f"  {_mark(case)} {visible(case.label)}   {case_words(case)}   {usage(case)}".rstrip()
    if case.objective is not None:
        yield f"      {cost_words(case)}"
    if message := case.message:
        message = message.partition("\n")[0] if brief and case.verdict is Verdict.RTE else message
        yield indent(visible(message), "      ")
    if case.judge_message and case.judge_message != case.message:
        words = _("For the judge: {message}").format(message=case.judge_message)
        yield indent(visible(words), "      ")
    if case.hint:
        yield indent(visible(_("Hint: {hint}").format(hint=case.hint)), "      ")


def usage(case: CaseView) -> str:
    if case.cpu_s is None or case.memory_mib is None:
        return ""
    return f"{seconds_text(case.cpu_s)}   {memory_text(case.memory_mib)}"


def cost_words(case: CaseView) -> str:
    cost, baseline, best = _costs(case)
    if baseline and best:
        words = _("{cost} (baseline {baseline}, best known {best})")
    else:
        words = _("{cost} (baseline {baseline})") if baseline else "{cost}"
    return words.format(cost=f"{case.goal.noun} {cost}", baseline=baseline, best=best)


def _costs(case: CaseView) -> list[str]:
    return ["" if c is None else cost_text(c) for c in (case.objective, case.baseline, case.best)]


def _mark(case: CaseView) -> str:
    return NO_GAIN if case.no_gain else PASSED if case.verdict is Verdict.AC else FAILED


def _passed(cases: Sequence[CaseView]) -> Iterator[str]:
    """A line for each case that has a cost or points, and a count of the others."""
    passed = [case for case in cases if case.verdict is Verdict.AC]
    plain = [case for case in passed if case.objective is None and case.score is None]
    if samples := [case for case in plain if case.sample]:
        yield _counted(ngettext("{n} sample", "{n} samples", len(samples)), samples)
    if opened := [case for case in plain if case.open]:
        yield _counted(ngettext("{n} open case", "{n} open cases", len(opened)), opened)
    if secret := [case for case in plain if not (case.sample or case.open)]:
        yield _counted(ngettext("{n} secret case", "{n} secret cases", len(secret)), secret)
    if scored := [case for case in passed if (case.objective, case.score) != (None, None)]:
        yield from _score_table(scored)


def _counted(words: str, cases: Sequence[CaseView]) -> str:
    line = f"  {PASSED} {words.format(n=len(cases))}"
    if any(case.withheld for case in cases):
        return line
    most = _("at most {time}, {memory}").format(
        time=seconds_text(max(case.cpu_s or 0 for case in cases)),
        memory=memory_text(max(case.memory_mib or 0 for case in cases)),
    )
    return f"{line}   {style(most, dim=True)}"


def _score_table(cases: Sequence[CaseView]) -> Iterator[str]:
    titles = ["", cases[0].goal.noun, _("baseline"), _("best known"), _("points"), _("time")]
    titles += [_("vs last"), _("vs your best")]
    rows = [
        [
            f"{_mark(case)} {visible(case.label)}",
            *_costs(case),
            _("open") if case.open else score_text(case),
            "" if case.cpu_s is None else seconds_text(case.cpu_s),
            _change(case, case.change_from_last),
            _change(case, case.change_from_best),
        ]
        for case in cases
    ]
    head, *lines = table_lines(titles, rows)
    star = "   " + style(_("★ beats the best known!"), fg="yellow", bold=True)
    yield f"  {head}"
    yield from (f"  {line}{star * c.beats_best}" for c, line in zip(cases, lines, strict=True))


def _change(case: CaseView, change: float | None) -> str:
    text = change_text(change)
    if not change or case.objective is None:  # which way a score should go is the package's affair
        return text
    return style(text, fg="green" if case.goal.beats(change, 0) else "red")


def _failures(cases: Sequence[CaseView]) -> Iterator[str]:
    for kind in failure_kinds(cases):
        if kind.first:
            yield from case_lines(kind.first)
        if kind.rest:
            words = (
                _("{n} more like it: {names}") if kind.first else _("{n} more, {verdict}: {names}")
            )
            verdict = verdict_words(kind.rest[0].verdict)
            more = words.format(n=len(kind.rest), verdict=verdict, names=_names(kind.rest))
            yield f"  {FAILED} {more}"


def _names(cases: Sequence[CaseView]) -> str:
    names = [case.label.removeprefix("secret/") for case in cases[:MOST_NAMES_LISTED]]
    return style(visible(", ".join(names + ["…"] * (len(cases) > len(names)))), dim=True)


def _summary(feedback: Feedback) -> str:
    colour = (
        "yellow" if feedback.no_points else "green" if feedback.verdict is Verdict.AC else "red"
    )
    facts = ", ".join([passed_words(feedback), *score_words(feedback)])
    return f"{style(headline(feedback), fg=colour, bold=True)}: {facts}."
