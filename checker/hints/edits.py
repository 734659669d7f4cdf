"""Puts a suspected cause to the test: changes the source, and runs the program again.

A pattern here only raises the suspicion. One that matches innocent code costs a run and no more.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from checker.findings import Finding
from checker.hints.evidence import CaseRun, Change, Code
from checker.judge.failures import exception
from checker.judge.result import Verdict

MOST_TRIED_ALONE = 3  # of one edit's matches
GO_BUFFER_BYTES = 4096


@dataclass(frozen=True)
class Edit:
    code: str  # of the finding, if the edit helps
    grammars: str  # of the languages that it is for
    pattern: str
    template: str  # as `Code.changes` takes it
    worth_trying: Callable[[CaseRun], bool] = lambda _run: True
    strings: bool = False  # whether the pattern sees the text of strings

    def changes(self, code: Code) -> list[Change]:
        if code.language.grammar not in self.grammars.split():
            return []
        return code.changes(self.pattern, self.template, strings=self.strings)


def _bad_index(run: CaseRun) -> bool:
    return exception(run.own) == "IndexError"


def _cut_at_a_buffer(run: CaseRun) -> bool:
    return run.own.verdict is Verdict.WA and len(run.output) % GO_BUFFER_BYTES == 0


def _too_few_values(run: CaseRun) -> bool:
    return run.has_output and 0 < len(run.output.split()) < len(run.answer.split())


def _fraction_due(run: CaseRun) -> bool:
    return run.own.verdict is Verdict.WA and not run.problem.scoring and "." in run.answer


def _exchange_rejected(run: CaseRun) -> bool:
    return run.problem.interactive and run.own.verdict is Verdict.WA


def _brackets_rejected(run: CaseRun) -> bool:
    return _exchange_rejected(run) and "[" in run.own.message


_COMPILED = "go c cpp"
_GO_PRINTS_ONE = r"(fmt\.(?:Println\(|Fprintln\([\w.]+, ?))([\w.]+(?:\[\w+\])?)\)"
_TERM = r"(?<![\w.\])])(?:[\w.]{1,40}(?:\[[^][\n]{1,40}\])*|\([^()\n]{1,80}\))"
_COUNT = r"(?:(?:len)?\([^()\n]{1,80}\)|[\w.]{1,40})"
_CALL_ARGUMENTS = r"(?:[^()\n]|\([^()\n]{0,80}\)){1,200}"
_WORDS = r"""f?["'](?:[^"'\n{]|\{[^}\n]{0,40}\}){0,80}?(?<![%\\])[^\W\d_]{2}"""
_PRINT, _NO_PRINT = r"(?<![\w.])print\((?!.{0,200}stderr)", "(lambda *_, **__: None)("

# These spoil a search's cost as well as an exact answer.
SLIPS = (
    Edit(
        "caret_for_power",
        "python",
        r"\^(?= ?2\b)|(?:(?<=\b10)|(?<=\b2)|(?<=\b10 )|(?<=\b2 ))\^",
        "**",
    ),
    Edit("caret_for_power", _COMPILED, rf"({_TERM}) ?\^ ?2\b", "({1} * {1})"),
    Edit("caret_for_power", _COMPILED, r"\b10 ?\^ ?(-?\d+)", "1e{1}"),
    Edit("caret_for_power", _COMPILED, r"\b2 ?\^ ?(\w+)", "(1 << {1})"),
    Edit(
        "shared_rows",
        "python",
        rf"\[(\[[^][\n]{{0,80}}\](?: ?\* ?{_COUNT})?)\] ?\* ?({_COUNT})",
        "[{1} for _ in range({2})]",
    ),
    Edit("whole_division", _COMPILED, r"(?<![\w.])([1-9])( ?/ ?[2-9])(?![\w.])", "{1}.0{2}"),
    Edit(
        "whole_division",
        "go",
        rf"float64\(({_TERM}) ?/ ?({_COUNT})\)",
        "(float64({1}) / float64({2}))",
    ),
)
_FIXES = (
    Edit(
        "randint_end",
        "python",
        rf"(?<!np\.random\.)\b(randint\({_CALL_ARGUMENTS})\)",
        "{1} - 1)",
        _bad_index,
    ),
    Edit(
        "no_wrap_around",
        "python",
        r"(?<![\w.\]])([\w.]{1,40})\[(\w+ ?\+ ?1)\]",
        "{1}[({2}) % len({1})]",
        _bad_index,
    ),
    Edit(
        "not_flushed",
        "go",
        r"NewWriter(?:Size)?\((os\.Stdout)[^()\n]{0,40}\)",
        "NewWriterSize({1}, 1)",
        _cut_at_a_buffer,
    ),
    Edit(
        "run_together",
        _COMPILED,
        r'([pP]rintf\((?:\w+, ?)?"[^"\n]{0,80}%[\d.l]{0,9}[dfgsv])"',
        '{1}\\n"',
        _too_few_values,
        strings=True,
    ),
    *SLIPS,
    Edit("floor_division", "python", "//", "/", _fraction_due),
    # In an exchange there is no output to repair, so the program is made to print another.
    Edit("printed_list", "python", rf"{_PRINT}(?=[\w\[])", "print(*", _brackets_rejected),
    Edit("printed_list", "python", rf"{_PRINT}(?=[\w\[])", 'print(sep="", *', _brackets_rejected),
    Edit("printed_bytes", "go", _GO_PRINTS_ONE, "{1}string({2}))", _brackets_rejected),
    Edit("prompt", "python", rf"\binput\({_CALL_ARGUMENTS}\)", "input()", _exchange_rejected),
    Edit("extra_output", "python", f"{_PRINT}(?={_WORDS})", _NO_PRINT, _exchange_rejected, True),
    Edit("extra_output", "python", f"{_PRINT}(?!.{{0,200}}flush)", _NO_PRINT, _exchange_rejected),
    Edit(
        "extra_output",
        "go",
        rf"fmt\.(?:Print(ln|f)?\(|Fprint(ln|f)?\(\w+, ?)(?={_WORDS})",
        "fmt.Sprint{1}{2}(",
        _exchange_rejected,
        strings=True,
    ),
    Edit("extra_output", "cpp", f"cout(?= ?<< ?{_WORDS})", "cerr", _exchange_rejected, True),
)

_FILE_NAME = r"""(["'])[^"'\n]{0,200}\.(?:txt|in|out|ans|dat|csv|tsv)\1"""

# A call whose error nobody reads, and a type that makes the same call and reports the error.
_UNCHECKED_SCAN = r"(?:^|(?<=[{;]))[ \t]*(fmt)\.(?:Fs|S)can(?:f|ln)?\("
_WATCHED_SCANS = """
type sokolScan int

func (at sokolScan) report(_ int, err error) {
	if err != nil {
		panic(fmt.Sprint("scan ", int(at), " failed: ", err))
	}
}
func (at sokolScan) Scan(a ...any) { at.report(fmt.Scan(a...)) }
func (at sokolScan) Scanln(a ...any) { at.report(fmt.Scanln(a...)) }
func (at sokolScan) Scanf(f string, a ...any) { at.report(fmt.Scanf(f, a...)) }
type sokolReader = interface{ Read([]byte) (int, error) }
func (at sokolScan) Fscan(r sokolReader, a ...any) { at.report(fmt.Fscan(r, a...)) }
func (at sokolScan) Fscanln(r sokolReader, a ...any) { at.report(fmt.Fscanln(r, a...)) }
func (at sokolScan) Fscanf(r sokolReader, f string, a ...any) { at.report(fmt.Fscanf(r, f, a...)) }
"""
_SCAN_ERRORS = (
    ("scan_needs_address", "type not a pointer|can't scan type"),
    ("scan_line_end", "newline"),
    ("scan_wrong_type", "expected integer|strconv|bad verb"),
    ("scan_past_input", "EOF"),
)


def fixes(run: CaseRun) -> Iterator[Finding]:
    """The first edit with which the program passes: at one place, or else at all of them."""
    for edit in _FIXES:
        changes = edit.changes(run.code) if edit.worth_trying(run) else []
        alone = [[change] for change in changes[:MOST_TRIED_ALONE]]
        for tried in [*alone, changes] if len(changes) > 1 else alone:
            if run.passes_with(tried):
                yield run.finding(edit.code, run.code.place_of(tried[0]))
                return


def files_for_streams(run: CaseRun) -> Iterator[Finding]:
    """For a program that carries on when it cannot open a file, so that no message says so."""
    code = run.code
    if (code.is_python and exception(run.own)) or len(run.evidence.failed) < len(run.evidence.runs):
        return
    changes = [
        Change(file, *name.span(), '"/dev/stdout"' if is_output else '"/dev/stdin"')
        for file, name in code.matches(_FILE_NAME, strings=True)
        for is_output in [re.search(r"(out|ans|res)[^/\\]*$", name[0], re.I)]
    ]
    if changes and run.passes_with(changes):
        yield run.finding("uses_files", code.place_of(changes[0]))


def failed_scan(run: CaseRun) -> Iterator[Finding]:
    """Go's Scan functions fail without a word and leave zeros behind, so ask them for the error."""
    code = run.code
    if code.language.grammar != "go":
        return
    calls = [
        Change(file, *call.span(1), f"sokolScan({number})")
        for number, (file, call) in enumerate(code.matches(_UNCHECKED_SCAN))
    ]
    if not calls:
        return
    end = len(code.sources[calls[0].file])
    watched = [*calls, Change(calls[0].file, end, end, _WATCHED_SCANS)]
    # A program that solves a case in spite of a failed call does not need what that call reads.
    passed = [r for r in run.evidence.runs if r.shown and r.own.verdict is Verdict.AC][:1]
    passed = [] if run.problem.scoring else passed  # there a valid output may ignore the input
    results = list(run.evidence.rerun(watched, [*passed, run]))[len(passed) :]
    failed = results and re.search(r"^panic: scan (\d{1,6}) failed: (.*)", results[0].message, re.M)
    if not failed or int(failed[1]) >= len(calls):
        return
    found = next((name for name, error in _SCAN_ERRORS if re.search(error, failed[2])), None)
    # An interactive judge ends the input when it rejects a line.
    if found and not (run.problem.interactive and found == "scan_past_input"):
        yield run.finding(found, code.place_of(calls[int(failed[1])]), values={"error": failed[2]})
