"""Rules that read what a program printed.

A rule about the output's form is a repair: it takes one mistake out of the output, and names it
only if the real validator accepts what is left. The others say what can be seen in the output.
"""

import ast
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, islice

from checker.findings import Finding, Place
from checker.hints.evidence import CaseRun, Code
from checker.judge.compare import compare, same_token
from checker.judge.failures import exception
from checker.package.comparison import number, parse_comparison

MOST_REPAIRS = 8  # each may be a run of the package's validator
MOST_PROMPTS = 20
MOST_LINES = 2000  # that are compared one by one
MOST_EXTRA_TOKENS = 200_000
LONGEST_RESPELT = 1 << 20
MOST_VALUES, MOST_CASES = 200, 4  # that are compared one by one
ENOUGH_DIGITS = 4

# What a format or an object leaves in the output when it is not turned into values.
_UNFILLED = (
    ("wrong_verb", "go", r"%!\w?\(.*"),
    ("format_needs_printf", "go", r"(?<!\S)%[.\d]{0,9}[dfgsv]\b"),
    ("format_needs_percent", "python", r"(?<!\S)%[.\d]{0,9}[dfgs]\b"),
    ("format_needs_f", "python", r"\{[a-zA-Z_]\w{0,30}(:[.\w]{1,9})?\}"),
    ("printed_iterator", "python", r"<(generator|map|zip|filter|\w{1,20}iterator) object"),
    ("printed_function", "python", r"<(function|built-in method|bound method) [\w.]{1,40}"),
)
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_VALUE_IN_TOKEN = re.compile(rf"(?:^|[=:(\[])({_NUMBER})(?:[^\d+-]\D*)?$")
_PUNCTUATION = re.compile(r"""np\.\w+\(|array\(|[][(){},;'"|→]|->|(?<=\d)-(?=\d)| - """)
_YES_AND_NO = {"true": "YES", "да": "YES", "false": "NO", "нет": "NO"}
_PRINTS = r"\b(print|pprint|write|writelines|savetxt|dump|stdout)\b"


def unfilled(run: CaseRun) -> Iterator[Finding]:
    for code, grammar, pattern in _UNFILLED if run.has_output else ():
        found = grammar == run.code.language.grammar and re.search(pattern, run.output)
        if found and found[0] not in run.answer:
            yield run.finding(code, values={"printed": found[0]})
            return


def extra_text(run: CaseRun) -> Iterator[Finding]:
    """Prompts, labels, brackets and whole lines, beside an answer that is right."""
    if not run.has_output:
        return
    output, prompt = _without_prompts(run)
    if prompt and run.accepts(output):
        yield run.finding("prompt", prompt)
        return
    due, tried = len(run.answer.split()), {tuple(output.split())}
    for repaired, code, printed in _repairs(run, output):
        tokens = tuple(repaired.split())
        if tokens in tried or (len(tokens) != due and not run.problem.output_validator):
            continue
        tried.add(tokens)
        if run.accepts(repaired):
            yield from [run.finding("prompt", prompt)] if prompt else []
            yield run.finding(code, run.code.source_of(printed), values={"printed": printed})
            return
        if len(tried) > MOST_REPAIRS:
            return


def extra_value(run: CaseRun) -> Iterator[Finding]:
    """One value too many. If either end may go, as when a tour returns to its start, that case
    does not show a stray print."""
    for each in run.alike(MOST_CASES):
        tokens = each.output.split()
        if not (each.shown and each.has_output and len(tokens) == len(each.answer.split()) + 1):
            return
        ends = ((tokens[0], tokens[1:]), (tokens[-1], tokens[:-1]))
        spare = [end for end, rest in ends if each.accepts(" ".join(rest))]
        if len(spare) == 1 or (spare and not run.problem.output_validator):
            yield each.finding("extra_output", values={"printed": spare[0]})
            return


def _without_prompts(run: CaseRun) -> tuple[str, Place | None]:
    """The output less what the program's calls of input() printed, and the first such call."""
    output, place = run.output, None
    for file, line, pattern in islice(_prompts(run.code), MOST_PROMPTS):
        output, count = (
            re.subn(pattern, "", output) if len(output) < LONGEST_RESPELT else (output, 0)
        )
        place = place or (run.code.place(file, line) if count else None)
    return output, place


