"""Proves the sandbox on this machine, by judging small programs whose verdicts are known."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.model import Case, Group, Limits, Problem, Program
from sandbox.errors import SandboxError
from sandbox.languages import LANGUAGES
from sandbox.pool import Sandbox

_SUM = Case("sample/sum", b"2 3\n", b"5\n")
_PROBLEM = Problem(
    "doctor", Path(), {}, Limits(time_s=0.5, memory_mib=64, output_mib=1), (_SUM,), Group("", ())
)
# Prints the answer only if the action is refused.
_REFUSED = "import os, socket, time\ntry:\n    {}\nexcept OSError:\n    print(5)\n"

_LIMITS = {
    "CPU time limit": ("while True: pass", Verdict.TLE),
    "wall time limit": ("import time\ntime.sleep(5)\nprint(5)", Verdict.TLE),
    "memory limit": ("data = b'x' * (200 << 20)\nprint(5)", Verdict.MLE),
    "output limit": ("print(' ' * (2 << 20), 5)", Verdict.OLE),
    "process limit": (
        _REFUSED.format("for _ in range(300): os.fork() or (time.sleep(5), os._exit(0))"),
        Verdict.AC,
    ),
    "disk limit": (
        _REFUSED.format("for n in range(20000): os.mkdir(f'{os.environ[\"HOME\"]}/{n}')"),
        Verdict.AC,
    ),
    "no network": (_REFUSED.format("socket.socket()"), Verdict.AC),
    "read-only files": (_REFUSED.format("open('written', 'w')"), Verdict.AC),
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
    for language in LANGUAGES:
        yield _try(box, language.title, language.extensions[0], language.self_test, Verdict.AC)
    for name, (source, due) in _LIMITS.items():
        finding = _try(box, name, ".py", source, due)
        yield Finding(name, True) if finding.well else finding


def _try(box: Sandbox, name: str, extension: str, source: str, due: Verdict) -> Finding:
    try:
        result = judge(_PROBLEM, Program(name, {f"test{extension}": source.encode()}), box)
    except SandboxError as error:
        return Finding(name, False, str(error))
    if result.verdict is due:
        return Finding(name, True, result.language)
    words = result.message or result.cases[0].message
    fixes = {
        "docker": "Update Docker; a rootless engine needs cgroup v2, with controllers delegated.",
        "bubblewrap": "Run ./setup again, or start Docker.",
        "none": "Leave --sandbox none out.",
    }
    return Finding(
        name, False, f"got {result.verdict} where {due} is due: {words}\n{fixes[box.name]}"
    )
