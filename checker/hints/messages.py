"""What the messages of Python, Go and the compilers mean. In each table the first fit counts.

A message shows what went wrong and seldom why, so these findings explain it and guess no further.
A pattern's named groups become the finding's values.
"""

import re
import sys
from collections.abc import Iterator

from checker.findings import Finding, Place, quoted
from checker.hints.evidence import CaseRun, Code, Evidence
from checker.judge.failures import encoding_note, exception
from checker.judge.result import Verdict
from checker.submission.source import submission_source

_CONVERTING = (
    r"ValueError: (invalid literal for int\(\) with base 10|could not convert string.*?): b?"
)
_UNDEFINED = r"NameError: name '(?P<name>%s)' is not defined"
_MODULES = "math|random|sys|time|os|itertools|collections|functools|heapq|copy|np|numpy"
_FUNCTIONS = "sqrt|exp|log|hypot|random|randint|randrange|shuffle|deque|defaultdict|deepcopy"
_NUMBER_OR_STRING = "'(int|float|str)'"
_SEQUENCE = "'(list|tuple)'"

# A code, a pattern for the crash's last word, and perhaps one for the line that crashed. In that
# line, the part that Python underlines stands between « and ».
_CRASHES: tuple[tuple[str, ...], ...] = (
    # Input, output and imports
    ("missing_file", r"FileNotFoundError|panic: open .*no such file"),
    ("read_only", r"OSError: .*Read-only file|PermissionError: \[Errno 13|panic: open .*read-only"),
    ("no_arguments", r".*error: the following arguments are required"),
    ("no_arguments", r"IndexError", r"«[\w.]*argv\["),
    ("no_arguments", r"panic: runtime error: index out", r"os\.Args\["),
    ("past_the_input", r"EOFError"),
    ("left_breakpoint", r"BdbQuit"),
    ("no_screen", r"TclError|(Import|ModuleNotFound)Error: .*(tkinter|libtk|turtle|pygame)"),
    ("only_pretends_to_draw", r"NotImplementedError: (?P<name>\S+) has no answer here"),
    ("needs_pypy", r"ModuleNotFoundError: No module named '(?P<name>pypyjit|__pypy__)'"),
    ("not_installed", r"ModuleNotFoundError"),
    # Text that becomes numbers
    (
        "not_whole",
        r"ValueError: invalid literal for int.* 10: b?'-?\d*(\.\d*|\.?\d*[eE]-?\d+)(\\n)?'",
    ),
    ("line_not_split", _CONVERTING + r"'\S+ +\S"),
    ("empty_string", _CONVERTING + r"'(\\n)?'"),
    ("not_a_numeral", _CONVERTING + r"'(?P<word>.*)'"),
    ("no_values_read", r"ValueError: not enough values to unpack.*got 0\)", r"input\(|readline\("),
    ("values_in_line", r"ValueError: .*values to unpack", r"input\(|readline\(|split\("),
    ("values_to_unpack", r"ValueError: .*values to unpack"),
    # Names
    ("cyrillic_letter", _UNDEFINED % r"[асеорхуАВСЕНКМОРТХ]|(?=\w*[a-zA-Z])\w*[а-яёА-ЯЁ]\w*"),
    ("not_imported", _UNDEFINED % _MODULES, rf"«({_MODULES})»\."),
    ("not_imported", _UNDEFINED % _FUNCTIONS, r"»\("),
    ("undefined_name", _UNDEFINED % r"\w+"),
    ("unassigned_local", r"UnboundLocalError"),
    # Arithmetic
    ("caret_for_power", r"TypeError: (.*for \^=?:|.*'bitwise_xor')"),
    ("exp_overflow", r"OverflowError", r"«[\w.]*(\bexp\(|\be ?\*\*)"),
    ("temperature_zero", r"ZeroDivisionError", r"(exp\(|\be ?\*\* ?\()-?\(?«[^/]*/[^/]*[\w)]»\)"),
    ("temperature_zero", r"ZeroDivisionError", r"«[^/]*/ ?[\w.]*(?i:temperature|температура)»"),
    ("division_by_zero", r"ZeroDivisionError|panic: runtime error: integer divide by zero"),
    (
        "outside_domain",
        r"ValueError: (math domain|expected a (nonnegative|positive|number in range))",
    ),
    # Types
    ("join_needs_strings", r"TypeError: sequence item \d+: expected str instance"),
    ("not_a_list", r"TypeError: .*'(map|zip|filter|generator)' (object is not sub|has no len)"),
    (
        "float_as_index",
        r"TypeError: .*('float' object cannot be int|indices must be .*(float|__index))",
    ),
    ("list_as_number", r"TypeError: (int|float)\(\) argument must be .* not 'list'"),
    ("none_value", r"(Type|Attribute)Error: .*NoneType"),
    (
        "string_as_number",
        rf"TypeError: ((unsupported operand|.* not supported between)(?=.*'str').*"
        rf"{_NUMBER_OR_STRING} and {_NUMBER_OR_STRING}|'str' object cannot be interpreted|"
        r'can only concatenate str \(not "(int|float)|must be real number, not str|'
        r"can't multiply sequence by non-int of type 'str'|list indices .* not str)",
    ),
    ("sequence_multiplied", r"TypeError: can't multiply sequence by"),
    (
        "list_as_number",
        rf"TypeError: ((unsupported operand|.* not supported between).*{_SEQUENCE}|"
        r'can only concatenate (list|tuple) \(not "(int|float)|must be real number, not list)',
    ),
    ("module_called", r"TypeError: 'module' object is not callable"),
    (
        "value_called",
        r"TypeError: '(int|float|list|str|tuple|dict|numpy[\w.]*)' object is not call",
    ),
    (
        "function_as_value",
        r"(Type|Attribute)Error: .*'(builtin_function_or_method|function|method)'",
    ),
    ("immutable", r"TypeError: '(str|tuple)' object does not support item assignment"),
    ("write_needs_text", r"TypeError: write\(\) argument must be str"),
    ("no_self", r"TypeError: \w+\.\w+\(\) takes 0 positional arguments but 1"),
    ("no_constructor", r"TypeError: [A-Z]\w*\(\) takes no arguments"),
    (
        "wrong_arguments",
        r"TypeError: .*\(\) (missing \d+ required|takes .* given|got an unexpected)",
    ),
    (
        "number_as_list",
        r"TypeError: ('(int|float)' object (is not iterable|is not subs|does not support)|"
        r"cannot unpack non-iterable (int|float)|object of type '(int|float)')",
    ),
    ("tuple_as_index", r"TypeError: list indices must be integers or slices, not tuple"),
    ("list_as_key", r"TypeError: .*unhashable type: '(list|numpy)"),
    ("list_as_string", r"AttributeError: 'list' object has no attribute '(split|strip)'"),
    ("no_attribute", r"AttributeError: .* has no attribute '(?P<name>\w+)'"),
    # Lists, dictionaries and arrays
    (
        "nothing_to_choose",
        r"ValueError: (m..\(\) .*empty|empty range|Sample larger)|"
        r"IndexError: (pop from|Cannot choose from) (an )?empty|panic: invalid argument to Int",
    ),
    ("bad_weights", r"ValueError: ([Pp]robabilities|Total of weights)"),
    ("array_shape", r"ValueError: ('?a'? must be 1-dim|operands could not be|setting an array el)"),
    ("array_as_condition", r"ValueError: The truth value of an array"),
    ("not_there", r"KeyError|ValueError: .*not in list"),
    ("changed_in_loop", r"RuntimeError: (dictionary|Set) changed size"),
    ("nil_map", r"panic: assignment to entry in nil map"),
    ("negative_index", r"panic: runtime error: index out of range \[-"),
    ("empty_slice", r"panic: runtime error: index out of range .* with length 0"),
    ("empty_list", r"IndexError: (list|string|tuple) index", r"\[(0|-1)\]»"),
    ("assigned_past_the_end", r"IndexError: list assignment index"),
    (
        "past_the_end",
        r"IndexError: (\w+ index out of range|index \d+ is out of bounds)|"
        r"panic: runtime error: index out of range|terminate called .*'std::out_of_range'",
    ),
    ("recursion", r"RecursionError"),
)
_COMPILE_ERRORS = (
    ("indentation", r"^(Indentation|Tab)Error"),
    ("odd_character", r"^SyntaxError: invalid (non-printable )?character|invalid character U\+"),
    ("odd_character", r"error: (stray '\\\d|extended character)"),
    ("notebook_line", r"^ +[!%]\w.*\n +\^\nSyntaxError"),
    ("brackets", r"^SyntaxError: ('.' was never closed|unmatched|closing parenthesis)"),
    ("single_equals", r"^ +(if|elif|while) .*\n.*\nSyntaxError: .*Maybe you meant '=='"),
    ("print_statement", r"^SyntaxError: Missing parentheses in call to 'print'"),
    ("else_if", r"^ +else if .*\n.*\nSyntaxError"),
    ("no_colon", r"^ +(?!.*: *(#.*)?$).*\n +\^+\nSyntaxError: expected ':'"),
    ("c_operator", r"^    .*(&&|\|\||\w(\+\+|--);?$).*\n +\^+\nSyntaxError: invalid syntax$"),
    ("caret_for_power", r"operator \^ not defined on|invalid operands .*(operator\^|binary \^)"),
    (
        "int_meets_float",
        r"mismatched types (int\w* and float64|float64 and int)|int\w*\) as float64",
    ),
    (
        "not_installed",
        r"could not import [\w-]+\.\w+\S*/|missing go\.sum entry|no required module provides|"
        r"module lookup disabled|cannot find module providing",
    ),
    ("no_header", r"fatal error: (?P<name>\S+): No such file"),
    ("unused", r"\.go:.*(declared|imported) and not used"),
    (
        "not_imported",
        r"\.go:.*undefined: (?P<name>fmt|math|rand|os|bufio|sort|slices|strings|strconv|time)$",
    ),
)

