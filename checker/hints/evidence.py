"""What a rule for hints is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from checker.hints.code import Code, Line
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Result, Transcript
from checker.judge.validation import validate
from checker.message import Message
from checker.package.model import Case, Problem
from sandbox.languages import Language
from sandbox.pool import Sandbox
from sokol_i18n import _

LONGEST_QUOTE = 80
_TO_STDERR = {  # by the language's grammar
    "python": "print(..., file=sys.stderr)",
    "go": "fmt.Fprintln(os.Stderr, ...)",
    "c": "fprintf(stderr, ...)",
    "cpp": "std::cerr << ...",
}


@dataclass(frozen=True)
class Cause:
    """`text` is marked with `N_`, and may have the fields of `_facts_of`."""

    text: str
    line: Line | None = None
    printed: str = ""  # the piece of the output that shows it

    def message(self, code: Code) -> Message:
        def write() -> str:
            parts = [_(self.text).format(**_facts_of(code.language))]
            if self.printed:
                parts.append(_("It printed “{text}”.").format(text=quoted(self.printed)))
            if self.line:
                place, source = code.name_of(self.line), quoted(code.text_of(self.line))
                parts.append(_("See {place}: {source}").format(place=place, source=source))
            return " ".join(parts)

        return Message.of(write)


@dataclass(frozen=True)
class Failure:
    """One case that a submission failed."""

    problem: Problem
    case: Case
    own: CaseResult
    result: Result  # of all the cases
    code: Code
    box: Sandbox

    @cached_property
    def output(self) -> str:
        return (self.own.transcript or Transcript()).output.decode(errors="replace")

    @cached_property
    def errors(self) -> str:
        return (self.own.transcript or Transcript()).errors.decode(errors="replace")

    @cached_property
    def answer(self) -> str:
        return self.case.read_answer().decode(errors="replace")

    @property
    def has_output(self) -> bool:
        """Whether the run's output was kept, and is all that the program was judged on."""
        return bool(self.own.transcript) and not (
            self.problem.interactive or self.problem.multi_pass
        )

    def accepts(self, output: str) -> bool:
        """Whether this output would have been accepted instead."""
        if not output.strip():
            return False
        if not self.problem.output_validator:
            return validate(None, self.case, output.encode()).accepted
        try:
            with open_package_program(
                self.problem, self.problem.output_validator, self.box
            ) as validator:
                return validate(validator, self.case, output.encode()).accepted
        except JudgeError:
            return False


Rule = Callable[[Failure], Cause | None]


def _facts_of(language: Language) -> dict[str, str]:
    """The fields that a cause's text may have."""
    return {
        "language": language.title,
        "libraries": ", ".join([_("its standard library"), *language.importable]),
        "to_stderr": _TO_STDERR.get(language.grammar, ""),
    }


def quoted(text: str, longest: int = LONGEST_QUOTE) -> str:
    """A short piece of a student's text, on one line and with no control characters."""
    text = " ".join(text.strip()[: 4 * longest].split())
    shown = "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text)
    return shown[:longest] + "…" * (len(shown) > longest)
