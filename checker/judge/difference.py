"""Words a difference between an output and the answer for the student."""

import operator
import re
import unicodedata
from itertools import compress, count

from checker.package.comparison import FLOAT, Comparison, number

WIDTH = 40


def in_number(place: str, token: bytes, got: int, expected: int) -> str:
    """`token` is the first that the other text lacks, at `place` in its own."""
    if got == 0:
        return f"no output: expected {_tokens(expected)}, starting with {_shown(token)}"
    counts = f"{_tokens(got)} where {expected:,} {'is' if expected == 1 else 'are'} expected"
    if got < expected:
        return f"too little output: {counts}; {_shown(token)} ({place} of the answer) is missing"
    return f"too much output: {counts}; {_shown(token)} ({place}) is extra"


def in_token(got: bytes, expected: bytes, rules: Comparison) -> str:
    wanted, value = number(expected), number(got)
    # Two long tokens are shown from just before the place where they part.
    shared = next(compress(count(), map(operator.ne, got, expected)), min(len(got), len(expected)))
    skip = shared - WIDTH // 4 if shared > WIDTH - 5 else 0
    pair = f"expected {_shown(expected, skip)}, got {_shown(got, skip)}"
    if wanted is not None and b"," in got and number(got.replace(b",", b".")) is not None:
        return f"{pair} (write a decimal point, not a comma)"
    if wanted is not None and rules.numeric:
        if value is not None:
            advice = ". If you round it, print more digits" if _rounded(got, wanted) else ""
            return f"{pair} ({_error(value, wanted, rules)}){advice}"
        return f"{pair} ({'too large' if FLOAT.fullmatch(got) else 'not a decimal number'})"
    if skip:
        return f"{pair} (they differ at byte {shared + 1:,})"
    if wanted is not None and wanted == value and abs(wanted) < 2**53:
        return f"{pair} (the same value, but it must be written exactly as expected)"
    if got.lower() == expected.lower():
        return f"{pair} (letter case matters)"
    stranger = got[shared : shared + 4].decode(errors="ignore")[:1]
    if expected.isascii() and not stranger.isascii() and stranger.isprintable():
        return f"{pair} ({stranger} is {unicodedata.name(stranger, 'not ASCII')})"
    return pair


def in_space(got: bytes, expected: bytes) -> str:
    was, due = (repr(gap[:WIDTH].decode()) if gap else "none" for gap in (got, expected))
    return f"the whitespace must match exactly: expected {due}, got {was}"


def _error(value: float, wanted: float, rules: Comparison) -> str:
    error = abs(value - wanted)
    absolute, relative = rules.absolute, rules.relative
    # Speak in terms of the tolerance that came nearest to accepting it.
    if relative is not None and wanted and relative * abs(wanted) >= (absolute or 0.0):
        share = error / abs(wanted)
        off = f"{_short(100 * share)}%" if 0.001 <= share < 10 else f"{_short(share)} of it"
        return f"off by {off}; {_short(relative)} allowed"
    return f"off by {_short(error)}; {_short(absolute or 0.0)} allowed"


def _rounded(got: bytes, wanted: float) -> bool:
    """Whether it is the answer to fewer decimals, with too many digits for that to be chance."""
    whole, _, decimals = got.partition(b".")
    enough = decimals.isdigit() and len((whole + decimals).lstrip(b"+-0")) >= 3
    return enough and float(got) == round(wanted, len(decimals))


def _short(value: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.3g}")


def _tokens(n: int) -> str:
    return f"{n:,} token{'' if n == 1 else 's'}"


def _shown(token: bytes, skip: int = 0) -> str:
    """A short piece of the token, with whatever is invisible or not UTF-8 spelled out."""
    while 0 < skip < len(token) and token[skip] & 0xC0 == 0x80:
        skip -= 1  # back to the start of a character
    text = token[skip : skip + 4 * WIDTH + 4].decode(errors="backslashreplace")
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:WIDTH])
    return f"{'…' if skip else ''}{shown}{'…' if len(text) > WIDTH else ''}"
