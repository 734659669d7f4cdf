"""Says why a program did not compile or did not finish, in the student's own terms."""

import re

from checker.judge.result import CaseResult, Verdict
from checker.message import Message
from checker.package.model import Limits, Program
from checker.search.trace import without_trace
from checker.submission.source import with_own_names
from checker.submission.text import as_text, is_utf16, wrong_encoding
from sandbox.build import Build
from sandbox.languages import Language, is_source
from sandbox.records import Outcome, Run
from sokol_i18n import N_, _, ngettext

MOST_LINES, LONGEST_LINE = 30, 300
LONGEST_KIND = 200
_EXCEPTION = re.compile(
    r"^([\w.]+(?:Error|Exception)|StopIteration)\b|^(?:panic|fatal error): ([a-z :]+)"
    r"|^terminate called after throwing an instance of '(.+)'",
    re.M,
)
_FRAME = re.compile(r'^  File (".*line \d+)|^\t(\S+\.go:\d+)', re.M)
_SANDBOX_FOLDER = re.compile(
    r"(/tmp/sokol-\w+)?/(box/work|tmp/build|tmp/work)/|(?<![\w.])\./(?=\w+\.\w+:)"
)

# By number, as Linux has them: the host may be another system.
_SIGNALS = {
    2: "SIGINT",
    4: N_("SIGILL, an illegal instruction; often a function that ends without returning its value"),
    6: N_("SIGABRT: it aborted, as a failed assertion does"),
    7: N_("SIGBUS, a bad memory access"),
    8: N_("SIGFPE: an integer division by zero"),
    9: N_("SIGKILL, which came from the program itself"),
    11: N_(
        "SIGSEGV, a bad memory access: an index out of range, a null pointer or endless recursion"
    ),
    13: N_("SIGPIPE: it wrote to a closed pipe"),
    15: N_("SIGTERM, which came from the program itself"),
    25: N_("SIGXFSZ: it wrote a file larger than the output limit"),
}
_IDLE = {
    "idle": N_("was idle for more than {idle:g} s: it slept, or waited for input that never came"),
    "replies_unread": N_(
        "was idle: the judge's replies went unread, so both sides waited to write more. "
        "Read each reply before sending more lines"
    ),
    "both_wait": N_(
        "was idle: it waited for the judge while the judge waited for it. Either its last line was "
        "not ended and flushed, as by {flush}, or it reads more than the judge sends"
    ),
}
_STOPPED = {
    "cpu": N_("was stopped at its cpu limit"),
    "idle": N_("was stopped at its idle limit"),
    "memory": N_("was stopped at its memory limit"),
    "output": N_("was stopped at its output limit"),
    "peer": N_("was stopped when the other side ended the exchange"),
}


def excerpt(data: bytes | str) -> str:
    """Text short enough to show: its first and last lines, each of a bounded length."""
    text = data if isinstance(data, str) else data.decode(errors="backslashreplace")
    lines = text.strip("\n").split("\n")
    if len(lines) > MOST_LINES:
        half = MOST_LINES // 2
        left_out = len(lines) - 2 * half
        gap = ngettext("… {n} more line …", "… {n} more lines …", left_out)
        lines[half:-half] = [gap.format(n=left_out)]
    return "\n".join(line[:LONGEST_LINE] + "…" * (len(line) > LONGEST_LINE) for line in lines)


def errors_in_own_names(errors: bytes, build: Build, program: Program) -> bytes:
    """Replaces the sandbox's paths by the names that the student gave the files."""
    text = _SANDBOX_FOLDER.sub("", errors.decode(errors="surrogateescape"))
    return with_own_names(text, build.source, program).encode(errors="surrogateescape")


def compile_failure(build: Build, program: Program, limits: Limits) -> str:
    """Why it did not compile; empty if it did."""
    if build.outcome.succeeded:
        return ""
    return Message.of(lambda: _compile_failure(build, program, limits))


def _compile_failure(build: Build, program: Program, limits: Limits) -> str:
    match build.outcome.stopped:
        case "cpu":
            return _("compiling took more than {n} s").format(n=limits.compilation_time_s)
        case "idle":
            return _("the compiler waited for input that never came")
        case "memory":
            text = _("compiling took more than {n} MiB of memory")
            return text.format(n=limits.compilation_memory_mib)
        case "output":
            return _("the compiler wrote too much")
    language = build.source.language
    errors = errors_in_own_names(build.outcome.stderr, build, program)
    # A compiler quotes lines of the source, in whatever encoding they were saved.
    words = excerpt(re.sub(rb"(?m)^ *\d+ \| .*", _in_utf8, errors, count=MOST_LINES))
    if note := encoding_note(program, language):
        # Where comments and strings may hold any bytes, the error may have another cause.
        in_utf16 = any(
            is_utf16(data) for n, data in program.files.items() if is_source(n, language)
        )
        return note if language.needs_utf8 or in_utf16 else f"{words}\n{note}"
    return words or _("the compiler failed without a word")


