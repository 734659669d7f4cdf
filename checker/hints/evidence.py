"""What the rules are given: a program's source, its results, and ways to test a cause."""

import ast
import re
import time
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from checker.findings import Finding, Place, quoted
from checker.findings.words import WORDS
from checker.judge.judge import open_program, timed
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Result, Transcript, Verdict
from checker.judge.validation import validate
from checker.message import Message
from checker.package.libraries import importable
from checker.package.model import Case, Problem, Program, clean
from checker.submission.notebook import cell_and_line, shown_name
from checker.submission.source import language_for
from checker.submission.text import as_text
from sandbox.languages import PYTHON, is_source
from sandbox.parsing import ONE_PARSE_AT_A_TIME
from sandbox.pool import Sandbox
from sokol_i18n import _

MOST_RERUNS = 10  # of changed programs, for one result
CASES_TO_PASS = 3  # of an exact problem, where one may be passed by chance
# For words that must fit the language: how each grammar writes these things.
_SPELLINGS = {
    "to_stdout": {
        "python": "print(...)",
        "go": "fmt.Println(...)",
        "c": "printf(...)",
        "cpp": "std::cout << ...",
    },
    "to_stderr": {
        "python": "print(..., file=sys.stderr)",
        "go": "fmt.Fprintln(os.Stderr, ...)",
        "c": "fprintf(stderr, ...)",
        "cpp": "std::cerr << ...",
    },
    "power": {"python": "x ** y", "go": "math.Pow(x, y)", "c": "pow(x, y)", "cpp": "pow(x, y)"},
}
# Python warns of a student's odd escapes and literals while it parses them.
_PARSED_AS = "<submission>"
warnings.filterwarnings("ignore", module=_PARSED_AS)


@dataclass(frozen=True)
class Change:
    """New text for the characters of a file from `start` to `end`."""

    file: str
    start: int
    end: int
    text: str


class Code:
    """A program's source. It is parsed only when a rule needs that."""

    def __init__(self, program: Program) -> None:
        self.program, self.language = program, language_for(program)
        self.is_python = self.language.grammar == PYTHON.grammar
        self._blanked = cache(self._blank)
        self.own_names = {shown_name(name) for name in program.files}
        self.sources = {
            name: _text(clean(data))
            for name, data in program.files.items()
            if is_source(name, self.language)
        }

    @cached_property
    def modules(self) -> dict[str, ast.Module]:
        """The Python files, less those in syntax that is too new for the host's Python."""
        modules = {}
        for name, source in self.sources.items() if self.is_python else ():
            with (
                suppress(SyntaxError, ValueError, RecursionError, MemoryError),
                ONE_PARSE_AT_A_TIME,
            ):
                modules[name] = ast.parse(source, _PARSED_AS)
        return modules

    def matches(
        self, pattern: str, *, strings: bool = False
    ) -> Iterator[tuple[str, re.Match[str]]]:
        """Each match with its file. Comments never match, nor do strings unless they are asked for.

        A match is of a copy in which those are blank, so take its text from `sources`.
        """
        for name, source in self.sources.items():
            if re.search(pattern, source, re.M):
                blanked = self._blanked(
                    source, ("comment",) if strings else ("comment", "_content")
                )
                yield from ((name, match) for match in re.finditer(pattern, blanked, re.M))

    def has(self, pattern: str) -> bool:
        return any(self.matches(pattern))

    def changes(self, pattern: str, template: str, *, strings: bool = False) -> list[Change]:
        """One for each match. In the template, {0} is the match and {1} is its first group."""
        return [
            Change(name, *match.span(), template.format(*(source[a:b] for a, b in match.regs)))
            for name, match in self.matches(pattern, strings=strings)
            for source in [self.sources[name]]
        ]

    def changed(self, changes: Sequence[Change]) -> Program:
        sources = dict(self.sources)
        for each in sorted(changes, key=lambda each: -each.start):
            source = sources[each.file]
            sources[each.file] = source[: each.start] + each.text + source[each.end :]
        files = {name: _bytes(source) for name, source in sources.items()}
        return replace(self.program, files={**self.program.files, **files})

    def line_at(self, file: str, offset: int) -> int:
        return self.sources[file].count("\n", 0, offset) + 1

    def place_of(self, change: Change) -> Place:
        return self.place(change.file, self.line_at(change.file, change.start))

    def place(self, file: str, line: int) -> Place:
        data = _bytes(self.sources[file])
        text = quoted(as_text(b"".join(data.split(b"\n")[line - 1 : line])))
        cell, line = cell_and_line(data, line) or (None, line)
        return Place(shown_name(file), line, cell, text)

    def source_of(self, printed: str) -> Place | None:
        """The place of the longest string literal that is part of this printed text."""
        literals = self.matches(r"""["']\s{0,9}([^\W\d][^"'%\\{\n]{1,80}\w)""", strings=True)
        fitting = [(name, match) for name, match in literals if match[1] in printed]
        if not fitting:
            return None
        name, match = max(fitting, key=lambda each: len(each[1][1]))
        return self.place(name, self.line_at(name, match.start()))

    def _blank(self, source: str, endings: tuple[str, ...]) -> str:
        """With spaces for the syntax nodes whose types end so. Offsets and lines stay."""
        # tree-sitter takes longer to load than a short check takes, and few programs get here.
        from checker.submission.syntax import parse, walk

        data, pieces, done = _bytes(source), [], 0
        for node in walk(parse(self.language, data)):
            if node.type.endswith(endings) and node.start_byte >= done:
                inside = _text(data[node.start_byte : node.end_byte])
                pieces += [_text(data[done : node.start_byte]), re.sub(".", " ", inside)]
                done = node.end_byte
        return "".join([*pieces, _text(data[done:])])


