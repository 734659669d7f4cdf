"""Bytes that a person saved, as text."""

from importlib import import_module
from typing import Any

from checker.package.model import clean
from sokol_i18n import _

# What editors and Excel write on Russian and Western machines.
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]
# The library skips line ends, and would take "Login\nЦой" for one word in two alphabets.
_ON_ONE_LINE = bytes.maketrans(b"\r\n\t", b"   ")
_EXAMINED = 32 << 10  # letters


def as_text(data: bytes) -> str:
    """Without a BOM. Bytes that are no text come out as replacement characters."""
    readings = _readings(data.translate(_ON_ONE_LINE), steps=1, chunk_size=_EXAMINED)
    ranked = sorted(("utf" not in each.encoding, each.chaos, each.encoding) for each in readings)
    return data.decode(ranked[0][-1] if ranked else "utf_8", "replace").removeprefix("\ufeff")


def is_utf16(source: bytes) -> bool:
    """No parser or compiler can read such a source. In a code page, only its texts are odd."""
    return b"\0" in source[:80] or source.startswith((b"\xff\xfe", b"\xfe\xff"))


def parsable(source: bytes) -> bytes:
    """The source as a parser can read it, however it was saved."""
    return clean(as_text(source).encode() if is_utf16(source) else source)


def wrong_encoding(name: str, source: bytes) -> str:
    """A sentence that names the encoding; empty if the source is in UTF-8."""
    if is_utf16(source):
        names = "utf-16"
    elif source.decode(errors="ignore").encode() == source:
        return ""
    else:  # a few letters fit several code pages, so all that fit are named
        names = " / ".join(each.encoding.replace("_", "-") for each in _readings(source))
    if not names:
        text = _("{file} is not in the UTF-8 encoding. Save it as UTF-8 and try again.")
        return text.format(file=name)
    return _(
        "{file} is not in the UTF-8 encoding (it looks like {encoding}). "
        "Save it as UTF-8 and try again."
    ).format(file=name, encoding=names)


def _readings(data: bytes, **options: int) -> Any:
    # Imported late, since a `check` of a program in UTF-8 never needs it.
    from_bytes = import_module("charset_normalizer").from_bytes
    return from_bytes(data, cp_isolation=ENCODINGS, threshold=10, **options)
