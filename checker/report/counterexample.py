"""What `sokol stress` yields, and how it is shown."""

from dataclasses import dataclass
from textwrap import indent

from click import style

from checker.judge.failures import excerpt
from checker.judge.result import CaseResult, Verdict
from checker.report.escape import visible
from checker.report.feedback import case_view
from checker.report.text import case_lines
from sokol_i18n import _, ngettext


@dataclass(frozen=True)
class Counterexample:
    input: bytes
    expected: bytes  # what the reference printed, or its exchange with an interactive validator
    got: bytes  # likewise
    result: CaseResult
    generator_args: tuple[str, ...]  # the seed first

    @property
    def lines(self) -> int:
        return len(self.input.splitlines())


@dataclass(frozen=True)
class StressResult:
    tried: int
    seconds: float
    found: Counterexample | None = None
    compiler_said: str = ""

    @property
    def verdict(self) -> Verdict:
        if self.found:
            return self.found.result.verdict
        return Verdict.CE if self.compiler_said else Verdict.AC


def stress_data(outcome: StressResult, saved: str | None) -> dict[str, object]:
    found = outcome.found
    texts = {
        key: getattr(found, key).decode(errors="backslashreplace") if found else None
        for key in ("input", "expected", "got")
    }
    return {
        "found": found is not None,
        "verdict": outcome.verdict.value,
        **texts,
        "message": found.result.message if found else outcome.compiler_said,
        "generator_args": list(found.generator_args) if found else None,
        "saved": saved,
        "tried": outcome.tried,
        "seconds": round(outcome.seconds, 2),
    }


def stress_text(outcome: StressResult, *, interactive: bool, unique: bool) -> str:
    """`unique` says that the reference's output is the only right one."""
    if outcome.compiler_said:
        return visible(outcome.compiler_said)
    effort = ngettext(
        "{n} input in {seconds:.1f} s", "{n} inputs in {seconds:.1f} s", outcome.tried
    )
    effort = effort.format(n=outcome.tried, seconds=outcome.seconds)
    if not (found := outcome.found):
        words = _("No failure on {effort}. The fault may need a larger input, or more --seconds.")
        return words.format(effort=effort)
    titles = [_("Input"), _("Expected") if unique else _("One right output"), _("Got")]
    if interactive:
        titles = [
            _("The judge's input"),
            _("The reference's exchange"),
            _("Your exchange (> is you)"),
        ]
    words = ngettext(
        "Found a failing input of {n} line, after {effort}.",
        "Found a failing input of {n} lines, after {effort}.",
        found.lines,
    )
    lines = [words.format(n=found.lines, effort=effort), ""]
    for title, data in zip(titles, (found.input, found.expected, found.got), strict=True):
        shown = visible(excerpt(data)) or style(_("(nothing)"), dim=True)
        lines += [style(title, bold=True), indent(shown, "  ", lambda line: True), ""]
    return "\n".join([*lines, *case_lines(case_view(found.result))])