# The second is what a program gets if it goes to a library's files by another way.
_NOT_IMPORTED = re.compile(
    r"^ModuleNotFoundError: No module named '(\w+)'|"
    r"^PermissionError: .*(?:-packages|/add-ons)/(\w+)",
    re.M,
)
_LAST_WORD = re.compile(
    r"^(?:\w+\.)*(\w+(?:Error|Exception|Quit)\b.*|panic: .*|"
    r"terminate called .*|\S+ error: the .*)$",
    re.M,
)
_PYTHON_FRAME = re.compile(
    r'^  File "(?P<file>[^"\n]+)", (?:code cell (?P<cell>\d{1,9}), )?line (?P<line>\d{1,9}).*\n'
    r"(?:    (?P<source>.*)\n(?:    (?P<marks>[ ~^]+)\n)?)?",
    re.M,
)
_COMPILED_FRAME = re.compile(r"^\t?(?P<file>[^\s:][^:\n]*):(?P<line>\d{1,9})\b", re.M)


def crash(run: CaseRun) -> Iterator[Finding]:
    report = str(run.own.message)
    if not (said := _LAST_WORD.findall(report)):
        return
    place, marked = _python_place(report, run.code) or _compiled_place(report, run.code)
    if "/pandas/plotting/" in report:
        yield run.finding("pandas_draws", place)
        return
    for code, message, *line in _CRASHES:
        if (found := re.match(message, said[-1])) and all(re.search(p, marked) for p in line):
            from_input = code.endswith("past_the_end") and _is_read_index(marked, run.code)
            yield run.finding(
                "index_from_input" if from_input else code, place, values=found.groupdict()
            )
            return


