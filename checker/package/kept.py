"""The submissions kept in a package, and what each is expected to get."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as cs

from checker.package.documents import read_document
from checker.package.files import entries, fault
from checker.package.model import Problem, Program
from checker.package.programs import read_program
from checker.package.schemas import ANY, FLAG, NUMBER, TEXT, either, keys, one_of, one_or_many

FILE = "submissions/submissions.yaml"
# Expectations know only these. Our MLE and OLE count as RTE.
VERDICTS = frozenset({"AC", "WA", "TLE", "RTE"})
DEFAULTS: dict[str, dict[str, Any]] = {
    "accepted": {"permitted": ["AC"]},
    "rejected": {"required": ["RTE", "TLE", "WA"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "brute_force": {"permitted": ["AC", "RTE", "TLE"], "required": ["RTE", "TLE"]},
}
LEGACY_DEFAULTS: dict[str, dict[str, Any]] = DEFAULTS | {
    "wrong_answer": DEFAULTS["wrong_answer"] | {"use_for_time_limit": False},
    "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
    "run_time_error": {"required": ["RTE"]},
}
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
RULE = {
    "permitted": one_or_many(one_of(*sorted(VERDICTS))),
    "required": one_or_many(one_of(*sorted(VERDICTS))),
    "score": either("a number or a list of two", NUMBER, cs.tuple_schema([NUMBER, NUMBER])),
    "message": TEXT,
    "use_for_time_limit": either("true, false, lower or upper", FLAG, one_of("lower", "upper")),
}
ABOUT = {"language": TEXT, "entrypoint": TEXT, "authors": ANY, "model_solution": FLAG}
# Any other key is a glob of cases, with a rule of its own.
SCHEMA = SchemaValidator(
    cs.dict_schema(
        TEXT,
        cs.typed_dict_schema(
            {key: cs.typed_dict_field(f, required=False) for key, f in (RULE | ABOUT).items()},
            extra_behavior="allow",
            extras_schema=keys(**RULE),
        ),
    )
)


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


def kept_submissions(problem: Problem) -> tuple[Kept, ...]:
    """In name order, whatever their language."""
    root = problem.root
    stated: dict[str, dict[str, Any]] = read_document(root, FILE, SCHEMA.validate_python)
    defaults = LEGACY_DEFAULTS if problem.legacy else DEFAULTS
    rules = {glob: defaults.get(glob, {}) | stated.get(glob, {}) for glob in defaults | stated}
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
            about = {k: rule[k] for rule in own for k in ("language", "entrypoint") if k in rule}
            if problem.legacy and not expectations:
                expectations = _tagged(program)
            verdict = LEGACY_VERDICTS.get(folder.name) if problem.groups.grader else None
            kept.append(Kept(replace(program, **about), expectations, verdict))
    return tuple(kept)


def matches(glob: str, name: str) -> bool:
    """Whether one of the format's globs matches the path or a folder above it."""
    return _pattern(glob).match(name) is not None


@lru_cache(maxsize=1024)
def _pattern(glob: str) -> re.Pattern[str]:
    if "**" in glob or "[" in glob or glob.count("*") > 8:
        raise ValueError(f"{glob}: a glob may use only {{a,b}} and up to eight single `*`.")
    depth, parts = 0, []
    for symbol in glob.replace(" ", "").rstrip("/"):  # no name in a package has a space
        depth += (symbol == "{") - (symbol == "}")
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        parts.append(special.get(symbol) or re.escape(symbol))
    try:
        return re.compile("".join(parts) + r"(?:/|\Z)")
    except (re.error, RecursionError):
        raise ValueError(f"{glob}: the braces do not pair up.") from None


def _tagged(program: Program) -> tuple[Expectation, ...]:
    match = re.search(rb"@EXPECTED_RESULTS@:(.*)", b"\n".join(program.files.values()))
    words = re.findall(rb"[A-Z-]+", match[1].replace(b"_", b"-")) if match else []
    verdicts = frozenset(TAGS[word.decode()] for word in words if word.decode() in TAGS)
    permitted = verdicts if "AC" in verdicts else VERDICTS
    return (Expectation(None, permitted, verdicts, timed=False),) if verdicts else ()


def _expectations(rule: dict[str, Any], cases: str | None = None) -> Iterator[Expectation]:
    if cases is not None:
        _pattern(cases)
    timing, score = rule.get("use_for_time_limit", True), rule.get("score")
    if rule.keys() & RULE:
        yield Expectation(
            cases,
            frozenset(rule.get("permitted", VERDICTS)),
            frozenset(rule.get("required", VERDICTS)),
            (score, score) if isinstance(score, float) else score,
            rule.get("message", ""),
            timed=timing is not False,
        )
    if timing == "lower":
        yield Expectation(cases, permitted=VERDICTS - {"TLE"})
    elif timing == "upper":
        yield Expectation(cases, required=frozenset({"TLE"}))
    for glob, inner in rule.items():
        if glob not in RULE and glob not in ABOUT:
            yield from _expectations({"use_for_time_limit": timing is not False} | inner, glob)
