"""Rules for an answer that is printed in the wrong form: with prompts, labels or brackets.

Each takes the mistake out of the output, and names it only if what is left is an answer.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

from checker.hints.code import Line, calls_in
from checker.hints.evidence import Cause, Failure
from checker.judge.compare import compare
from checker.package.comparison import number
from sokol_i18n import N_

MOST_TRIES = 6  # each may be a run of the package's validator
MOST_LINES_MATCHED = 2000
MOST_EXTRA_TOKENS = 200_000

PROMPT = N_(
    "input() prints its prompt, and the judge takes that for part of the answer. "
    "Call input() with nothing in the brackets."
)
DECIMAL_COMMA = N_("Numbers are printed with a decimal comma. Print a decimal point.")
WRONG_VERB = N_(
    "A Printf verb does not fit its value, so Go prints %! and a complaint. "
    "Use %d for an integer, %f for a float64 and %s for a string."
)
EXTRA_LINES = N_(
    "The program prints other lines besides the answer, and the judge reads them all. "
    "Remove prompts and debugging prints, or send them to the error stream: {to_stderr}."
)
LABEL = N_(
    "The answer is printed with a label, a prompt or other words around it. "
    "Print only the values that the statement asks for."
)
PYTHON_LIST = N_(
    "A whole list, tuple or array is printed, with its brackets. "
    "Print only its items, as print(*items) does."
)
SLICE = N_("A whole slice or array is printed, with its brackets. Print its items one by one.")
COMMAS = N_("The values are printed with commas or other marks. Separate them by spaces alone.")

# What a format or an object leaves in the output when it is not turned into values.
_UNFILLED = (
    (r"%!\w?\(.*", WRONG_VERB),
    (
        r"(?<!\S)%[.\d]{0,9}[dfgsv]\b",
        N_(
            "A format is printed as it stands. "
            "In Go only Printf fills one in; in Python, follow it with % and the values."
        ),
    ),
    (
        r"\{[a-zA-Z_]\w{0,30}(:[.\w]{1,9})?\}",
        N_('The braces are printed as they stand. An f-string starts with f, as in f"{{x}}".'),
    ),
    (
        r"<(generator|map|zip|filter|\w{1,20}iterator) object",
        N_("A generator or a map object is printed, not its items. Write print(*items)."),
    ),
)
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_VALUE_IN_TOKEN = re.compile(rf"(?:^|[=:(\[])({_NUMBER})(?:[^\d+-]\D*)?$")
_PUNCTUATION = re.compile(r"""np\.\w+\(|array\(|[][(){},;'"|]|->|(?<=\d)-(?=\d)""")


def prompt(failure: Failure) -> Cause | None:
    if failure.has_output and failure.code.is_python:
        for name, module in failure.code.modules.items():
            for call in calls_in(module, "input"):
                parts = getattr(call.args[0], "values", call.args) if call.args else ()
                texts = (str(getattr(part, "value", "")).strip() for part in parts[:1])
                if any(
                    text and text in failure.output and text not in failure.answer for text in texts
                ):
                    return Cause(PROMPT, Line(name, call.lineno))
    return None


def bad_format(failure: Failure) -> Cause | None:
    if not failure.has_output:
        return None
    for pattern, text in _UNFILLED:
        if (found := re.search(pattern, failure.output)) and found[0] not in failure.answer:
            return Cause(text, printed=found[0])
    mended = re.sub(r"(?<=\d),(?=\d)", ".", failure.output)
    if mended != failure.output and (_has_form(failure, mended) or failure.accepts(mended)):
        return Cause(DECIMAL_COMMA)
    return None


def extra_text(failure: Failure) -> Cause | None:
    if not failure.has_output:
        return None
    due, tried = len(failure.answer.split()), {tuple(failure.output.split())}
    for lines, cause, form_is_enough in _repairs(failure):
        output = "\n".join(lines)
        tokens = tuple(output.split())
        if tokens in tried or (len(tokens) != due and not failure.problem.output_validator):
            continue
        tried.add(tokens)
        if (form_is_enough and _has_form(failure, output)) or failure.accepts(output):
            return Cause(cause.text, failure.code.source_of(cause.printed), cause.printed)
        if len(tried) > MOST_TRIES:
            break
    return None


def _repairs(failure: Failure) -> Iterator[tuple[list[str], Cause, bool]]:
    """The output's lines with one mistake taken out, the likeliest first.

    The flag is set where the mistake is plain even if the values are wrong as well.
    """
    lines = [line for line in failure.output.splitlines() if line.strip()]
    # Of a long log only the two ends are read, since the answer is at one of them.
    room = failure.answer.count("\n") + MOST_LINES_MATCHED
    del lines[room:-room]
    extra_tokens = sum(len(line.split()) for line in lines) - len(failure.answer.split())
    if extra_tokens > MOST_EXTRA_TOKENS:
        return
    known = _known_words(failure)

    def is_value(token: str) -> bool:
        return token.lower() in known or re.fullmatch(_NUMBER, token) is not None

    def values_of(line: str) -> str:
        found = (
            t if is_value(t) else (m := _VALUE_IN_TOKEN.search(t)) and m[1] for t in line.split()
        )
        return " ".join(filter(None, found))

    wordy = [line for line in lines if not all(map(is_value, line.split()))]
    plain = [line for line in lines if all(map(is_value, line.split()))] if wordy else lines
    if wordy:
        bare = [_PUNCTUATION.sub(" ", line) for line in lines]
        if all(is_value(token) for line in bare for token in line.split()):
            listing = PYTHON_LIST if failure.code.is_python else SLICE
            text = listing if re.search(r"[\[({]", wordy[0]) else COMMAS
            yield bare, Cause(text, printed=wordy[0]), True
        yield plain, Cause(EXTRA_LINES, printed=wordy[0]), True
        yield [*map(values_of, lines)], Cause(LABEL, printed=wordy[0]), True
        after_colon = [values_of(line.rpartition(":")[2]) for line in lines]
        yield after_colon, Cause(LABEL, printed=wordy[0]), True
    for chosen in _answer_sized_parts(failure, lines) if extra_tokens > 0 else ():
        if extra := next((line for i, line in enumerate(lines) if i not in chosen), None):
            kept = [values_of(lines[i].rpartition(":")[2]) for i in sorted(chosen)]
            yield kept, Cause(EXTRA_LINES, printed=extra), False


def _answer_sized_parts(failure: Failure, lines: list[str]) -> Iterator[set[int]]:
    """The numbers of lines that may be the answer: the last, the first, or the matching ones."""
    due, numbers = failure.answer.split(), range(len(lines))
    due_lines = [line for line in failure.answer.splitlines() if line.strip()]
    for order in (numbers[::-1], numbers):
        sizes = list(accumulate(len(lines[i].split()) for i in order[: len(due)]))
        yield set(order[: sizes.index(len(due)) + 1 if len(due) in sizes else len(due_lines)])
    if not failure.problem.output_validator:
        found: set[int] = set()
        for i, line in islice(enumerate(lines), MOST_LINES_MATCHED):
            wanted = due_lines[len(found)].encode() if len(found) < len(due_lines) else None
            if wanted and not compare(line.encode(), wanted, failure.case.output_validator_args):
                found.add(i)
        yield found


def _known_words(failure: Failure) -> set[str]:
    """The words that an answer may have in it."""
    texts = [failure.case.read_answer(), *(case.read_answer() for case in failure.problem.samples)]
    return {
        *b" ".join(texts).decode(errors="replace").lower().split(),
        "nan",
        "inf",
        "+inf",
        "-inf",
    }


def _has_form(failure: Failure, output: str) -> bool:
    """Whether it has numbers and words where the only right answer has them."""
    got, due = output.encode().split(), failure.answer.encode().split()
    if failure.problem.output_validator or len(got) != len(due):
        return False
    return all((number(a) is None) == (number(b) is None) for a, b in zip(got, due, strict=True))
