"""Rules for a program that does not read its standard input, or does not print its answer."""

import ast
import re
from dataclasses import replace

from checker.hints.code import Code, Line, names_in
from checker.hints.evidence import Cause, Failure
from checker.hints.output_form import EXTRA_LINES, PROMPT, PYTHON_LIST, SLICE
from checker.judge.judge import open_program
from checker.judge.result import Transcript, Verdict
from sokol_i18n import N_

READS_A_FILE = N_(
    "The program opens a file that is not there. The case comes on the standard input, as if "
    "typed. A data file of your own must be handed in with the program, in a folder or a zip."
)
WRITES_A_FILE = N_(
    "The program writes a file, and its folder is read-only here. "
    "Print the answer to the standard output."
)
ANSWERS_IN_A_FILE = N_(
    "The program writes its answer to a file, which the judge does not read. "
    "Print it to the standard output."
)
IGNORES_INPUT = N_(
    "The program prints the same on every case, as if its data were built in. "
    "Read each case from the standard input."
)
TO_ERROR_STREAM = N_(
    "The answer goes to the error stream, which the judge does not read. Print it to the "
    "standard output; in Go that is fmt.Println, not println or log."
)
NOT_FLUSHED = N_(
    "The output stays in a bufio.Writer. Call its Flush() before the program ends; "
    "os.Exit skips a deferred Flush()."
)
NEVER_CALLED = N_(
    "The program defines a function and never calls it. "
    "Call it at the end of the file, with brackets and no indent, as in main()."
)
MISSPELT_GUARD = N_(
    'The test that starts the program is never true. It must read: if __name__ == "__main__":'
)
FAILING_STATUS = N_(
    "The answer is right, but the program then exits with a status other than 0, which counts as "
    "a crash. End with 0."
)
NEVER_PRINTS = N_("The program never prints its answer. A value that is returned is not printed.")

_GUARD_LIKE = re.compile(r"'?_*name_*'? == '[_ ]*main[_ ]*'", re.I)
_OPENS = ("Open", "ReadFile", "freopen", "fopen", "ifstream")
_CREATES = ("Create", "WriteFile", "ofstream")
_WRITING = ("w", "wb", "wt", "w+")
_READS = ("Stdin", "Scan", "Scanf", "Scanln", "cin", "scanf", "getchar", "stdin")
_PRINTS = ("Stdout", "Print", "Printf", "Println", "cout", "printf", "puts", "putchar", "stdout")


def files_for_streams(failure: Failure) -> Cause | None:
    """For a program that carries on when a file cannot be opened, so that no crash shows it."""
    code = failure.code
    if any(case.verdict is Verdict.AC for case in failure.result.cases):
        return None
    words = code.words
    if code.is_python:
        reads = words.keys() & {"input", "stdin", "fileinput"} or code.line_matching(r"\( 0 [,)]")
        caught = "except" in words and "open" in words and not reads
        return Cause(READS_A_FILE, words["open"]) if caught else None
    redirected = "freopen" in words and "ONLINE_JUDGE" not in words and "#ifdef" not in words
    opens = next((words[word] for word in _OPENS if word in words), None)
    creates = next((words[word] for word in _CREATES if word in words), None)
    if opens and ((redirected and "stdin" in words) or not words.keys() & _READS):
        return Cause(READS_A_FILE, opens)
    if (creates or opens) and (redirected or not words.keys() & _PRINTS):
        return Cause(ANSWERS_IN_A_FILE, creates or opens)
    return None


def no_output(failure: Failure) -> Cause | None:
    code = failure.code
    silent = all(not c.transcript.output.strip() for c in failure.result.cases if c.transcript)
    if not (failure.has_output and silent):
        return None
    if failure.accepts(failure.errors) or failure.accepts(_without_log_times(failure.errors)):
        return Cause(TO_ERROR_STREAM)
    if code.is_python:
        return _not_started(code) or _never_prints(code) or _prints_to_a_file(code)
    words = code.words
    if "NewWriter" in words and ("Flush" not in words or words.keys() >= {"defer", "Exit"}):
        return Cause(NOT_FLUSHED, words["NewWriter"])
    if not words.keys() & _PRINTS:
        return Cause(TO_ERROR_STREAM if failure.errors else NEVER_PRINTS)
    return None


