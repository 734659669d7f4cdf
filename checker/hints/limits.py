"""Rules for a program that passes its limit of time or output."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from checker.findings import Finding
from checker.hints.evidence import CaseRun, Change, Code
from checker.judge.result import Verdict
from checker.search.trace import without_trace
from sandbox.languages.python_imports import imports_in

MANY_LINES = 100_000  # printing them takes a good part of a second
SCANNED_BYTES_A_SECOND = 1 << 20  # by fmt.Scan, roughly
MOST_BUDGETS_TRIED = 3
MOST_COMPILING_S = 20

_CLOCK = r"\b(time|perf_counter|monotonic|process_time|clock|chrono|now)\b"
_ABOUT_TIME = (
    r"(?i:time|limit|budget|sec|dur|deadline|elapsed|clock|since|perf_c|monot|\btl\b|врем)"
)
_NUMBER = r"\d[\d_']{0,12}(?:\.\d{0,9})?(?:e\d)?"
_PRODUCT = rf"(?<![\w.])(?<![%&] )(?<![%&])(?P<product>{_NUMBER}(?: ?\* ?{_NUMBER}){{0,3}})"
_SECONDS = {"ms": 0.001, "milli": 0.001, "s": 1, "second": 1, "min": 60, "h": 3600, "hour": 3600}
# A duration with its unit, and how to write a number of milliseconds in its place.
_DURATIONS = (
    (
        rf"(?:{_PRODUCT} ?\* ?)?time\.(?P<unit>Milli|Second|Min|Hour)[a-z]*",
        "({} * time.Millisecond)",
    ),
    (
        rf"\b(?P<unit>milli|second|min|hour)(?:seconds|utes|s)[({{]{_PRODUCT}[)}}]",
        "milliseconds({})",
    ),
    (rf"{_PRODUCT}(?P<unit>ms|s|min|h)\b", "{}ms"),
)
_TIME_NUMBA = (
    "import atexit as _exit, sys as _sys; from numba.core import event as _event; "
    "_event.register('numba:compiler_lock', _timer := _event.TimingListener()); "
    "_exit.register(lambda: print('\\ncompiled for', _timer.duration, file=_sys.stderr)); "
)


def flood(run: CaseRun) -> Iterator[Finding]:
    yield run.finding("flood")


def idle(run: CaseRun) -> Iterator[Finding]:
    """The sandbox saw what it waited for, and the case's message says so."""
    if run.own.kind in ("idle", "both_wait", "replies_unread"):
        case = run.case.name if run.shown else None
        yield Finding(run.own.kind, {"text": run.own.message}, case=case)


def long_log(run: CaseRun) -> Iterator[Finding]:
    if (transcript := run.own.transcript) and not run.problem.interactive:
        lines = transcript.output.count(b"\n") + without_trace(transcript.errors).count(b"\n")
        if lines > MANY_LINES + 2 * run.answer.count("\n"):
            yield run.finding("long_log", numbers={"lines": lines})


def slow_scan(run: CaseRun) -> Iterator[Finding]:
    code = run.code
    if code.language.grammar == "go" and not code.has(r"bufio\.New(Reader|Scanner)"):
        calls = code.changes(r"fmt\.Scan(?:f|ln)?\(", "")
        enough = run.evidence.time_limit_s * SCANNED_BYTES_A_SECOND / 2
        if calls and len(run.case.read_input()) > enough:
            yield run.finding("slow_scan", code.place_of(calls[0]))


def numba_compiles(run: CaseRun) -> Iterator[Finding]:
    """Gives the program more time, and has numba say how much of it was spent on compiling."""
    limit_s = run.evidence.time_limit_s
    imports = [*islice(_before_importing("numba", _TIME_NUMBA, run.code), 1)]
    for again in run.evidence.rerun(imports, [run], limit_s + MOST_COMPILING_S) if imports else ():
        errors = again.transcript.errors if again.transcript else b""
        if said := re.search(rb"compiled for (\d{1,3}\.\d+)\s*\Z", errors):
            seconds = float(said[1])
            if seconds > limit_s / 10 and again.cpu_s - seconds < limit_s:
                numbers = {"seconds": round(seconds, 1), "limit": limit_s}
                yield run.finding("numba_compiles", numbers=numbers)


def _before_importing(module: str, statements: str, code: Code) -> Iterator[Change]:
    for file, source in code.sources.items() if code.is_python else ():
        for each in imports_in(code.program.files[file]):
            if each.name.partition(".")[0] == module:
                start = len(source) - len(source.split("\n", each.line - 1)[-1].lstrip())
                yield Change(file, start, start, statements)


def budget_too_long(run: CaseRun) -> Iterator[Finding]:
    """Puts half of the limit in place of a long duration. If that is the program's budget, it
    passes in about that time; if it was a count of steps, it passes at once."""
    limit_s = run.evidence.time_limit_s
    durations = _durations(run.code, limit_s / 2) if run.code.has(_CLOCK) else ()
    too_long = (each for each in durations if each[0] >= 0.9 * limit_s)
    for seconds, change in islice(too_long, MOST_BUDGETS_TRIED):
        for again in run.evidence.rerun([change], [run]):
            if again.verdict is Verdict.AC and again.cpu_s > limit_s / 3:
                numbers = {"seconds": seconds, "limit": limit_s, "tried": limit_s / 2}
                yield run.finding("budget_too_long", run.code.place_of(change), numbers)
                return


def _durations(code: Code, tried_s: float) -> Iterator[tuple[float, Change]]:
    """The seconds in each number that may be a duration, and a change that makes it `tried_s`."""
    for pattern, template in _DURATIONS:
        for file, match in code.matches(pattern):
            text = template.format(round(1000 * tried_s))
            yield _value(match) * _SECONDS[match["unit"].lower()], Change(file, *match.span(), text)
    # A bare number may be one on a line about time, or in a call of a function that takes a time.
    takers = code.matches(rf"\b(\w{{1,40}})\([^()\n]{{0,200}}{_ABOUT_TIME}")
    about_time = "|".join(
        [_ABOUT_TIME, *{rf"\b{match[1]}\(" for _file, match in islice(takers, 20)}]
    )
    unit = 0.001 if code.has(r"(?i:milli)|_ms\b|_MS\b") else 1
    for file, line in code.matches(rf"^(?=.{{0,200}}(?:{about_time})).{{1,300}}"):
        for match in re.compile(rf"{_PRODUCT}(?![\w.])").finditer(line.string, *line.span()):
            if not re.match(r" ?\* ?time\.", line.string[match.end() : match.end() + 8]):
                yield _value(match) * unit, Change(file, *match.span(), f"{tried_s / unit:g}")


def _value(match: re.Match[str]) -> float:
    factors = re.sub(r"[_' ]", "", match["product"] or "1").split("*")
    return math.prod(map(float, factors))
