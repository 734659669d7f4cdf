"""The public functions. A `problem` is a name from `sokol list`, a package's folder or its zip."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sokol._process import ask, run_command
from sokol._results import (
    CheckedCase,
    CheckResult,
    CompareResult,
    Evaluation,
    Finding,
    Frame,
    ProgramScore,
    Trace,
    TuneResult,
    Value,
)

Location = str | os.PathLike[str]


def check(
    problem: Location,
    path: Location,
    *,
    cases: str | Sequence[str] = (),
    seed: int = 0,
    set: Mapping[str, Value] | None = None,
    draw: bool = True,
) -> CheckResult:
    """Judge a file, a notebook, a folder or a zip, as `sokol check` does.

    `set` gives new values to settings that the program names, in a copy of it. `draw=False` saves
    the time that pictures take.
    """
    options = [f"--seed={seed}", *_case_options(cases)]
    options += [f"--set={name}={value}" for name, value in (set or {}).items()]
    return check_with([*options, "--", os.fspath(problem), os.fspath(path)], draw)


def check_with(args: Sequence[str], draw: bool = True) -> CheckResult:
    data, html = run_command("check", args, draw)
    keys = ("name", "verdict", "score", "baseline", "best", "cpu_s", "message")
    traces = {each.case: (each.columns, each.frames) for each in _traces(data["traces"])}
    cases = []
    for case in data["cases"]:
        columns, frames = traces.get(case["name"], ({}, []))
        cases.append(
            CheckedCase(
                cost=case["objective"],
                **{key: case[key] for key in keys},
                trace=columns,
                frames=frames,
            )
        )
    findings = [Finding(**each) for each in data["findings"]]
    return CheckResult(
        data["verdict"],
        data["score"],
        cases,
        data["hints"],
        data["message"],
        findings,
        data.get("chosen_score"),
        data=data,
        html=html,
    )


def compare(
    problem: Location,
    *paths: Location,
    runs: int | None = None,
    cases: str | Sequence[str] = (),
    set: Mapping[str, Value | Iterable[Value]] | None = None,
    draw: bool = True,
) -> CompareResult:
    """Run programs on the same cases and seeds, as `sokol compare` does.

    `set` adds copies of the first program, one for each combination of its values.
    """
    options = [*_case_options(cases), *([] if runs is None else [f"--runs={runs}"])]
    for name, given in (set or {}).items():
        # With no value at all, the command says what is missing.
        options += [f"--set={name}={value}" for value in _listed(given) or [""]]
    names = [os.fspath(location) for location in (problem, *paths)]
    data, html = run_command("compare", [*options, "--", *names], draw)
    keys = ("name", "mean", "low", "high", "values", "scores")
    programs = [
        ProgramScore(**{key: each[key] for key in keys}, traces=_traces(each["traces"]))
        for each in data["programs"]
    ]
    return CompareResult(programs, data["winner"], data=data, html=html)


def tune(
    problem: Location,
    path: Location,
    *,
    params: Mapping[str, str | Sequence[Value]] | None = None,
    seconds: float | None = None,
    cases: str | Sequence[str] = (),
    write: bool = False,
    draw: bool = True,
) -> TuneResult:
    """Find good values for a program's settings, as `sokol tune` does.

    Without `params` it finds the settings itself. Each of them is a range, as in `(1, 50)`, a list
    of words, or the text that `--param` takes.
    """
    options = [*_case_options(cases), *([] if seconds is None else [f"--seconds={seconds}"])]
    options += ["--write"] if write else []
    for name, given in (params or {}).items():
        values = _listed(given)
        separator = "," if any(isinstance(value, str | bool) for value in values) else ".."
        options.append(f"--param={name}={separator.join(map(str, values))}")
    data, html = run_command("tune", [*options, "--", os.fspath(problem), os.fspath(path)], draw)
    return TuneResult(
        **{key: data[key] for key in ("improved", "best", "original", "before", "after")},
        worth={change["name"]: change["worth"] for change in data["changes"]},
        traces={side: _traces(own) for side, own in data["traces"].items()},
        data=data,
        html=html,
    )


def case_input(problem: Location, case: str | None = None) -> str:
    """The input of an open case or a sample, by any part of its name.

    By default it is the first open case, or the first sample if there is none.
    """
    return str(ask("case_input", problem=os.fspath(problem), case=case)["input"])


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
    request = partial(ask, "evaluate", case=case, output=text, own_input=input)
    found = request(problem=os.fspath(problem))
    draw = partial(request, problem=found.pop("package"), draw=True)
    return Evaluation(**found, _draw=draw)


def _case_options(cases: str | Sequence[str]) -> list[str]:
    return [f"--case={name}" for name in ([cases] if isinstance(cases, str) else cases)]


def _listed(given: Value | Iterable[Value]) -> list[Value]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _traces(found: Iterable[dict[str, Any]]) -> list[Trace]:
    return [
        Trace(each["case"], each["seed"], each["columns"], [Frame(**f) for f in each["frames"]])
        for each in found
    ]
