"""Words for people, in English or Russian, from the gettext catalogues in `locale/`.

This file needs only the standard library, so that it can go into the sandbox with a visualiser.
"""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
FOLDER = Path(__file__).with_name("locale")
DOMAIN = "django"  # the one name under which Django looks for a catalogue

_chosen: str | None = None
_reader: ContextVar[str | None] = ContextVar("reader", default=None)


def language_code(name: str) -> str:
    """'ru' for 'RU', 'ru_RU.UTF-8' or Windows' 'Russian_Russia'."""
    code = name.lower().replace("-", "_").partition(".")[0].partition("_")[0].strip()
    return {"russian": "ru", "english": "en"}.get(code, code)


@cache
def _from_environment() -> str:
    if named := os.environ.get("SOKOL_LANG"):
        return language_code(named)
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    code = language_code(named or locale.setlocale(locale.LC_CTYPE))  # Windows sets no variable
    return code if code in LANGUAGES else "en"


def language() -> str:
    """The reader's language. It may be one that only a package has texts in, such as 'kk'."""
    return _reader.get() or _chosen or _from_environment()


def set_language(name: str) -> None:
    """Choose the language of the whole process, with all of its threads."""
    global _chosen
    _chosen = language_code(name)


@contextmanager
def in_language(name: str) -> Iterator[None]:
    """Use another language for a while, in this thread alone."""
    token = _reader.set(language_code(name))
    try:
        yield
    finally:
        _reader.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, FOLDER, [code], fallback=True)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For an English word that needs different translations in different places."""
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a constant, which `_` translates later, when it is shown."""
    return message


def grouped(number: float, decimals: int = 0) -> str:
    """60,000 in English. Russian reads that comma as a decimal point, so it gets a space."""
    written = f"{number:,.{decimals}f}"
    return written.replace(",", "\N{NO-BREAK SPACE}") if language() == "ru" else written