def encoding_note(program: Program, language: Language) -> str:
    """On the first source that is not in UTF-8; empty if all are."""
    sources = (name for name in program.files if is_source(name, language))
    return next(filter(None, (wrong_encoding(name, program.files[name]) for name in sources)), "")


def _in_utf8(line: re.Match[bytes]) -> bytes:
    return line[0] if line[0].isascii() else as_text(line[0]).encode()


def run_failure(
    outcome: Outcome, run: Run, build: Build, program: Program
) -> tuple[Verdict, str, str] | None:
    """The verdict that the run itself earns, whatever it printed, with its kind and message."""
    if outcome.succeeded:
        return None
    language, limits = build.source.language, run.limits
    errors = _readable(outcome, build, program)
    # A runtime refuses an absurd request without asking the kernel, so no peak shows it.
    refused = not outcome.stopped and re.search(language.out_of_memory, errors, re.M)
    if outcome.stopped == "memory" or refused:
        verdict, kind, text = Verdict.MLE, "memory", N_("needed more than {memory} MiB of memory")
    elif outcome.stopped == "output":
        verdict, kind = Verdict.OLE, "output"
        text = N_("printed more than {output} MiB, counting the error stream too")
    elif outcome.stopped == "cpu":
        verdict, kind, text = Verdict.TLE, "cpu", N_("used more than {cpu:g} s of processor time")
    elif outcome.stopped == "idle":
        kind = "replies_unread" if outcome.unread_input else "both_wait"
        verdict, kind = Verdict.TLE, kind if run.linked else "idle"
        text = _IDLE[kind]
    else:
        report = _crash_report(errors, language) or errors
        return (
            Verdict.RTE,
            _crash_kind(outcome, report),
            Message.of(lambda: f"{how_it_ended(outcome)}\n{excerpt(report)}".rstrip()),
        )
    return (
        verdict,
        kind,
        Message.of(
            lambda: _(text).format(
                memory=limits.memory_mib,
                output=limits.output_mib,
                cpu=limits.cpu_s,
                idle=limits.idle_s,
                flush=language.flush,
            )
        ),
    )


def with_survived_crash(message: str, outcome: Outcome, build: Build, program: Program) -> str:
    """Adds the report of a crash that did not end the program, as one in a Python thread."""
    report = _crash_report(_readable(outcome, build, program), build.source.language)
    if not report:
        return message
    lead = N_("It ended normally, but its error stream reports a crash:")
    return Message.of(lambda: f"{message}\n{_(lead)}\n{excerpt(report)}".strip())


def how_it_ended(outcome: Outcome) -> str:
    """Completes a sentence that begins with the program's name."""
    if outcome.stopped:
        return _(_STOPPED[outcome.stopped])
    if outcome.status >= 0:
        return _("exited with status {status}").format(status=outcome.status)
    if signal := _SIGNALS.get(-outcome.status):
        return _("was killed by {signal}").format(signal=_(signal))
    return _("was killed by signal {number}").format(number=-outcome.status)


def exception(result: CaseResult) -> str:
    """The name of the exception or the panic that ended the run; empty if none did."""
    return _exception_in(result.message) if result.verdict is Verdict.RTE else ""


def _exception_in(report: str) -> str:
    return "".join(["", *_EXCEPTION.findall(report)][-1])


def _crash_kind(outcome: Outcome, report: str) -> str:
    if name := _exception_in(report):
        return " ".join([name, *map("".join, _FRAME.findall(report)[-3:])])[:LONGEST_KIND]
    return "exit_status" if outcome.status > 0 else f"signal {-outcome.status}"


def _readable(outcome: Outcome, build: Build, program: Program) -> str:
    errors = errors_in_own_names(without_trace(outcome.stderr), build, program)
    return errors.decode(errors="backslashreplace")


def _crash_report(errors: str, language: Language) -> str:
    """The error stream from where a crash report starts; empty if there is none."""
    start = re.search(language.crash, errors, re.M)
    return errors[start.start() :] if start and start[0] else ""
