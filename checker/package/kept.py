"""The submissions kept in a package, and what each is expected to get."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, RootModel

from checker.package.documents import read_document
from checker.package.fields import ONE_OR_MANY, Keys, Number, expecting
from checker.package.files import entries, fault
from checker.package.model import Problem, Program
from checker.package.programs import read_program
from sokol_i18n import N_, _

Verdicts = Annotated[tuple[Literal["AC", "RTE", "TLE", "WA"], ...], ONE_OR_MANY]
FILE = "submissions/submissions.yaml"
# Expectations know only these. Our MLE and OLE count as RTE.
VERDICTS = frozenset({"AC", "WA", "TLE", "RTE"})
LEGACY_VERDICTS = {
    "accepted": "AC",
    "partially_accepted": "AC",
    "wrong_answer": "WA",
    "time_limit_exceeded": "TLE",
    "run_time_error": "RTE",
    "compile_error": "CE",
    "compiler_error": "CE",
}
# DOMjudge's packages state it in a comment, when it is not what a standard folder says.
TAGS = {
    "CORRECT": "AC",
    "ACCEPTED": "AC",
    "WRONG-ANSWER": "WA",
    "NO-OUTPUT": "WA",
    "TIMELIMIT": "TLE",
    "TIME-LIMIT-EXCEEDED": "TLE",
    "RUN-ERROR": "RTE",
    "RUN-TIME-ERROR": "RTE",
    "OUTPUT-LIMIT": "RTE",
}


class CaseRule(Keys):
    permitted: Verdicts = ("AC", "RTE", "TLE", "WA")
    required: Verdicts = ("AC", "RTE", "TLE", "WA")
    score: Annotated[
        Number | tuple[Number, Number] | None, expecting(N_("a number or a list of two"))
    ] = None
    message: str = ""
    use_for_time_limit: Annotated[
        bool | Literal["lower", "upper"], expecting(N_("true, false, lower or upper"))
    ] = True


class SubmissionRule(CaseRule):
    model_config = ConfigDict(extra="allow")
    # Any other key is a glob of cases, with a rule of its own.
    __pydantic_extra__: dict[str, CaseRule] = Field(init=False)

    language: str | None = None
    entrypoint: str | None = None
    authors: object = None
    model_solution: bool = False

    @property
    def by_cases(self) -> dict[str, CaseRule]:
        return self.__pydantic_extra__


class SubmissionRules(RootModel[dict[str, SubmissionRule]]):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


DEFAULTS = {
    "accepted": SubmissionRule(permitted=("AC",)),
    "rejected": SubmissionRule(required=("RTE", "TLE", "WA")),
    "wrong_answer": SubmissionRule(permitted=("AC", "WA"), required=("WA",)),
    "time_limit_exceeded": SubmissionRule(permitted=("AC", "TLE"), required=("TLE",)),
    "run_time_error": SubmissionRule(permitted=("AC", "RTE"), required=("RTE",)),
    "brute_force": SubmissionRule(permitted=("AC", "RTE", "TLE"), required=("RTE", "TLE")),
}
LEGACY_DEFAULTS = DEFAULTS | {
    "wrong_answer": DEFAULTS["wrong_answer"].model_copy(update={"use_for_time_limit": False}),
    "time_limit_exceeded": SubmissionRule(permitted=("AC", "WA", "TLE"), required=("TLE",)),
    "run_time_error": SubmissionRule(required=("RTE",)),
}


@dataclass(frozen=True)
class Expectation:
    """One rule, on all the cases or on those that a glob matches."""

    cases: str | None = None
    permitted: frozenset[str] = VERDICTS  # every covered case has one of these
    required: frozenset[str] = VERDICTS  # at least one covered case has one of these
    score: tuple[float, float] | None = None  # inclusive; of the matched groups if `cases` is set
    message: str = ""  # in the judgemessage.txt of at least one covered case
    timed: bool = True  # it may bound the time limit

    def covers(self, name: str) -> bool:
        return self.cases is None or matches(self.cases, name)

    @property
    def bound(self) -> Literal["lower", "upper"] | None:
        """Which way the slowest covered case bounds the time limit."""
        if not self.timed:
            return None
        if self.required == {"TLE"}:
            return "upper"
        return None if "TLE" in self.permitted else "lower"


@dataclass(frozen=True)
class Kept:
    program: Program  # named by its path in `submissions/`, as "accepted/reference.py"
    expectations: tuple[Expectation, ...]
    # Legacy judges stop at the first failure, so authors file a submission under its overall
    # verdict. Getting this one is enough, whatever the expectations say of later cases.
    verdict: str | None = None

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0]

    def lower_bounds_time_limit(self, case_name: str) -> bool:
        return any(rule.bound == "lower" and rule.covers(case_name) for rule in self.expectations)


def stated_rules(problem: Problem) -> dict[str, SubmissionRule]:
    """The rules in `submissions.yaml`, by their globs."""
    return read_document(problem.root, FILE, SubmissionRules.model_validate).root


def kept_submissions(problem: Problem) -> tuple[Kept, ...]:
    """In name order, whatever their language."""
    root, rules = problem.root, dict(LEGACY_DEFAULTS if problem.legacy else DEFAULTS)
    for glob, stated in stated_rules(problem).items():
        usual = rules[glob].stated() if glob in rules else {}
        rules[glob] = SubmissionRule(**usual | stated.stated())
    kept = []
    for folder in entries(root, "submissions"):
        for entry in entries(root, folder.path):
            name = f"{folder.name}/{entry.name}"
            program = read_program(Path(entry), name, problem.constants, root)
            try:
                own = [rule for glob, rule in rules.items() if matches(glob, name)]
                expectations = tuple(found for rule in own for found in _expectations(rule))
            except ValueError as error:
                raise fault(root, FILE, str(error)) from None
            for rule in own:
                language = rule.language or program.language
                entrypoint = rule.entrypoint or program.entrypoint
                program = replace(program, language=language, entrypoint=entrypoint)
            if problem.legacy and not expectations:
                expectations = _tagged(program)
            verdict = LEGACY_VERDICTS.get(folder.name) if problem.groups.grader else None
            kept.append(Kept(program, expectations, verdict))
    return tuple(kept)


def matches(glob: str, name: str) -> bool:
    """Whether one of the format's globs matches the path or a folder above it."""
    return _pattern(glob).match(name) is not None


