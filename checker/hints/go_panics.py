"""What Go's panics mean. The first pattern that fits counts."""

import re

from checker.hints.code import Line
from checker.hints.evidence import Cause, Failure
from sokol_i18n import N_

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
