"""The program that a student starts from, in a language of their choice."""

from collections.abc import Mapping

from checker.errors import InputError
from checker.package.model import Problem
from checker.package.programs import templates
from checker.package.samples import attachments
from checker.package.skeletons import skeleton
from sandbox.languages import Language, is_source, language_of
from sokol_i18n import _
from sokol_i18n.comments import in_readers_language


def starter_code(problem: Problem, language: Language) -> Mapping[str, bytes]:
    """By file name: the package's template, or else an empty program."""
    if problem.languages and not language.is_named_in(problem.languages):
        words = _("{name} takes only {languages}. Use --lang.")
        raise InputError(words.format(name=problem.name, languages=", ".join(problem.languages)))
    given, main = templates(problem), language.main_file
    files = next(filter(None, map(given.get, (*language.package_codes, "default"))), None)
    if files is None:
        empty = language.starter.replace(
            "<advice>", _("Read the standard input and print the answer.")
        )
        # A legacy package can have a template only as an attachment.
        files = {main: attachments(problem).get(main, empty.encode())}
    return {name: _for_student(name, text, language) for name, text in files.items()}


def skeleton_code(problem: Problem, language: Language, method: str) -> Mapping[str, bytes]:
    """By file name. Empty if the package has none."""
    found = (skeleton(problem, c, method) for c in language.package_codes)
    files = next(filter(None, found), {})
    return {name: _for_student(name, text, language) for name, text in files.items()}


def _for_student(name: str, text: bytes, language: Language) -> bytes:
    """With comments translated, and `#!` where the extension alone would mean another language."""
    text = in_readers_language(name, text)
    if is_source(name, language) and language.interpreters and language_of(name, text) != language:
        return f"#!/usr/bin/env {language.interpreters[0]}\n".encode() + text
    return text