@lru_cache(maxsize=1024)
def _pattern(glob: str) -> re.Pattern[str]:
    if "**" in glob or "[" in glob or glob.count("*") > 8:
        raise ValueError(f"{glob}: " + _("a glob may use only {a,b} and up to eight single `*`."))
    depth, parts = 0, []
    for symbol in glob.replace(" ", "").rstrip("/"):  # no name in a package has a space
        depth += (symbol == "{") - (symbol == "}")
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        parts.append(special.get(symbol) or re.escape(symbol))
    try:
        return re.compile("".join(parts) + r"(?:/|\Z)")
    except (re.error, RecursionError):
        raise ValueError(f"{glob}: " + _("the braces do not pair up.")) from None


def _tagged(program: Program) -> tuple[Expectation, ...]:
    match = re.search(rb"@EXPECTED_RESULTS@:(.*)", b"\n".join(program.files.values()))
    words = re.findall(rb"[A-Z-]+", match[1].replace(b"_", b"-")) if match else []
    verdicts = frozenset(TAGS[word.decode()] for word in words if word.decode() in TAGS)
    permitted = verdicts if "AC" in verdicts else VERDICTS
    return (Expectation(None, permitted, verdicts, timed=False),) if verdicts else ()


def _expectations(rule: SubmissionRule) -> Iterator[Expectation]:
    yield from _on_cases(rule, None)
    for glob, inner in rule.by_cases.items():
        _pattern(glob)
        timing = {"use_for_time_limit": rule.use_for_time_limit is not False}
        yield from _on_cases(inner.model_copy(update=timing | inner.stated()), glob)


def _on_cases(rule: CaseRule, cases: str | None) -> Iterator[Expectation]:
    timing, score = rule.use_for_time_limit, rule.score
    if rule.model_fields_set & CaseRule.model_fields.keys():
        yield Expectation(
            cases,
            frozenset(rule.permitted),
            frozenset(rule.required),
            (score, score) if isinstance(score, float | int) else score,
            rule.message,
            timed=timing is not False,
        )
    if timing == "lower":
        yield Expectation(cases, permitted=VERDICTS - {"TLE"})
    elif timing == "upper":
        yield Expectation(cases, required=frozenset({"TLE"}))
