"""What verifying a package yields, and that for a terminal and as JUnit XML."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import indent
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement, tostring

from click import style

from checker.judge.points import format_points
from checker.judge.result import CaseResult, Verdict
from checker.report.escape import visible
from checker.report.text import FAILED, PASSED
from checker.report.words import seconds_text, verdict_words
from sokol_i18n import N_, _, ngettext

Severity = Literal["fault", "warning", "skipped"]
BLOCK = 5
NOT_RUN = "-"
MARKS: dict[Severity, tuple[str, str | None]] = {  # the words and their colour
    "skipped": (N_("- skipped"), None),
    "warning": (N_("! warning"), "yellow"),
    "fault": (N_("✗ fault"), "red"),
}


@dataclass(frozen=True)
class Remark:
    file: str  # within the package; empty if the message names it
    message: str
    severity: Severity = "fault"

    def __str__(self) -> str:
        return f"{self.file}: {self.message}" if self.file else self.message


@dataclass(frozen=True)
class Check:
    name: str  # "inputs are valid"
    remarks: tuple[Remark, ...] = ()

    def of(self, severity: Severity) -> list[Remark]:
        return [remark for remark in self.remarks if remark.severity == severity]


@dataclass(frozen=True)
class SubmissionRow:
    """One kept submission's results."""

    name: str  # "accepted/reference.py"
    results: Mapping[str, CaseResult] = field(default_factory=dict)  # of the cases that ran
    score: float | None = None
    max_score: float | None = None
    as_expected: bool = True

    @property
    def points(self) -> float | None:
        """The score out of 100, where the package states a maximum."""
        return (
            100 * self.score / self.max_score if self.score is not None and self.max_score else None
        )


@dataclass(frozen=True)
class Verification:
    problem: str
    sandbox: str
    checks: tuple[Check, ...]
    cases: tuple[str, ...] = ()
    rows: tuple[SubmissionRow, ...] = ()
    time_limit_s: float | None = None
    derived: bool = False  # the package states no time limit
    seconds: float = 0.0

    def of(self, severity: Severity) -> list[Remark]:
        return [remark for check in self.checks for remark in check.of(severity)]

    @property
    def passed(self) -> bool:
        return not self.of("fault")


@dataclass(frozen=True)
class _Block:
    """A few neighbouring cases of one group."""

    title: str  # the group's, over its first block
    number: int  # of the block's first case, within the group
    cases: Sequence[str]
    width: int


def verification_text(verification: Verification, width: int = 100) -> str:
    """With colours, which `click.echo` drops for a pipe and `click.unstyle` removes."""
    parts = [verification.problem]
    if verification.time_limit_s:
        count = len(verification.cases)
        limit = _("time limit {seconds:g} s")
        if verification.derived:
            limit = _("time limit {seconds:g} s (derived)")
        parts += [ngettext("{n} case", "{n} cases", count).format(n=count)]
        parts += [limit.format(seconds=verification.time_limit_s), verification.sandbox]
    lines = [style(visible(" · ".join(parts)), bold=True), ""]
    if verification.rows:
        lines += _grid(verification, width)
    remarks = [
        f"  {style(_(mark), fg=colour, dim=not colour)}  {indent(visible(text), ' ' * 6).lstrip()}"
        for severity, (mark, colour) in MARKS.items()
        for text in _texts(verification, severity)
    ]
    return "\n".join([*lines, *remarks, *[""] * bool(remarks), _summary(verification)])


def _texts(verification: Verification, severity: Severity) -> Iterator[str]:
    remarks = verification.of(severity)
    if severity != "skipped":
        yield from map(str, remarks)
        return
    for message, alike in groupby(remarks, lambda remark: remark.message):
        yield "\n".join([f"{message.removesuffix('.')}:", *(remark.file for remark in alike)])


