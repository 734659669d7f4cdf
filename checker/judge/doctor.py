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
from sokol_i18n import N_, _

_SUM = Case("sample/sum", b"2 3\n", b"5\n")
_PROBLEM = Problem(
    "doctor", Path(), {}, Limits(memory_mib=256, output_mib=1), (_SUM,), Group("", ())
)
# Prints the answer only if the action is refused.
_REFUSED = "import os, socket\ntry:\n    {}\nexcept OSError:\n    print(5)\n"

_LIMITS = {
    N_("CPU time limit"): ("while True: pass", Verdict.TLE),
    N_("wall time limit"): ("import time\ntime.sleep(5)\nprint(5)", Verdict.TLE),
    N_("memory limit"): ("data = b'x' * (400 << 20)\nprint(5)", Verdict.MLE),
    N_("output limit"): ("print(' ' * (2 << 20), 5)", Verdict.OLE),
}
_REFUSALS = {
    N_("process limit"): "for _ in range(300): os.posix_spawn('/bin/sleep', ['sleep', '5'], {})",
    N_("disk limit"): "for n in range(20000): os.mkdir(f'/tmp/{n}')",
    N_("no network"): "socket.socket()",
    N_("read-only files"): "open('written', 'w')",
}
_FIXES = {
    "docker": N_("Update Docker; a rootless engine needs cgroup v2, with controllers delegated."),
    "bubblewrap": N_("Run ./setup again, or start Docker."),
    "none": N_("Leave --sandbox none out."),
}


@dataclass(frozen=True)
class SelfTest:
    name: str
    passed: bool
    detail: str = ""


def examine(box: Sandbox) -> Iterator[SelfTest]:
    with box.slot() as slot:
        slot.wait()
        meter = f"cgroup v{slot.cgroup}" if slot.cgroup else _("no cgroup, so limits by sampling")
    yield SelfTest(_("sandbox"), True, f"{box.engine.describe()}; {meter}")
    for language in (each for each in LANGUAGES if not each.add_on):
        yield _try(box, language.title, language.extensions[0], language.self_test, Verdict.AC)
    for name, (source, due) in _LIMITS.items():
        yield _try_limit(box, _(name), source, due)
    for name, action in _REFUSALS.items():
        if box.name == "none":  # nothing would stop the attempt, so it is not made
            yield SelfTest(_(name), False, _("not enforced.") + " " + _(_FIXES[box.name]))
        else:
            yield _try_limit(box, _(name), _REFUSED.format(action), Verdict.AC)
    yield _libraries(box)


def _libraries(box: Sandbox) -> SelfTest:
    """It never fails, since a student's own machine has no need to hold anybody to a list."""
    source = _REFUSED.format("open('/usr/lib/python3/dist-packages/numpy/__init__.py')")
    problem = replace(_PROBLEM, limits=replace(_PROBLEM.limits, time_s=20), libraries=())
    program = Program("libraries", {"test.py": source.encode()})
    if box.name != "none" and judge(problem, program, box).verdict is Verdict.AC:
        return SelfTest(_("refused libraries"), True, _("their files cannot be read"))
    weaker = _("only hidden from imports; grade in a sandbox on Linux with Landlock")
    return SelfTest(_("refused libraries"), True, weaker)


def _try_limit(box: Sandbox, name: str, source: str, due: Verdict) -> SelfTest:
    test = _try(box, name, ".py", source, due)
    return SelfTest(name, True) if test.passed else test


def _try(box: Sandbox, name: str, extension: str, source: str, due: Verdict) -> SelfTest:
    # A generous time limit, unless the test is of that limit: then a short one saves waiting.
    limits = replace(_PROBLEM.limits, time_s=0.2 if due is Verdict.TLE else 20)
    problem = replace(_PROBLEM, limits=limits)
    try:
        result = judge(problem, Program(name, {f"test{extension}": source.encode()}), box)
    except SandboxError as error:
        return SelfTest(name, False, str(error))
    if result.verdict is due:
        return SelfTest(name, True, result.language)
    failure = _("got {verdict} where {due} is due: {message}").format(
        verdict=result.verdict, due=due, message=result.message or result.cases[0].message
    )
    return SelfTest(name, False, f"{failure}\n{_(_FIXES[box.name])}")
