"""Reads a Python traceback, and finds the code that raised the exception."""

import ast
import re
from dataclasses import dataclass

from checker.hints.code import Code, Line
from checker.submission.notebook import cell_and_line, shown_name

_FRAME = re.compile(
    r'^  File "(?P<file>[^"\n]+)", (?:code cell (?P<cell>\d{1,9}), )?line (?P<line>\d{1,9}).*\n'
    r"(?:    (?P<source>.*)\n(?:    (?P<marks>[ ~^]+)\n)?)?",
    re.M,
)
_EXCEPTION = re.compile(r"^(?:\w+\.)*(\w+(?:Error|Exception)\b.*|StopIteration)$", re.M)


@dataclass(frozen=True)
class Crash:
    exception: str  # "ValueError: math domain error"
    line: Line | None  # the innermost in the student's own files
    statement: ast.AST  # on that line, without the block that it may open
    marked: ast.AST  # the part of the statement that Python underlined, or else all of it


def read_crash(report: str, code: Code) -> Crash | None:
    exceptions = _EXCEPTION.findall(report)
    if not exceptions:
        return None
    for frame in reversed(list(_FRAME.finditer(report))):
        if line := _line_of(frame, code):
            statement = _statement_at(line, code)
            return Crash(exceptions[-1], line, statement, _marked(frame) or statement)
    return Crash(exceptions[-1], None, ast.Pass(), ast.Pass())


def _line_of(frame: re.Match[str], code: Code) -> Line | None:
    number = int(frame["line"])
    for name, source in code.sources.items():
        if shown_name(name) != frame["file"]:
            continue
        if not frame["cell"]:
            return Line(name, number)
        wanted, text = (int(frame["cell"]), number), (frame["source"] or "").encode()
        for place, line in enumerate(source.split(b"\n"), 1):
            if line.strip() == text and cell_and_line(source, place) == wanted:
                return Line(name, place)
    return None


def _statement_at(line: Line, code: Code) -> ast.AST:
    found: ast.AST = ast.Pass()
    # The walk goes from the outside in, so the last statement that fits is the innermost.
    for node in ast.walk(code.modules.get(line.file, found)):
        if isinstance(node, ast.stmt) and node.lineno <= line.number <= (node.end_lineno or 0):
            found = node
    return getattr(found, "test", None) or getattr(found, "iter", None) or found


def _marked(frame: re.Match[str]) -> ast.AST | None:
    marks = frame["marks"] or ""
    try:
        return ast.parse(frame["source"][len(marks) - len(marks.lstrip()) : len(marks)]).body[0]
    except (TypeError, IndexError, SyntaxError, ValueError, RecursionError):
        return None
