"""What `sokol stress` yields, and how it is shown."""

from dataclasses import dataclass
from textwrap import indent

from click import style

from checker.judge.failures import excerpt
from checker.judge.result import CaseResult
from checker.report.escape import visible
from checker.report.feedback import case_view
from checker.report.text import case_lines, count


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
class Hunt:
    tried: int
    seconds: float
    found: Counterexample | None = None
    compiler_said: str = ""


def hunt_data(hunt: Hunt, saved: str | None) -> dict[str, object]:
    found = hunt.found
    texts = {
        key: getattr(found, key).decode(errors="backslashreplace") if found else None
        for key in ("input", "expected", "got")
    }
    return {
        "found": found is not None,
        "verdict": found.result.verdict.value if found else "CE" if hunt.compiler_said else "AC",
        **texts,
        "message": found.result.message if found else hunt.compiler_said,
        "generator_args": list(found.generator_args) if found else None,
        "saved": saved,
        "tried": hunt.tried,
        "seconds": round(hunt.seconds, 2),
    }


def hunt_text(hunt: Hunt, *, interactive: bool, unique: bool) -> str:
    """`unique` says that the reference's output is the only right one."""
    if hunt.compiler_said:
        return visible(hunt.compiler_said)
    effort = f"{count(hunt.tried, 'input')} in {hunt.seconds:.1f} s"
    if not (found := hunt.found):
        return f"No failure on {effort}. The fault may need a larger input, or more --seconds."
    titles = ["Input", "Expected" if unique else "One right output", "Got"]
    if interactive:
        titles = ["The judge's input", "The reference's exchange", "Your exchange (> is you)"]
    lines = [f"Found a failing input of {count(found.lines, 'line')}, after {effort}.", ""]
    for title, data in zip(titles, (found.input, found.expected, found.got), strict=True):
        shown = visible(excerpt(data)) or style("(nothing)", dim=True)
        lines += [style(title, bold=True), indent(shown, "  ", lambda line: True), ""]
    return "\n".join([*lines, *case_lines(case_view(found.result))])
