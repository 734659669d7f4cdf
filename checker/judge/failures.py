"""Says why a program did not compile or did not finish, in the student's own terms."""

import re

from checker.judge.result import Verdict
from checker.package.model import Limits, Program
from checker.submission.source import with_own_names
from sandbox.build import Build
from sandbox.languages import CPP, C, language_of
from sandbox.records import Outcome, Run

MOST_LINES, LONGEST_LINE = 30, 300

# By number, as Linux has them: the host may be another system.
_SIGNALS = {
    2: "SIGINT",
    4: "SIGILL, an illegal instruction; often a function that ends without returning its value",
    6: "SIGABRT: it aborted, as a failed assertion does",
    7: "SIGBUS, a bad memory access",
    8: "SIGFPE: an integer division by zero",
    9: "SIGKILL, which came from the program itself",
    11: "SIGSEGV, a bad memory access: an index out of range, a null pointer or endless recursion",
    13: "SIGPIPE: it wrote to a closed pipe",
    15: "SIGTERM, which came from the program itself",
    25: "SIGXFSZ: it wrote a file larger than the output limit",
}


def excerpt(data: bytes | str) -> str:
    """Text short enough to show: its first and last lines, each of a bounded length."""
    text = data if isinstance(data, str) else data.decode(errors="backslashreplace")
    lines = text.strip("\n").split("\n")
    if len(lines) > MOST_LINES:
        half = MOST_LINES // 2
        lines[half:-half] = [f"… {len(lines) - 2 * half} more lines …"]
    return "\n".join(line[:LONGEST_LINE] + "…" * (len(line) > LONGEST_LINE) for line in lines)


def in_own_names(text: str, build: Build, program: Program) -> str:
    """Put back the name that the student gave the file."""
    text = re.sub(
        r"(/tmp/sokol-\w+)?/(box/work|tmp/build|tmp/work)/|(?<![\w.])\./(?=\w+\.\w+:)", "", text
    )
    return with_own_names(text, build.source, program)


def errors_in_own_names(errors: bytes, build: Build, program: Program) -> bytes:
    text = in_own_names(errors.decode(errors="surrogateescape"), build, program)
    return text.encode(errors="surrogateescape")


def compile_failure(build: Build, program: Program, limits: Limits) -> str:
    if build.outcome.succeeded:
        return ""
    reasons = {
        "cpu": f"compiling took more than {limits.compilation_time_s} s",
        "idle": "the compiler waited for input that never came",
        "memory": f"compiling took more than {limits.compilation_memory_mib} MiB of memory",
        "output": "the compiler wrote too much",
    }
    if reason := reasons.get(build.outcome.stopped):
        return reason
    words = in_own_names(excerpt(build.outcome.stderr), build, program)
    for name, data in program.files.items():
        if language_of(name) and (note := _encoding_note(name, data)):
            # C takes any bytes in a comment or string, so its complaint may be of something else.
            lenient = build.source.language in (C, CPP) and b"\0" not in data
            return f"{words}\n{note}" if lenient else note
    return words or "the compiler failed without a word"


def _encoding_note(name: str, data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        # A few letters fit several code pages, so all that fit are named.
        fits = from_bytes(data, cp_isolation=["utf_16", "cp1251", "cp1252"], threshold=10)
        names = " or ".join(fit.encoding.replace("_", "-") for fit in fits)
        looks = f" (it looks like {names})" if names else ""
        return f"{name} is not in the UTF-8 encoding{looks}. Save it as UTF-8 and try again."
    return ""


def run_failure(
    outcome: Outcome, run: Run, build: Build, program: Program
) -> tuple[Verdict, str] | None:
    """The verdict that the run itself earns, whatever it printed."""
    if outcome.succeeded:
        return None
    limits, interactive = run.limits, run.linked
    too_large = f"needed more than {limits.memory_mib} MiB of memory"
    match outcome.stopped:
        case "memory":
            return Verdict.MLE, too_large
        case "output":
            return Verdict.OLE, (
                f"printed more than {limits.output_mib} MiB, counting the error stream too"
            )
        case "cpu":
            return Verdict.TLE, f"used more than {limits.cpu_s:g} s of processor time"
        case "idle" if interactive:
            return Verdict.TLE, (
                "was idle: it waited for the judge while the judge waited for it. Flush after each "
                "line: print(..., flush=True) in Python, Flush() on a bufio.Writer in Go"
            )
        case "idle":
            return Verdict.TLE, (
                f"was idle for more than {limits.idle_s:g} s: it slept, or waited for input that "
                "never came"
            )
    language = build.source.language
    errors = outcome.stderr.decode(errors="backslashreplace")
    start = re.search(language.crash, errors, re.M)
    report = in_own_names(excerpt(errors[start.start() if start else 0 :]), build, program)
    # A runtime refuses an absurd request without asking the kernel, so no peak shows it.
    if re.search(language.out_of_memory, errors, re.M):
        return Verdict.MLE, too_large
    return Verdict.RTE, f"{how_it_ended(outcome)}\n{report}".rstrip()


def how_it_ended(outcome: Outcome) -> str:
    if outcome.stopped:
        return f"was stopped at its {outcome.stopped} limit"
    if outcome.status < 0:
        return f"was killed by {_SIGNALS.get(-outcome.status, f'signal {-outcome.status}')}"
    return f"exited with status {outcome.status}"
