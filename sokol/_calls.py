"""The public functions. A `problem` is a name from `sokol list`, a package's folder or its zip."""

import json
import os
from base64 import b64decode
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sokol._process import run_command, run_module
from sokol._results import (
    CheckedCase,
    CheckResult,
    CompareResult,
    Evaluation,
    Finding,
    ProgramScore,
)

Location = str | os.PathLike[str]


def check(
    problem: Location,
    path: Location,
    *,
    cases: str | Sequence[str] = (),
    seed: int = 0,
    set: Mapping[str, float] | None = None,
    draw: bool = True,
) -> CheckResult:
    """Judge a file, a notebook, a folder or a zip, as `sokol check` does.

    `set` gives new values to numbers that the program names, in a copy of it. `draw=False` saves
    the time that pictures take.
    """
    options = [f"--seed={seed}", *_case_options(cases)]
    options += [f"--set={name}={value}" for name, value in (set or {}).items()]
    return check_with([*options, "--", os.fspath(problem), os.fspath(path)], draw)


def check_with(args: Sequence[str], draw: bool = True) -> CheckResult:
    data, html = run_command("check", args, draw)
    keys = ("name", "verdict", "score", "objective", "baseline", "best", "cpu_s", "message")
    cases = [CheckedCase(*(case[key] for key in keys)) for case in data["cases"]]
    findings = [Finding(**each) for each in data["findings"]]
    return CheckResult(
        data["verdict"],
        data["score"],
        cases,
        data["hints"],
        data["message"],
        findings,
        data=data,
        html=html,
    )


def compare(
    problem: Location,
    *paths: Location,
    runs: int | None = None,
    cases: str | Sequence[str] = (),
    draw: bool = True,
) -> CompareResult:
    """Run programs on the same cases and seeds, as `sokol compare` does."""
    options = [*_case_options(cases), *([] if runs is None else [f"--runs={runs}"])]
    names = [os.fspath(location) for location in (problem, *paths)]
    data, html = run_command("compare", [*options, "--", *names], draw)
    programs = [ProgramScore(p["name"], p["mean"], p["low"], p["high"]) for p in data["programs"]]
    return CompareResult(programs, data["winner"], data=data, html=html)


def case_input(problem: Location, case: str | None = None) -> str:
    """The input of an open case or a sample, by any part of its name.

    By default it is the first open case, or the first sample if there is none.
    """
    return str(_ask("case_input", problem, case=case)["input"])


def evaluate(
    problem: Location,
    output: str | Iterable[object],
    case: str | None = None,
    *,
    input: str | None = None,
) -> Evaluation:
    """The cost and the picture of an output: its text, or the values to print.

    It is for the case that `case_input` would choose, or else for an `input` of your own.
    """
    text = output if isinstance(output, str) else " ".join(map(str, output))
    found = _ask("evaluate", problem, case=case, output=text, own_input=input)
    picture = found.pop("picture")
    return Evaluation(**found, picture=b64decode(picture) if picture else None)


def _case_options(cases: str | Sequence[str]) -> list[str]:
    return [f"--case={name}" for name in ([cases] if isinstance(cases, str) else cases)]


def _ask(function: str, problem: Location, **arguments: str | None) -> dict[str, Any]:
    request = json.dumps({"problem": os.fspath(problem), **arguments})
    return run_module("sokol._backend", [function], request)[0]
