"""The languages, each in one record, and the ways to find one."""

import re
from collections.abc import Mapping

from sandbox.languages.c import CPP, C
from sandbox.languages.go import FUSED_GO, GO
from sandbox.languages.pypy import PYPY
from sandbox.languages.python import PYTHON
from sandbox.languages.record import Language
from sandbox.languages.scripts import SCRIPTS

__all__ = ["CPP", "FUSED_GO", "GO", "PYPY", "PYTHON", "SCRIPTS", "C", "Language"]

# Of those that share an extension, the first is the usual one.
LANGUAGES = (PYTHON, GO, C, CPP, PYPY)

_FIRST_LINE = re.compile(rb"(?:\xef\xbb\xbf)?#!(.*)")


def language_named(name: str) -> Language | None:
    """By Sokol's code, a package's code, or a name that people type, in any letter case."""
    name = name.strip().lower()
    return next(
        (each for each in LANGUAGES if name in (each.code, *each.names, *each.package_codes)), None
    )


def language_of(file_name: str, source: bytes = b"") -> Language | None:
    """By extension, in any letter case; but `.C` alone is C++, as the package format has it.

    Between languages that share the extension, a `#!` line in `source` decides.
    """
    line = _FIRST_LINE.match(source)
    commands = re.findall(r"[a-z]\w*", line[1].decode("latin-1")) if line else []
    for name in (file_name, file_name.lower()):
        if fitting := [each for each in LANGUAGES if name.endswith(each.extensions)]:
            named = (e for word in commands[::-1] for e in fitting if word in e.interpreters)
            return next(named, fitting[0])
    return None


def is_source(file_name: str, language: Language) -> bool:
    """Whether the file has one of the language's extensions."""
    found = language_of(file_name)
    return found is not None and found.extensions == language.extensions


def language_of_program(files: Mapping[str, bytes], entry: str | None = None) -> Language | None:
    """The entry point's language, or else the one language of all the sources, if there is one."""
    if entry and (language := language_of(entry, files.get(entry, b""))):
        return language
    found = {language_of(name, source) for name, source in files.items()} - {None}
    if found == {C, CPP}:
        return CPP
    if len({each.extensions for each in found if each}) != 1:
        return None
    # A `#!` line in any file outweighs the files that have none.
    return next(each for each in reversed(LANGUAGES) if each in found)
