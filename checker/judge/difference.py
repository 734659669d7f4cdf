"""Words a difference between an output and the answer, for the student."""

import operator
import re
import unicodedata
from dataclasses import dataclass
from itertools import compress, count

from checker.package.comparison import FLOAT, Comparison, number
from sokol_i18n import _, grouped, ngettext, pgettext

WIDTH = 40  # of a token that is quoted


@dataclass(frozen=True)
class Position:
    line: int
    token: int | None = None  # on the line; None if it stands alone there

    def __str__(self) -> str:
        if self.token is None:
            return _("line {line}").format(line=self.line)
        return _("line {line}, token {token}").format(line=self.line, token=self.token)


def in_count(place: Position, token: bytes, got: int, expected: int) -> str:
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


def in_token(place: Position, got: bytes, expected: bytes, rules: Comparison) -> str:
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


def in_space(place: Position, got: bytes, expected: bytes) -> str:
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
    if wanted is not None and b"," in got and number(got.replace(b",", b".")) is not None:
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
