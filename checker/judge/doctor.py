"""Proves the sandbox on this machine, by judging small programs whose verdicts are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.model import Case, Group, Limits, Problem, Program
from sandbox.errors import SandboxError
from sandbox.languages import LANGUAGES
from sandbox.pool import Sandbox

_SUM = Case("sample/sum", b"2 3\n", b"5\n")
_PROBLEM = Problem(
    "doctor", Path(), {}, Limits(memory_mib=256, output_mib=1), (_SUM,), Group("", ())
)
# Prints the answer only if the action is refused.
_REFUSED = "import os, socket\ntry:\n    {}\nexcept OSError:\n    print(5)\n"

_LIMITS = {
    "CPU time limit": ("while True: pass", Verdict.TLE),
    "wall time limit": ("import time\ntime.sleep(5)\nprint(5)", Verdict.TLE),
    "memory limit": ("data = b'x' * (300 << 20)\nprint(5)", Verdict.MLE),
    "output limit": ("print(' ' * (2 << 20), 5)", Verdict.OLE),
}
_REFUSALS = {
    "process limit": "for _ in range(300): os.posix_spawn('/bin/sleep', ['sleep', '5'], {})",
    "disk limit": "for n in range(20000): os.mkdir(f'/tmp/{n}')",
    "no network": "socket.socket()",
    "read-only files": "open('written', 'w')",
}
_FIXES = {
    "docker": "Update Docker; a rootless engine needs cgroup v2, with controllers delegated.",
    "bubblewrap": "Run ./setup again, or start Docker.",
    "none": "Leave --sandbox none out.",
}


@dataclass(frozen=True)
class Finding:
    name: str
    well: bool
    detail: str = ""


def examine(box: Sandbox) -> Iterator[Finding]:
    with box.slot() as slot:
        slot.wait()
        meter = f"cgroup v{slot.cgroup}" if slot.cgroup else "no cgroup, so limits by sampling"
    yield Finding("sandbox", True, f"{box.engine.describe()}; {meter}")
    for language in (each for each in LANGUAGES if not each.add_on):
        yield _try(box, language.title, language.extensions[0], language.self_test, Verdict.AC)
    for name, (source, due) in _LIMITS.items():
        yield _try_limit(box, name, source, due)
    for name, action in _REFUSALS.items():
        if box.name == "none":  # nothing would stop the attempt, so it is not made
            yield Finding(name, False, f"not enforced. {_FIXES[box.name]}")
        else:
            yield _try_limit(box, name, _REFUSED.format(action), Verdict.AC)


def _try_limit(box: Sandbox, name: str, source: str, due: Verdict) -> Finding:
    finding = _try(box, name, ".py", source, due)
    return Finding(name, True) if finding.well else finding


def _try(box: Sandbox, name: str, extension: str, source: str, due: Verdict) -> Finding:
    # Only a time-out is worth hurrying.
    limits = replace(_PROBLEM.limits, time_s=0.2 if due is Verdict.TLE else 20)
    problem = replace(_PROBLEM, limits=limits)
    try:
        result = judge(problem, Program(name, {f"test{extension}": source.encode()}), box)
    except SandboxError as error:
        return Finding(name, False, str(error))
    if result.verdict is due:
        return Finding(name, True, result.language)
    words = result.message or result.cases[0].message
    return Finding(
        name, False, f"got {result.verdict} where {due} is due: {words}\n{_FIXES[box.name]}"
    )
