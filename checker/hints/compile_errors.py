"""Compilers' messages that beginners meet and cannot read. The first pattern that fits counts."""

import re

from checker.hints.evidence import Cause
from checker.hints.python_messages import NOT_INSTALLED
from checker.hints.slips_in_code import CARET
from sokol_i18n import N_

_CAUSES = (
    (
        r"^(Indentation|Tab)Error",
        N_(
            "The indentation is uneven. Indent every line of a block by the same number of "
            "spaces, with no tabs among them."
        ),
    ),
    (
        r"^SyntaxError: invalid (non-printable )?character|invalid character U\+|stray '\\\d",
        N_(
            "The code has a character that only looks like a space, a quote or a minus, as "
            "happens after copying from a document or a web page. Type it again."
        ),
    ),
    (
        r"^ +[!%]\w.*\n +\^\nSyntaxError",
        N_("Lines that start with ! or % work only in a notebook. Remove them from a .py file."),
    ),
    (
        r"^SyntaxError: ('.' was never closed|unmatched|closing parenthesis)",
        N_("The brackets do not pair up. Count them on the line that is named."),
    ),
    (
        r"^SyntaxError: .*Maybe you meant '=='",
        N_("= assigns a value. To compare two values, write ==."),
    ),
    (
        r"^SyntaxError: Missing parentheses in call to 'print'",
        N_("This is Python 3, where print needs brackets: print(x)."),
    ),
    (
        r"^SyntaxError: expected ':'",
        N_("A line that starts a block, such as if, for or def, must end with a colon."),
    ),
    (
        r"^    .*(&&|\|\||\w\+\+|\w--$).*\n +\^+\nSyntaxError",
        N_("Python has no &&, || or ++. Write and, or and += 1."),
    ),
    (r"operator \^ not defined on|invalid operands .*(operator\^|binary \^)", CARET),
    (
        r"mismatched types (int\w* and float64|float64 and int)|type int\w*\) as float64",
        N_("Go never converts numbers by itself. Write float64(n) where an int meets a float64."),
    ),
    (
        r"could not import [\w-]+\.\w+\S*/|missing go\.sum entry|no required module provides|"
        r"module lookup disabled",
        NOT_INSTALLED,
    ),
    (
        r"\.go:.*(declared|imported) and not used",
        N_("Go refuses a variable or an import that is never used. Remove it, or use it."),
    ),
    (
        r"\.go:.*undefined: (fmt|math|rand|os|bufio|sort|slices|strings|strconv|time)$",
        N_("A package is used without being imported. Add it to the import list."),
    ),
)


def compile_error(message: str) -> Cause | None:
    return next((Cause(t) for pattern, t in _CAUSES if re.search(pattern, message, re.M)), None)
