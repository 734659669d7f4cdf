"""The format's default output validator: finds the first difference that matters."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import compress, count, islice

from checker.judge import difference
from checker.judge.difference import Position
from checker.judge.message import Message
from checker.package.comparison import Comparison, number, parse_comparison

Split = Callable[[bytes], list[bytes]]

CHUNK_BYTES = 1 << 16
# Below this, checking numbers one at a time is quicker than importing numpy.
BULK_BYTES = 1 << 19
SPACE = re.compile(rb"\s+")
TOKEN = re.compile(rb"\S+")
TOKEN_END = re.compile(rb"\S(?=\s)")


def compare(output: bytes, answer: bytes, args: Sequence[str]) -> str | None:
    """None if the output is accepted; otherwise what to tell the student."""
    if output == answer:
        return None
    rules = parse_comparison(tuple(args))
    message = _compare_tokens(output, answer, rules)
    if message is None and rules.space_change_sensitive:
        return _compare_spaces(output, answer)
    return message


def _compare_tokens(output: bytes, answer: bytes, rules: Comparison) -> str | None:
    bulk = rules.numeric and len(answer) > BULK_BYTES
    for start, got, expected in _aligned(output, answer, bytes.split):
        if not got or not expected:
            counts = [sum(map(len, _chunks(text, bytes.split))) for text in (output, answer)]
            place = _place(output if got else answer, start)
            return Message.of(partial(difference.in_count, place, (got or expected)[0], *counts))
        if got == expected:
            continue
        for i in _not_close(got, expected, rules) if bulk else _unequal(got, expected):
            if not same_token(got[i], expected[i], rules):
                place = _place(output, start + i)
                return Message.of(partial(difference.in_token, place, got[i], expected[i], rules))
    return None


def _compare_spaces(output: bytes, answer: bytes) -> str | None:
    """For texts whose tokens match. If both or neither start with a gap, their gaps pair up."""
    if output[:1].isspace() != answer[:1].isspace():
        leading = [text[: len(text) - len(text.lstrip())] for text in (output, answer)]
        return Message.of(partial(difference.in_space, Position(1), *leading))
    for start, got, expected in _aligned(output, answer, SPACE.findall):
        got, expected = got or [b""], expected or [b""]
        for i in _unequal(got, expected):
            line = output.count(b"\n", 0, _offset(output, start + i, SPACE)) + 1
            return Message.of(partial(difference.in_space, Position(line), got[i], expected[i]))
    return None


def same_token(got: bytes, expected: bytes, rules: Comparison) -> bool:
    wanted = number(expected) if rules.numeric else None
    if wanted is None:
        return not rules.case_sensitive and got.lower() == expected.lower()
    value = number(got)
    allowed = max(rules.absolute or 0.0, (rules.relative or 0.0) * abs(wanted))
    return value is not None and abs(value - wanted) <= allowed


def _unequal(got: list[bytes], expected: list[bytes]) -> Iterator[int]:
    return compress(count(), map(operator.ne, got, expected))


def _not_close(got: list[bytes], expected: list[bytes], rules: Comparison) -> Iterable[int]:
    """The places of unequal tokens, less those that are numbers within the tolerance."""
    import numpy as np

    # Without these, what pydantic reads as a finite number is what the format's grammar allows.
    if not (text := b"".join(got) + b"".join(expected)).isascii() or b"_" in text:
        return _unequal(got, expected)
    values, wanted = (np.fromiter(_number_reader()(tokens), float) for tokens in (got, expected))
    with np.errstate(all="ignore"):
        allowed = np.maximum(rules.absolute or 0.0, (rules.relative or 0.0) * np.abs(wanted))
        error = np.abs(values - wanted)
        close = (error <= allowed) & np.isfinite(error)
    return (i for i in np.flatnonzero(~close).tolist() if got[i] != expected[i])


@cache
def _number_reader() -> Callable[[list[bytes]], list[float]]:
    """Three times as quick as `float` on long numbers. Any other token becomes NaN."""
    from pydantic_core import SchemaValidator, core_schema

    token = core_schema.with_default_schema(
        core_schema.float_schema(), default=float("nan"), on_error="default"
    )
    return SchemaValidator(core_schema.list_schema(token)).validate_python


def _aligned(
    output: bytes, answer: bytes, split: Split
) -> Iterator[tuple[int, list[bytes], list[bytes]]]:
    """Equally long runs of both texts' items, after the number of items before them.

    If one text ends first, the last pair has an empty list for it.
    """
    outputs, answers = (filter(None, _chunks(text, split)) for text in (output, answer))
    start = 0
    got, expected = next(outputs, []), next(answers, [])
    while size := min(len(got), len(expected)):
        yield start, got[:size], expected[:size]
        start += size
        got, expected = got[size:] or next(outputs, []), expected[size:] or next(answers, [])
    if got or expected:
        yield start, got, expected


def _chunks(text: bytes, split: Split) -> Iterator[list[bytes]]:
    return (split(text[start:end]) for start, end in _spans(text))


def _spans(text: bytes) -> Iterator[tuple[int, int]]:
    """Cuts the text where tokens end, so that only a small part is ever held as a list."""
    start = 0
    while start < len(text):
        match = TOKEN_END.search(text, start + CHUNK_BYTES)
        end = match.end() if match else len(text)
        yield start, end
        start = end


def _offset(text: bytes, index: int, item: re.Pattern[bytes]) -> int:
    """Where the token or gap with this index begins; the text's end if there is none."""
    split: Split = bytes.split if item is TOKEN else item.findall
    for start, end in _spans(text):
        held = len(split(text[start:end]))
        if index < held:
            return next(islice(item.finditer(text, start, end), index, None)).start()
        index -= held
    return len(text)


def _place(text: bytes, index: int) -> Position:
    """The token's line, and its place on the line unless it stands alone."""
    offset = _offset(text, index, TOKEN)
    start, end = text.rfind(b"\n", 0, offset) + 1, text.find(b"\n", offset)
    line = text.count(b"\n", 0, offset) + 1
    if len(text[start : end if end >= 0 else None].split(maxsplit=1)) == 1:
        return Position(line)
    before = sum(map(len, _chunks(text[start:offset], bytes.split)))
    return Position(line, before + 1)