def _grid(verification: Verification, width: int) -> Iterator[str]:
    rows = verification.rows
    names = max(len(row.name) for row in rows)
    bands = _bands(verification.cases, max(width - names - 24, 36))
    for band in bands:
        for heads in ([b.title for b in band], [str(b.number) for b in band]):
            line, column = "", names + 6
            for head, block in zip(heads, band, strict=True):
                line, column = line.ljust(column) + head, column + block.width + 1
            yield style(visible(line).rstrip(), dim=True)
        for row in rows:
            marks = " ".join(_cells(row, block) for block in band)
            totals = _totals(row) if band is bands[-1] else ""
            mark = PASSED if row.as_expected else FAILED
            yield f"  {mark} {visible(row.name):{names}}  {marks}{totals}".rstrip()
        yield ""
    seen = {result.verdict for row in rows for result in row.results.values()}
    key = [f"{_symbol(verdict)} {verdict_words(verdict)}" for verdict in Verdict if verdict in seen]
    if any(len(row.results) < len(verification.cases) for row in rows):
        key.append(f"{NOT_RUN} " + _("not run"))
    yield style(f"    {'   '.join(key)}", dim=True)
    yield ""


def _bands(cases: Sequence[str], room: int) -> list[list[_Block]]:
    bands: list[list[_Block]] = [[]]
    for folder, members in groupby(cases, lambda name: name.rpartition("/")[0]):
        group, title = list(members), folder.rpartition("/")[2]
        for start in range(0, len(group), BLOCK):
            own = group[start : start + BLOCK]
            # The group's last block leaves room for the rest of its title.
            rest = len(title) - start - start // BLOCK if own[-1] == group[-1] else 0
            width = max(len(own), len(str(start + 1)), rest)
            block = _Block("" if start else title, start + 1, own, width)
            if sum(each.width + 1 for each in bands[-1]) + block.width > room and bands[-1]:
                bands.append([])
            bands[-1].append(block)
    return bands


def _cells(row: SubmissionRow, block: _Block) -> str:
    cells = "".join(_cell(row.results.get(name)) for name in block.cases)
    return cells + " " * (block.width - len(block.cases))


def _cell(result: CaseResult | None) -> str:
    if result is None:
        return style(NOT_RUN, dim=True)
    return style(_symbol(result.verdict), fg="green" if result.verdict is Verdict.AC else "red")


def _symbol(verdict: Verdict) -> str:
    return "." if verdict is Verdict.AC else verdict[0]


def _totals(row: SubmissionRow) -> str:
    slowest = max((result.cpu_s for result in row.results.values()), default=0.0)
    time = f"  {seconds_text(slowest):>7}"
    if row.score is None:
        return time
    score = format_points(row.score, row.max_score or 100).rjust(6)
    return f"{time}  " + _("{points} points").format(points=score)


def _summary(verification: Verification) -> str:
    faults, warnings, skipped = (len(verification.of(each)) for each in reversed(MARKS))
    counts = {
        ngettext("{n} fault", "{n} faults", faults): faults,
        ngettext("{n} warning", "{n} warnings", warnings): warnings,
        _("{n} skipped"): skipped,
    }
    notes = ", ".join(words.format(n=count) for words, count in counts.items() if count)
    words = (
        _("Failed {name} in {seconds:.1f} s") if faults else _("Verified {name} in {seconds:.1f} s")
    )
    headline = words.format(name=visible(verification.problem), seconds=verification.seconds)
    return style(headline, fg="red" if faults else "green", bold=True) + (
        f": {notes}." if notes else "."
    )


def junit_xml(verifications: Sequence[Verification]) -> bytes:
    root = Element("testsuites", name="sokol verify")
    for verification in verifications:
        name = visible(verification.problem)
        suite = SubElement(root, "testsuite", name=name, time=f"{verification.seconds:.3f}")
        suite.extend([_test(name, check) for check in verification.checks])
        _count(suite)
    _count(root)
    ElementTree.indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _test(problem: str, check: Check) -> Element:
    test = Element("testcase", classname=problem, name=visible(check.name))
    if faults := check.of("fault"):
        headline = _text(faults).partition("\n")[0]
        SubElement(test, "failure", message=headline).text = _text(faults)
    elif skipped := check.of("skipped"):
        SubElement(test, "skipped", message=_text(skipped))
    if warnings := check.of("warning"):
        SubElement(test, "system-out").text = _text(warnings)
    return test


def _text(remarks: Sequence[Remark]) -> str:
    # XML cannot hold most control characters, even escaped.
    return visible("\n".join(map(str, remarks)))


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
        element.set(attribute, str(len(list(element.iter(tag)))))