@dataclass
class Evidence:
    """A result that is to be explained."""

    problem: Problem
    result: Result
    code: Code
    box: Sandbox
    use_secret_cases: bool
    deadline: float  # by time.monotonic(); no program starts later
    tune_command: str = ""  # with the names that the student typed, if they typed any
    reruns: int = 0

    @cached_property
    def runs(self) -> list["CaseRun"]:
        """The best to learn from come first: those that are shown, and then samples."""
        cases = {case.name: case for case in self.problem.cases}
        runs = [
            CaseRun(self, cases[own.name], own) for own in self.result.cases if own.name in cases
        ]
        return sorted(runs, key=lambda run: (not run.shown, not run.case.visible))

    @property
    def failed(self) -> list["CaseRun"]:
        return [run for run in self.runs if run.own.verdict not in (Verdict.AC, Verdict.JE)]

    @property
    def time_limit_s(self) -> float:
        return self.result.time_limit_s or self.problem.limits.time_resolution_s

    def rerun(
        self, changes: Sequence[Change], runs: Sequence["CaseRun"], limit_s: float | None = None
    ) -> Iterator[CaseResult]:
        """The changed program's results on those cases; none once patience has run out."""
        self.reruns += 1
        if self.reruns > MOST_RERUNS or time.monotonic() > self.deadline:
            return
        problem = timed(self.problem, limit_s or self.time_limit_s)
        with open_program(problem, self.code.changed(changes), self.box, jobs=1) as built:
            for run in runs:
                yield (result := built.run(run.case, run.own.seed))
                if result.verdict is not Verdict.AC:
                    break

    def finding(
        self,
        code: str,
        place: Place | None = None,
        case: str | None = None,
        numbers: Mapping[str, float] | None = None,
        values: Mapping[str, str] | None = None,
    ) -> Finding:
        """With those facts of the program's language that its words have fields for."""
        language = self.code.language
        facts = {
            "language": language.title,
            "libraries": Message.of(
                lambda: ", ".join(
                    [_("its standard library"), *importable(self.problem, language.importable)]
                )
            ),
            **{name: each.get(language.grammar, "") for name, each in _SPELLINGS.items()},
        }
        used = {name: fact for name, fact in facts.items() if f"{{{name}}}" in str(WORDS[code])}
        quotes = {name: quoted(value) for name, value in (values or {}).items()}
        return Finding(code, used | quotes, numbers or {}, case, place)


@dataclass(frozen=True, eq=False)
class CaseRun:
    """What the program did on one case."""

    evidence: Evidence
    case: Case
    own: CaseResult
    _accepted: dict[str, bool] = field(default_factory=dict)

    @property
    def problem(self) -> Problem:
        return self.evidence.problem

    @property
    def code(self) -> Code:
        return self.evidence.code

    @property
    def shown(self) -> bool:
        """Whether the reader may see the case, and so whatever the program made of it."""
        once_failed = self.case.full_feedback and self.own.verdict is not Verdict.AC
        return self.evidence.use_secret_cases or self.case.visible or once_failed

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

    def alike(self, most: int) -> list["CaseRun"]:
        """This run and others with its verdict, the shown ones first."""
        others = (run for run in self.evidence.runs if run.own.verdict is self.own.verdict)
        return [self, *(run for run in others if run is not self)][:most]

    def accepts(self, output: str) -> bool:
        """Whether the real validator would have accepted this output instead."""
        if output not in self._accepted:
            self._accepted[output] = bool(output.strip()) and self._validate(output.encode())
        return self._accepted[output]

    def passes_with(self, changes: Sequence[Change]) -> bool:
        """Whether the changed program passes this case, and a few more that it failed so."""
        alike = self.alike(1 if self.problem.scoring else CASES_TO_PASS)
        runs = [run for run in alike if run.shown]
        verdicts = [result.verdict for result in self.evidence.rerun(changes, runs)]
        return verdicts == [Verdict.AC] * len(runs)

    def finding(
        self,
        code: str,
        place: Place | None = None,
        numbers: Mapping[str, float] | None = None,
        values: Mapping[str, str] | None = None,
    ) -> Finding:
        case = self.case.name if self.shown else None
        return self.evidence.finding(code, place, case, numbers, values)

    def _validate(self, output: bytes) -> bool:
        problem = self.problem
        if not problem.output_validator:
            return validate(None, self.case, output).accepted
        try:
            with open_package_program(problem, problem.output_validator, self.evidence.box) as own:
                return validate(own, self.case, output).accepted
        except JudgeError:
            return False


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
