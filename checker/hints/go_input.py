"""Rules for Go's Scan functions, which fail without a word and leave zeros behind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from checker.hints.code import Code, Line
from checker.hints.evidence import Cause, Failure
from checker.package.comparison import number
from checker.submission.syntax import text_of
from sokol_i18n import N_

MOST_ARGUMENTS = 40  # of Scan calls, whose declarations are looked up
FIRST_BYTES, LARGE_INPUT_BYTES = 2000, 1 << 20

NO_AMPERSAND = N_(
    "A Scan call is given a value, so it reads nothing. Give it the variable's address, with &."
)
ONLY_INTEGERS = N_(
    "The input has numbers that are not whole, and the program scans only integers. "
    "Read them into a float64."
)
WORD_NOT_READ = N_(
    "The input has words, such as names, and the program scans only numbers. "
    "Read each word into a string, even if it is not needed."
)
NO_LINE_END = N_("Fscanf does not read past the end of a line by itself. Use Fscan, which does.")
SCAN_BY_BYTE = N_(
    "fmt.Scan reads the input byte by byte, which is slow on a large one. "
    "Read with fmt.Fscan from a bufio.NewReader(os.Stdin)."
)

_DECLARATIONS = ("var_spec", "parameter_declaration", "short_var_declaration", "field_declaration")
_OTHER_READS = {"ReadString", "ReadLine", "ReadByte", "ReadBytes", "ReadAll", "NewScanner"}


@dataclass(frozen=True)
class _Scanned:
    by_address: bool
    kind: str  # "int", "float" or "string"; empty if that is not plain from its declarations
    line: Line


def wrong_scan(failure: Failure) -> Cause | None:
    code = failure.code
    if code.language.grammar != "go":
        return None
    scanned = list(islice(_scanned(code), MOST_ARGUMENTS))
    if value := next((each for each in scanned if each.kind and not each.by_address), None):
        return Cause(NO_AMPERSAND, value.line)
    kinds = {each.kind for each in scanned}
    if not kinds or "" in kinds or code.words.keys() & _OTHER_READS or failure.problem.interactive:
        return None
    tokens = failure.case.read_input()[:FIRST_BYTES].split()[:-1]
    if "string" not in kinds and any(number(token) is None for token in tokens):
        return Cause(WORD_NOT_READ)
    if kinds == {"int"} and any(b"." in token for token in tokens):
        return Cause(ONLY_INTEGERS)
    # One that fills a slice is in a loop, so it meets the end of a line.
    line = code.line_matching(r"Fscanf \( (?!os ).* \[")
    return Cause(NO_LINE_END, line) if line and "\\n" not in code.text_of(line) else None


def unbuffered_scan(failure: Failure) -> Cause | None:
    words = failure.code.words if failure.code.language.grammar == "go" else {}
    unbuffered = "Scan" in words and not words.keys() & {"NewReader", "NewReaderSize", "NewScanner"}
    if unbuffered and len(failure.case.read_input()) > LARGE_INPUT_BYTES:
        return Cause(SCAN_BY_BYTE, words["Scan"])
    return None


def _scanned(code: Code) -> Iterator[_Scanned]:
    declarations: dict[str, list[str]] = {}
    for node, _line in code.syntax:
        if node.type in _DECLARATIONS:
            names = node.children_by_field_name("name") or node.children_by_field_name("left")
            values = node.child_by_field_name("right")
            variables = re.findall(r"\w+", " ".join(map(text_of, names)))
            each_own = values.named_children if values else []
            for i, name in enumerate(variables):
                declared = each_own[i] if len(each_own) == len(variables) else node
                declarations.setdefault(name, []).append(text_of(declared))
    for node, line in code.syntax:
        arguments = node.child_by_field_name("arguments")
        function = text_of(node.child_by_field_name("function")) if arguments else ""
        if arguments and (call := re.fullmatch(r"fmt\.(Fs|S)can(f|ln)?", function)):
            # Before the variables come the reader of an Fscan and the format of a Scanf.
            for value in arguments.named_children[(call[1] == "Fs") + (call[2] == "f") :]:
                text = text_of(value)[:200]
                variable = re.findall(r"\w+", re.sub(r"\[.*?\]", "", text))[-1:]
                kind = _kind(declarations.get("".join(variable), []))
                yield _Scanned(text.startswith("&"), kind, line)


def _kind(declarations: list[str]) -> str:
    """The one basic type that all of these declarations name, with no pointer."""
    found = [re.findall(r"\b(int|float|string)\d*\b|[*&]|new\(", each) for each in declarations]
    kinds = {kind for each in found for kind in each or [""]}
    return kinds.pop() if len(kinds) == 1 else ""