def refused_library(evidence: Evidence) -> Finding | None:
    """Of a run that a library's absence ended, in the program or in a process that it started."""
    problem, code = evidence.problem, evidence.code
    if problem.libraries is None or not code.is_python:
        return None
    for run in (run for run in evidence.failed if run.shown):
        report = f"{run.own.message}\n{run.errors}"
        place, _source = _python_place(report, code) or (None, "")
        for name in map("".join, _NOT_IMPORTED.findall(report)):
            if name not in (*problem.libraries, *sys.stdlib_module_names, "pypyjit", "__pypy__"):
                return run.finding("library_not_allowed", place, values={"name": name})
    return None


def refused_in_source(evidence: Evidence) -> Iterator[Finding]:
    """Where no report can name the import: the program caught it, or the case is hidden."""
    crashed = [run for run in evidence.failed if run.own.verdict is Verdict.RTE]
    may_be_why = any(not run.shown or exception(run.own) in ("", "NameError") for run in crashed)
    if may_be_why and evidence.problem.libraries is not None:
        source = submission_source(evidence.problem, evidence.code.program)
        used = {name.partition(".")[0] for name in source.imports}
        for name in sorted(used.intersection(source.refused)):
            yield evidence.finding("library_not_allowed", values={"name": name})


def compile_error(evidence: Evidence) -> Iterator[Finding]:
    report, code = str(evidence.result.message), evidence.code
    if report == encoding_note(code.program, code.language):
        yield Finding("not_utf8", {"text": evidence.result.message})
        return
    if place := _ignored_by_go(report, code):
        yield evidence.finding("build_ignored", place)
        return
    for name, pattern in _COMPILE_ERRORS:
        if found := re.search(pattern, report, re.M):
            # A compiler may report several errors, each on a line that starts with its place.
            line = report[report.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
            place, _source = _python_place(report, code) or _compiled_place(line, code)
            yield evidence.finding(name, place, values=found.groupdict())
            return


def _ignored_by_go(report: str, code: Code) -> Place | None:
    """The line that keeps files apart, if the compiler misses a name that another file has."""
    missed = re.findall(r"(?m)^(.*\.go):.*undefined: (\w+)$", report)
    elsewhere = any(f != own for own, name in missed for f, _m in code.matches(rf"\b{name}\b"))
    for file, source in code.sources.items() if elsewhere else ():
        if tag := re.search(r"(?m)^//(go:build| \+build) ignore\b", source):
            return code.place(file, code.line_at(file, tag.start()))
    return None


def _python_place(report: str, code: Code) -> tuple[Place, str] | None:
    """The innermost of a traceback's lines that is in the student's own files, and its text."""
    for frame in reversed(list(_PYTHON_FRAME.finditer(report))):
        if frame["file"] in code.own_names:
            source, marks = frame["source"] or "", frame["marks"] or ""
            # Python underlines nothing if that would be the whole line, or a whole call's value.
            lead = re.match(" *" if marks else r"return |\w+ = |", marks or source)
            start, end = lead.end() if lead else 0, len(marks) or len(source)
            cell = int(frame["cell"]) if frame["cell"] else None
            place = Place(frame["file"], int(frame["line"]), cell, quoted(source))
            return place, f"{source[:start]}«{source[start:end]}»{source[end:]}"
    return None


def _compiled_place(report: str, code: Code) -> tuple[Place | None, str]:
    for frame in _COMPILED_FRAME.finditer(report):
        if frame["file"] in code.sources:
            place = code.place(frame["file"], int(frame["line"]))
            return place, place.source
    return None, ""


def _is_read_index(marked: str, code: Code) -> bool:
    """Whether the index is a variable that is read from the input, and never changed."""
    if not (index := re.search(r"\[([^\W\d]\w*)\]»", marked)):
        return False
    name = index[1]
    assigned = rf"^[\w, \t]{{0,80}}\b{name}\b[\w, ]{{0,80}}(?:-?=|(?<= )in ).{{0,200}}"
    lines = [match[0] for _file, match in code.matches(assigned)]
    return bool(lines) and all(
        re.fullmatch(r"[^-]*(input|readline)\([^-]*", each) for each in lines
    )
