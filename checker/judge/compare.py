"""The format's default output validator: finds the first difference that matters, and words it."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress, count, islice

from checker.message import Message
from checker.package.comparison import FLOAT, Comparison, number, parse_comparison
from sokol_i18n import _, grouped, ngettext, pgettext

Split = Callable[[bytes], list[bytes]]

CHUNK_BYTES = 1 << 16
# Below this, checking numbers one at a time is quicker than importing numpy.
BULK_BYTES = 1 << 19
SPACE = re.compile(rb"\s+")
TOKEN = re.compile(rb"\S+")
TOKEN_END = re.compile(rb"\S(?=\s)")
WIDTH = 40  # of a token that is quoted


@dataclass(frozen=True)
class Position:
    line: int
    token: int | None = None  # on the line; None if it stands alone there

    def __str__(self) -> str:
        if self.token is None:
            return _("line {line}").format(line=self.line)
        return _("line {line}, token {token}").format(line=self.line, token=self.token)


class Difference(Message):
    """What to tell the student."""

    __slots__ = ("kind",)
    kind: str

    @classmethod
    def saying(cls, kind: str, write: Callable[[], str]) -> "Difference":
        difference = cls.of(write)
        difference.kind = kind
        return difference


def compare(output: bytes, answer: bytes, args: Sequence[str]) -> Difference | None:
    """None if the output is accepted."""
    if output == answer:
        return None
    rules = parse_comparison(tuple(args))
    message = _compare_tokens(output, answer, rules)
    if message is None and rules.space_change_sensitive:
        return _compare_spaces(output, answer)
    return message


def _compare_tokens(output: bytes, answer: bytes, rules: Comparison) -> Difference | None:
    bulk = rules.numeric and len(answer) > BULK_BYTES
    for start, got, expected in _aligned(output, answer, bytes.split):
        if not got or not expected:
            counts = [sum(map(len, _chunks(text, bytes.split))) for text in (output, answer)]
            place = _place(output if got else answer, start)
            kind = "too_much_output" if got else "too_little_output"
            return Difference.saying(kind, partial(_in_count, place, (got or expected)[0], *counts))
        if got == expected:
            continue
        for i in _not_close(got, expected, rules) if bulk else _unequal(got, expected):
            if not same_token(got[i], expected[i], rules):
                place = _place(output, start + i)
                kind = "other_word" if number(got[i]) is None else "other_number"
                return Difference.saying(
                    kind, partial(_in_token, place, got[i], expected[i], rules)
                )
    return None


def _compare_spaces(output: bytes, answer: bytes) -> Difference | None:
    """For texts whose tokens match. If both or neither start with a gap, their gaps pair up."""
    if output[:1].isspace() != answer[:1].isspace():
        leading = [text[: len(text) - len(text.lstrip())] for text in (output, answer)]
        return Difference.saying("whitespace", partial(_in_space, Position(1), *leading))
    for start, got, expected in _aligned(output, answer, SPACE.findall):
        got, expected = got or [b""], expected or [b""]
        for i in _unequal(got, expected):
            line = output.count(b"\n", 0, _offset(output, start + i, SPACE)) + 1
            return Difference.saying(
                "whitespace", partial(_in_space, Position(line), got[i], expected[i])
            )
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
    # Without these, what pydantic reads as a finite number is what the format's grammar allows.
    if not (text := b"".join(got) + b"".join(expected)).isascii() or b"_" in text:
        return _unequal(got, expected)
    numbers = [_number_reader()(tokens) for tokens in (got, expected)]
    # No one error is larger than the length of all, which as a rule is far within the tolerance.
    length = math.dist(*numbers)
    if length < (rules.absolute or 0) or length < (rules.relative or 0) * min(map(abs, numbers[1])):
        return ()
    import numpy as np

    values, wanted = (np.fromiter(each, float) for each in numbers)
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


def _in_count(place: Position, token: bytes, got: int, expected: int) -> str:
    """`token` is the first that the shorter text lacks, and `place` is where the longer has it."""
    if got == 0:
        text = ngettext(
            "no output: expected {expected} token, starting with {token}",
            "no output: expected {expected} tokens, starting with {token}",
            expected,
        )
    elif got < expected:
        text = _("too little output: {counts}; {token} ({place} of the answer) is missing")
    else:
        text = _("too much output: {counts}; {token} ({place}) is extra")
    tokens = ngettext("{n} token", "{n} tokens", got).format(n=grouped(got))
    counts = ngettext(
        "{tokens} where {expected} is expected", "{tokens} where {expected} are expected", expected
    ).format(tokens=tokens, expected=grouped(expected))
    return text.format(expected=grouped(expected), token=_shown(token), counts=counts, place=place)


def _in_token(place: Position, got: bytes, expected: bytes, rules: Comparison) -> str:
    # Two long tokens are shown from just before the first byte in which they differ.
    shared = next(compress(count(), map(operator.ne, got, expected)), min(len(got), len(expected)))
    skip = shared - WIDTH // 4 if shared > WIDTH - 5 else 0
    text = _("{place}: expected {expected}, got {got}").format(
        place=place, expected=_shown(expected, skip), got=_shown(got, skip)
    )
    if remark := _remark(got, expected, rules, shared, is_long=skip > 0):
        text += f" ({remark})"
    wanted = number(expected) if rules.numeric else None
    if wanted is not None and is_rounded(got, wanted):
        return f"{text}. " + _("If you round it, print more digits")
    return text


def _in_space(place: Position, got: bytes, expected: bytes) -> str:
    was, due = (
        repr(gap[:WIDTH].decode()) if gap else pgettext("whitespace", "none")
        for gap in (got, expected)
    )
    text = _("{place}: the whitespace must match exactly: expected {expected}, got {got}")
    return text.format(place=place, expected=due, got=was)


def is_rounded(got: bytes, wanted: float) -> bool:
    """Whether it is the answer to fewer decimals, with too many digits for that to be chance."""
    whole, _point, decimals = got.partition(b".")
    enough = decimals.isdigit() and len((whole + decimals).lstrip(b"+-0")) >= 3
    return enough and number(got) == round(wanted, len(decimals))


def _remark(got: bytes, expected: bytes, rules: Comparison, shared: int, is_long: bool) -> str:
    """How the two tokens differ, where that is not plain to see."""
    wanted, value = number(expected), number(got)
    if (
        wanted is not None
        and b"," in got.rstrip(b",")
        and number(got.replace(b",", b".")) is not None
    ):
        return _("write a decimal point, not a comma")
    if wanted is not None and rules.numeric:
        if value is not None:
            return _error(value, wanted, rules)
        return _("too large") if FLOAT.fullmatch(got) else _("not a decimal number")
    if is_long:
        return _("they differ at byte {n}").format(n=grouped(shared + 1))
    if wanted is not None and wanted == value and abs(wanted) < 2**53:
        return _("the same value, but it must be written exactly as expected")
    if got.lower() == expected.lower():
        return _("letter case matters")
    odd = got[shared : shared + 4].decode(errors="ignore")[:1]
    if expected.isascii() and not odd.isascii() and odd.isprintable():
        name = unicodedata.name(odd, _("not ASCII"))
        return _("{character} is {name}").format(character=odd, name=name)
    return ""


def _error(value: float, wanted: float, rules: Comparison) -> str:
    error = abs(value - wanted)
    absolute, relative = rules.absolute or 0.0, rules.relative
    text = _("off by {error}; {tolerance} allowed")
    # Speak in terms of the tolerance that came nearest to accepting it.
    if relative is None or not wanted or relative * abs(wanted) < absolute:
        return text.format(error=_short(error), tolerance=_short(absolute))
    share = error / abs(wanted)
    if 0.001 <= share < 10:
        return text.format(error=f"{_short(100 * share)}%", tolerance=_short(relative))
    text = _("off by {share} of it; {tolerance} allowed")
    return text.format(share=_short(share), tolerance=_short(relative))


def _short(value: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.3g}")


def _shown(token: bytes, skip: int = 0) -> str:
    """A short piece of the token, with whatever is invisible or not UTF-8 spelled out."""
    while 0 < skip < len(token) and token[skip] & 0xC0 == 0x80:
        skip -= 1  # back to the start of a character
    text = token[skip : skip + 4 * WIDTH + 4].decode(errors="backslashreplace")
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:WIDTH])
    return f"{'…' if skip else ''}{shown}{'…' if len(text) > WIDTH else ''}"