def _prompts(code: Code) -> Iterator[tuple[str, int, str]]:
    """The file and the line of each prompt, and a pattern for what it prints."""
    for file, module in code.modules.items():
        calls = (node for node in ast.walk(module) if isinstance(node, ast.Call) and node.args)
        for call in sorted(calls, key=lambda call: call.lineno):
            parts = call.args[0].values if isinstance(call.args[0], ast.JoinedStr) else call.args
            texts = [str(each.value) if isinstance(each, ast.Constant) else "" for each in parts]
            if getattr(call.func, "id", "") == "input" and "".join(texts).strip():
                # What an f-string fills in is a count. Its repeat never backtracks.
                yield file, call.lineno, "".join(re.escape(t) or r"\w{1,9}+" for t in texts[:7])


def _repairs(run: CaseRun, output: str) -> Iterator[tuple[str, str, str]]:
    """The output with one mistake taken out, the mistake's code, and the line that shows it."""
    lines = [line for line in output.splitlines() if line.strip()]
    # Of a long log only the two ends are read, since the answer is at one of them.
    room = run.answer.count("\n") + MOST_LINES
    del lines[room:-room]
    extra_tokens = sum(len(line.split()) for line in lines) - len(run.answer.split())
    if extra_tokens > MOST_EXTRA_TOKENS:
        return
    known = _known_words(run)

    def is_value(token: str) -> bool:
        return token.lower() in known or re.fullmatch(_NUMBER, token) is not None

    def values_of(line: str) -> str:
        found = (
            t if is_value(t) else (m := _VALUE_IN_TOKEN.search(t)) and m[1] for t in line.split()
        )
        return " ".join(filter(None, found))

    wordy = [line for line in lines if not all(map(is_value, line.split()))]
    if wordy:
        text, first = "\n".join(lines), wordy[0]
        yield re.sub(r"(?<=\d),(?=\d)", ".", text), "decimal_comma", first
        listing = "printed_list" if run.code.is_python else "printed_slice"
        code = listing if re.search(r"[\[({]", first) else "separators"
        yield _PUNCTUATION.sub(" ", text), code, first
        plain = (line for line in lines if all(map(is_value, line.split())))
        yield "\n".join(plain), "extra_output", first
        if re.search(r"[^\W\d]|=", first):
            for cut in (text, re.sub(r"(?m)^.*:", "", text), _PUNCTUATION.sub(" ", text)):
                yield "\n".join(map(values_of, cut.splitlines())), "label", first
    if extra_tokens > (0 if wordy else 1):  # one bare value is for `extra_value`
        for chosen in _answer_sized_parts(run, lines):
            if extra := next((line for i, line in enumerate(lines) if i not in chosen), None):
                kept = [values_of(lines[i].rpartition(":")[2]) for i in sorted(chosen)]
                yield "\n".join(kept), "extra_output", extra


def _answer_sized_parts(run: CaseRun, lines: list[str]) -> Iterator[set[int]]:
    """The numbers of lines that may be the answer: the last, the first, or the matching ones."""
    due, numbers = run.answer.split(), range(len(lines))
    due_lines = [line for line in run.answer.splitlines() if line.strip()]
    for order in (numbers[::-1], numbers):
        sizes = list(accumulate(len(lines[i].split()) for i in order[: len(due)]))
        yield set(order[: sizes.index(len(due)) + 1 if len(due) in sizes else len(due_lines)])
    if not run.problem.output_validator:
        found: set[int] = set()
        for i, line in islice(enumerate(lines), MOST_LINES):
            if len(found) < len(due_lines) and _same(run, line, due_lines[len(found)]):
                found.add(i)
        yield found


def _known_words(run: CaseRun) -> set[str]:
    """The words that an answer may have in it."""
    texts = [run.case.read_answer(), *(case.read_answer() for case in run.problem.samples)]
    words = b" ".join(texts).decode(errors="replace").lower().split()
    return {*words, "nan", "inf", "+inf", "-inf"}


def misspelt(run: CaseRun) -> Iterator[Finding]:
    """An answer that is accepted once its values are written in another way."""
    if not run.has_output or len(run.output) > LONGEST_RESPELT:
        return
    # One wrong output may be respelt into a right one by chance, but hardly several.
    runs = [each for each in run.alike(MOST_CASES) if each.has_output]
    # Where the answer is unique it may be a count, and a count that is off is another mistake.
    may_be_shifted = run.problem.output_validator and len(set(run.output.split())) > 2
    for code, respell in (*_RESPELLINGS, *(_SHIFTS if may_be_shifted else ())):
        tried = runs if code in _BY_CHANCE else [run]
        if all((new := respell(r.output)) != r.output and r.accepts(new) for r in tried):
            yield run.finding(code)
            return
    if len(run.answer.split()) > 2 and "".join(run.output.split()) == "".join(run.answer.split()):
        yield run.finding("run_together")


