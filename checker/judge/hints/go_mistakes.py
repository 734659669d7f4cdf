"""Rules for Go: what its panics mean, and mistakes in reading the input."""

import re
from collections.abc import Iterator
from itertools import islice

from checker.judge.hints.code import Code, Line
from checker.judge.hints.evidence import Cause, Failure
from checker.judge.result import Verdict
from checker.submission.syntax import text_of
from sokol_i18n import N_

NO_AMPERSAND = N_(
    "A Scan call is given a value, so it reads nothing. Give it the variable's address, with &."
)
SCAN_BY_LINE = N_(
    "fmt.Scan reads the input byte by byte, which is slow on a large one. "
    "Read with fmt.Fscan from a bufio.NewReader(os.Stdin)."
)
LARGE_INPUT_BYTES = 1 << 20
MOST_ARGUMENTS = 20  # of Scan calls, whose declarations are looked up

_PANICS = (
    (
        r"index out of range \[-\d+\]",
        N_(
            "An index is negative. Go does not count those from the end, and % keeps the sign: "
            "on a ring, the item before i is (i + n - 1) % n."
        ),
    ),
    (
        r"index out of range \[\d+\] with length 0",
        N_(
            "A slice is empty when it is indexed. Give it a length with make([]T, n), after n "
            "has been read, or fill it with append."
        ),
    ),
    (
        r"index out of range \[(\d+)\] with length \1\b",
        N_(
            "An index is one past the end. A slice of length n has the indices 0 to n - 1, so "
            "check for <= in a loop, for i + 1, and for numbers that the input counts from 1."
        ),
    ),
    (
        r"index out of range|slice bounds out of range",
        N_("An index is past the end. A slice of length n has the indices 0 to n - 1."),
    ),
    (
        r"integer divide by zero",
        N_("A divisor is 0. Check the formula; if 0 is possible, treat that case apart."),
    ),
    (
        r"invalid argument to Int",
        N_("rand.Intn(n) needs n above 0. Check the smallest input, and that it was read."),
    ),
    (r"assignment to entry in nil map", N_("A map is used before it is made with make(...).")),
)


def go_panic(failure: Failure) -> Cause | None:
    report = str(failure.own.message)
    for pattern, text in _PANICS if failure.code.language.grammar == "go" else ():
        if re.search(rf"^panic: .*{pattern}", report, re.M):
            places = re.findall(r"^\t(\S.*?\.go):(\d{1,9})", report, re.M)
            own = (Line(name, int(n)) for name, n in places if name in failure.code.sources)
            return Cause(text, next(own, None))
    return None


def scan_without_address(failure: Failure) -> Cause | None:
    code = failure.code
    if code.language.grammar != "go":
        return None
    for argument, line in islice(_scanned_without_ampersand(code), MOST_ARGUMENTS):
        if _is_plain_value(argument, code):
            return Cause(NO_AMPERSAND, line)
    return None


def unbuffered_scan(failure: Failure) -> Cause | None:
    if failure.code.language.grammar != "go" or failure.own.verdict is not Verdict.TLE:
        return None
    words = failure.code.words
    unbuffered = "Scan" in words and not words.keys() & {"NewReader", "NewReaderSize", "NewScanner"}
    if unbuffered and len(failure.case.read_input()) > LARGE_INPUT_BYTES:
        return Cause(SCAN_BY_LINE, words["Scan"])
    return None


def _scanned_without_ampersand(code: Code) -> Iterator[tuple[str, Line]]:
    for node, line in code.syntax:
        arguments = node.child_by_field_name("arguments")
        function = text_of(node.child_by_field_name("function")) if arguments else ""
        if arguments and (name := re.fullmatch(r"fmt\.([FS]s|S)can(f|ln)?", function)):
            # Before the variables come the reader of an Fscan and the format of a Scanf.
            values = map(text_of, arguments.named_children[(name[1] != "S") + (name[2] == "f") :])
            yield from ((value, line) for value in values if not value.startswith("&"))


def _is_plain_value(argument: str, code: Code) -> bool:
    """Whether its variable is declared as a number or a string, or as a slice of them."""
    variable = re.match(r"\w+", argument)
    declared = []
    for node, _line in code.syntax:
        if node.type in ("var_spec", "parameter_declaration", "short_var_declaration"):
            names = node.children_by_field_name("name") or node.children_by_field_name("left")
            if variable and variable[0] in re.findall(r"\w+", " ".join(map(text_of, names))):
                declared.append(text_of(node))
    return bool(declared) and all(
        re.search(r"\b(u?int\d*|float\d+|string)\b", each) and not re.search(r"[*&]|new\(", each)
        for each in declared
    )