def failing_status(failure: Failure) -> Cause | None:
    words = failure.code.words
    chose_it = words.keys() & {"exit", "Exit", "quit"} or failure.code.line_matching(
        "^return -?1 ;"
    )
    quiet = failure.has_output and not failure.errors
    return Cause(FAILING_STATUS) if chose_it and quiet and failure.accepts(failure.output) else None


def same_output_everywhere(failure: Failure) -> Cause | None:
    cases = failure.result.cases
    same = all(case.output_sha256 == failure.own.output_sha256 for case in cases)
    # A plain word, 0 or NaN on every case is more often a mistake in the method.
    particular = len(set(failure.output) & set("123456789")) >= 3 and "0x" not in failure.output
    wrong = sum(case.verdict is Verdict.WA for case in cases)
    return (
        Cause(IGNORES_INPUT) if failure.has_output and same and particular and wrong > 1 else None
    )


def stray_line_to_the_judge(failure: Failure) -> Cause | None:
    """In an interactive problem: words of the program's own that the samples' exchanges lack."""
    problem, code = failure.problem, failure.code
    samples = (problem.root / "data/sample").glob("*.interaction") if problem.interactive else ()
    protocol = b"".join(path.read_bytes() for path in samples).decode(errors="replace").lower()
    if not protocol:
        return None
    timed = replace(problem, limits=replace(problem.limits, time_s=failure.result.time_limit_s))
    with open_program(timed, code.program, failure.box, jobs=1) as built:
        again = built.run(failure.case, failure.own.seed, record_exchange=True)
    exchange = (again.transcript or Transcript()).exchange.decode(errors="replace").splitlines()
    sent = [line[1:] for line in exchange if line.startswith(">")]
    # The judge ends the exchange at the stray line, so it is among the last.
    for text in sent[-3:]:
        if text.startswith("[") and "[" not in protocol:
            return Cause(PYTHON_LIST if code.is_python else SLICE, printed=text)
        line = code.source_of(text)
        is_prose = " " in text.strip() or ":" in text or "=" in text
        if line and is_prose and text.split()[0].lower() not in protocol:
            is_prompt = "input(" in code.text_of(line)
            return Cause(PROMPT, line) if is_prompt else Cause(EXTRA_LINES, line, text)
    return None


def _without_log_times(errors: str) -> str:
    """Go's log package starts each line with the date and the time."""
    return "\n".join(" ".join(line.split()[2:]) for line in errors.splitlines())


def _not_started(code: Code) -> Cause | None:
    entry = code.program.entrypoint or next(iter(code.sources), "")
    if not (module := code.modules.get(entry)):
        return None
    for node in module.body:
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        if _GUARD_LIKE.fullmatch(test) and test != "__name__ == '__main__'":
            return Cause(MISSPELT_GUARD, Line(entry, node.lineno))
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    outside = [node for node in module.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    # A bare `main` with no brackets mentions the function without running it.
    used = {
        name
        for top in outside
        for node in ast.walk(top)
        if isinstance(node, ast.Call)
        for name in names_in(node)
    }
    if not functions or used & {*functions, "print", "write"}:
        return None
    if any(function.decorator_list and function.name == "main" for function in functions.values()):
        return None
    unused = functions.get("main") or list(functions.values())[-1]
    return Cause(NEVER_CALLED, Line(entry, unused.lineno))


def _never_prints(code: Code) -> Cause | None:
    writes = {"print", "write", "writelines", "pprint", "savetxt", "dump"}
    mentioned = names_in(*code.modules.values())
    parsed = code.modules.keys() == code.sources.keys()
    return Cause(NEVER_PRINTS) if parsed and not mentioned & writes else None


def _prints_to_a_file(code: Code) -> Cause | None:
    opens = "open" in code.words and any(t.is_string and t.text in _WRITING for t in code.tokens)
    redirects = "stdout" in code.words or "file" in code.words or "print" not in code.words
    return Cause(ANSWERS_IN_A_FILE, code.words["open"]) if opens and redirects else None