def _shifted(by: int) -> Callable[[str], str]:
    return lambda text: re.sub(r"(?<!\S)[0-9]{1,9}(?!\S)", lambda n: str(int(n[0]) + by), text)


def _without_line_numbers(text: str) -> str:
    rows = [row.split() for row in text.splitlines() if row.strip()]
    numbers = "".join(row[0].rstrip(".:)") for row in rows[:3] if len(row) > 1)
    numbered = numbers in ("01", "12", "012", "123")
    return "\n".join(" ".join(row[1:]) for row in rows) if numbered else text


_RESPELLINGS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("run_together", lambda text: " ".join(text) if re.fullmatch(r"\s*\S{3,}\s*", text) else text),
    ("whole_as_float", lambda text: re.sub(r"\.0+(?!\S)", "", text)),
    ("numbered_lines", _without_line_numbers),
    (
        "other_word",
        lambda text: re.sub(r"^\w+", lambda w: _YES_AND_NO.get(w[0].lower(), w[0]), text),
    ),
)
_SHIFTS = (("counts_from_zero", _shifted(1)), ("counts_from_one", _shifted(-1)))
_BY_CHANCE = ("run_together", "counts_from_zero", "counts_from_one")


def misplaced(run: CaseRun) -> Iterator[Finding]:
    """Right values that are out of order, or without some of the others."""
    got, due = run.output.strip().splitlines(), run.answer.strip().splitlines()
    if not (run.has_output and got and due):
        return
    if len(got) < len(due) or run.problem.output_validator:
        at_start = len(due) > 1 and run.accepts("\n".join([due[0], *got]))
        at_end = len(due) > len(got) and run.accepts("\n".join([*got, *due[len(got) :]]))
        # If the line may go at either end, it is just one value that is missing.
        if at_start and not run.accepts("\n".join([*got, due[0]])):
            yield run.finding("first_line_missing")
        elif at_end and not at_start and (not run.problem.output_validator or got[0].isalpha()):
            yield run.finding("stops_early")
        elif len(got) == 1 < len(due) - 1 and len(got[0]) > 4 and _same(run, got[0], due[-1]):
            yield run.finding("only_last_line")
    elif len(got) == len(due) <= MOST_LINES and len(set(run.answer.split())) > 3:
        pairs = list(zip(got, due, strict=True))
        if all(_same(run, _in_order(a.split()), _in_order(b.split())) for a, b in pairs) or _same(
            run, _in_order(got), _in_order(due)
        ):
            yield run.finding("wrong_order")


def _same(run: CaseRun, got: str, due: str) -> bool:
    if run.problem.output_validator:
        return False
    return compare(got.encode(), due.encode(), run.case.output_validator_args) is None


def _in_order(items: list[str]) -> str:
    return "\n".join(sorted(items, key=lambda each: (number(each.encode()) or 0, each)))


def nothing_printed(run: CaseRun) -> Iterator[Finding]:
    if not run.has_output or run.output.strip():
        return
    # Go's log package starts each line with the date and the time.
    if run.accepts(re.sub(r"(?m)^\d{4}/\d\d/\d\d [\d:]{8} |^trace .*", "", run.errors)):
        yield run.finding("to_error_stream")
    elif run.code.is_python:
        if place := _printing_under_timeit(run.code):
            yield run.finding("timeit_not_run", place)
        elif found := _not_started(run.code):
            yield run.finding(*found)
        elif not run.code.has(_PRINTS):
            yield run.finding("never_prints")


def _printing_under_timeit(code: Code) -> Place | None:
    """Timed code that prints, or that calls a function of a program that does."""
    own = code.matches(r"\bdef (\w+)") if code.has(_PRINTS) else ()
    names = "|".join(["print", *(match[1] for _file, match in own)])
    pattern = rf"""magic\(["']timeit["'].*({names})\("""
    return next(map(code.place_of, code.changes(pattern, "", strings=True)), None)


