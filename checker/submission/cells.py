"""Turns one code cell of a notebook into plain Python, line for line."""

import ast
import re
import textwrap
import tokenize
import warnings
from contextlib import suppress

KEEP_VALUE = "\n_values.append(_value)"
# IPython's own forms of a line, and the Python that stands for each.
_LINE_FORMS = [
    (re.compile(pattern), python)
    for pattern, python in [
        (r"([\w, ]+= *)?%(?:time|prun) +([^-\s].*)", r"\1\2"),
        (
            r"""%run +(?:-i +)?(?:["']([\w ./-]+?)(?:\.py)?["']|([\w./-]+?)(?:\.py)?)(?: .*)?""",
            r"exec(open('\1\2.py', 'rb').read())",
        ),
        (r"""%cd +(?:-q +)?["']?(\w[\w ./-]*)["']?""", r"_enter_folder('\1')"),
        (r"%pylab\b.*", "from pylab import *; import numpy, pylab, matplotlib"),
        (r"([\w, ]+= *)[!%].*", r"\1[]"),
        (r"[!%?].*|[\w.]+\?\??|(pip3?|conda) +install .*", "pass"),
        (r"(ls|pwd|cd)( [\w./~-]+)*", "pass"),
        (r"from __future__ import .*", "pass"),  # it moves to the top of the file
        (r"import (sokol) *(#.*)?", r"\1 = _nothing"),
        (r"import sokol as (\w+) *(#.*)?", r"\1 = _nothing"),
        (r"from sokol import (\w+(?:, *\w+)*) *(#.*)?", r"\1, *__ = [_nothing] * 99"),
    ]
]


def keeping_value(code: str) -> str:
    """If the cell ends with an expression, whose value Jupyter shows, it is added to `_values`."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
        last = statements[-1] if statements else None
        # A bare string is code that was put in quotes to switch it off.
        if isinstance(last, ast.Expr) and not isinstance(last.value, ast.Constant):
            lines = code.encode().split(b"\n")  # ast counts columns in bytes
            line, column = lines[last.lineno - 1], last.col_offset
            lines[last.lineno - 1] = line[:column] + b"_value = " + line[column:]
            return b"\n".join(lines).decode() + KEEP_VALUE
    return code


def as_python(cell: str) -> str:
    """The cell, line for line, with plain Python in place of magics and shell commands.

    Python's tokenizer tells where statements start, so a `%` in a string or a formula is safe.
    """
    pending = textwrap.dedent(cell).split("\n")[::-1]
    done: list[str] = []
    at_start = True

    def next_line() -> str:
        nonlocal at_start
        if not pending:
            return ""
        line = pending.pop()
        code = line.strip()
        if at_start and code and not code.startswith("#"):
            at_start = False
            for form, python in _LINE_FORMS:
                if match := form.fullmatch(code):
                    if code.endswith("\\") and pending:  # the command goes on in the next line
                        pending[-1] = line[: line.index(code)] + "!" + pending[-1]
                    line = line[: line.index(code)] + match.expand(python)
                    break
        done.append(line)
        return line + "\n"

    with suppress(SyntaxError, tokenize.TokenError):  # the compiler will report it
        for token in tokenize.generate_tokens(next_line):
            at_start |= token.type == tokenize.NEWLINE
    return "\n".join(done + pending[::-1])