def _not_started(code: Code) -> tuple[str, Place] | None:
    entry = code.program.entrypoint or next(iter(code.sources), "")
    if not (module := code.modules.get(entry)):
        return None
    for node in module.body:
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        like_a_guard = re.fullmatch(r"'?_*name_*'? == '[_ ]*main[_ ]*'", test, re.I)
        if like_a_guard and test != "__name__ == '__main__'":
            return "misspelt_guard", code.place(entry, node.lineno)
    defined = {n.name: n for n in module.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    functions = [node for node in defined.values() if isinstance(node, ast.FunctionDef)]
    outside = (node for top in module.body if top not in defined.values() for node in ast.walk(top))
    # A bare `main` with no brackets mentions the function without running it.
    calls = (part for node in outside if isinstance(node, ast.Call) for part in ast.walk(node))
    used = {getattr(part, "id", None) or getattr(part, "attr", None) for part in calls}
    if not functions or used & {*defined, "print", "write"}:
        return None
    unused = defined.get("main") or functions[-1]
    return None if unused.decorator_list else ("never_called", code.place(entry, unused.lineno))


def answered_first(run: CaseRun) -> Iterator[Finding]:
    """A program that fails only after it has printed an answer that is accepted."""
    if not run.has_output:
        return
    if exception(run.own) == "EOFError" and run.accepts(_without_prompts(run)[0]):
        yield run.finding("last_input")
    elif run.own.kind == "exit_status" and not run.errors and run.accepts(run.output):
        yield run.finding("failing_status")


def rounded(run: CaseRun) -> Iterator[Finding]:
    wrong = _wrong_numbers(run)
    # A short number can be near the answer by chance, but not several of them.
    digits = sum(len(Decimal(got).as_tuple().digits) for got, _due in wrong)
    if digits >= ENOUGH_DIGITS and all(_is_rounding(*pair) for pair in wrong):
        yield run.finding("rounded")


def constant_error(run: CaseRun) -> Iterator[Finding]:
    wrong = [(float(got), float(due)) for got, due in _wrong_numbers(run)]
    if len({due for _got, due in wrong}) < 3:
        return
    # The first pair is of this run's own case, which is shown.
    ratios = [got / due if due else 0.0 for got, due in wrong]
    same = ratios[0] and all(math.isclose(each, ratios[0], rel_tol=1e-4) for each in ratios)
    if {got - due for got, due in wrong} in ({1}, {-1}):
        yield run.finding("off_by_one")
    elif same and abs(ratios[0] - 1) > 0.01:
        yield run.finding("constant_factor", values={"factor": f"{ratios[0]:.4g}"})


def _wrong_numbers(run: CaseRun) -> list[tuple[str, str]]:
    """The wrong tokens of a few cases beside the right ones; none unless all are numbers."""
    if not run.has_output or run.problem.output_validator:
        return []
    wrong: list[tuple[bytes, bytes]] = []
    for each in run.alike(MOST_CASES):
        if each.own.transcript:
            got = each.own.transcript.output.split(maxsplit=MOST_VALUES)
            due = each.case.read_answer().split(maxsplit=MOST_VALUES)
            rules = parse_comparison(each.case.output_validator_args)
            pairs = zip(got[:MOST_VALUES], due, strict=False)
            wrong += [(a, b) for a, b in pairs if a != b and not same_token(a, b, rules)]
            if len(got) != len(due) or not wrong:
                return []
    if any(len(token) > 40 or number(token) is None for pair in wrong for token in pair):
        return []
    return [(got.decode(), due.decode()) for got, due in wrong]


def _is_rounding(got: str, due: str) -> bool:
    """Whether `got` is `due` rounded, or cut short, at its own last digit."""
    value, wanted = Decimal(got), Decimal(due)
    unit = Decimal(1).scaleb(int(value.as_tuple().exponent))
    cut_short = abs(value) < abs(wanted) < abs(value) + unit and value * wanted > 0
    return value != wanted and unit <= 1 and (abs(value - wanted) <= unit / 2 or cut_short)


def same_everywhere(run: CaseRun) -> Iterator[Finding]:
    """A mistake in the method can give a constant too, so the program must not need its input."""
    cases = run.evidence.result.cases
    same = all(case.output_sha256 == run.own.output_sha256 for case in cases)
    if not (run.has_output and run.output and same and len(run.evidence.failed) > 1):
        return
    if run.code.is_python:  # which crashes when it reads from an empty input
        unfed = CaseRun(run.evidence, replace(run.case, input=b""), run.own)
        again = run.evidence.rerun([], [unfed])
        ignores = any(each.output_sha256 == run.own.output_sha256 for each in again)
    else:
        ignores = not run.code.has(r"\b([sS]tdin|Scan\w*|cin|scanf|getchar|read)\b")
    if ignores:
        yield run.finding("same_everywhere")


def not_a_number(run: CaseRun) -> Iterator[Finding]:
    pattern = re.compile(r"(?<!\S)[-+]?(nan|inf)(?!\S)", re.I)
    if (found := pattern.search(run.output)) and not pattern.search(run.answer):
        yield run.finding("not_a_number", values={"printed": found[0]})
