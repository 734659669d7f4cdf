"""Turns a program into the source that the sandbox builds, and messages back into its own names."""

import re
from collections.abc import Mapping
from dataclasses import replace

from checker.errors import InputError
from checker.package.model import Problem, Program
from checker.submission.needs import included_sources
from checker.submission.notebook import (
    cell_and_line,
    exported_files,
    is_exported_notebook,
    shown_name,
)
from checker.submission.submitted import is_code
from sandbox.build import Source
from sandbox.languages import (
    LANGUAGES,
    PYTHON,
    Language,
    is_source,
    language_named,
    language_of,
    language_of_program,
)
from sandbox.languages.record import LAUNCHER
from sandbox.support.launcher import NOTEBOOK_HEADER
from sokol_i18n import _, grouped

_LAUNCHER_FRAME = re.compile(rf'  File "([^"\n]*/)?{re.escape(LAUNCHER)}".*\n(    .*\n)*')
_PLACE = re.compile(r'File "([^"\n]+)", line (\d{1,9})')


class UnknownLanguage(InputError):
    """The program is in a language that Sokol does not have, or the problem does not allow."""


def language_for(program: Program) -> Language:
    if program.language:
        language = language_named(program.language)
    else:
        language = language_of_program(program.files, program.entrypoint)
    if not language:
        usual = {each.extensions[0]: each.title for each in reversed(LANGUAGES)}
        known = ", ".join(f"{extension} ({usual[extension]})" for extension in reversed(usual))
        message = _(
            "{name} is not in one language that Sokol runs. "
            "The extension tells the language: {extensions}."
        )
        raise UnknownLanguage(message.format(name=program.name, extensions=known))
    return language


def submission_source(problem: Problem, program: Program) -> Source:
    """Raises InputError if the problem does not take the program's language or size."""
    language = language_for(program)
    if problem.languages and not language.is_named_in(problem.languages):
        allowed = ", ".join(problem.languages)
        message = _("{problem} takes only {allowed}, not {language}.")
        raise UnknownLanguage(
            message.format(problem=problem.name, allowed=allowed, language=language.title)
        )
    code = [data for name, data in program.files.items() if is_code(name)]
    size, limit = sum(map(len, code or program.files.values())), problem.limits.code_kib
    if size > limit * 1024:
        message = _(
            "{name} is {size} KiB, and {problem} takes at most {limit} KiB of source. "
            "Shorten it, or check that it is the right file."
        )
        kib = grouped(size / 1024, 1)
        raise InputError(
            message.format(name=program.name, size=kib, problem=problem.name, limit=limit)
        )
    folders = (problem.included.get(code) for code in (*language.package_codes, "default"))
    included = next(filter(None, folders), {})
    source = replace(program_source(program, language, included), allowed=problem.libraries)
    return _as_launched(source) if language.grammar == PYTHON.grammar else source


def _as_launched(source: Source) -> Source:
    """Python alone can start neither a notebook nor a file that runs in a subfolder."""
    entry, files = source.entry, source.files
    if is_exported_notebook(files[entry]):
        return replace(
            source, files={**files, **exported_files(entry, files[entry])}, launch="notebook"
        )
    if files[entry].startswith(NOTEBOOK_HEADER) or "import_ipynb" in source.imports:
        return replace(source, launch="notebook")
    return replace(source, launch="file") if "/" in entry else source


def program_source(program: Program, language: Language, added: Mapping[str, bytes]) -> Source:
    files, entry = dict(program.files), program.entrypoint
    # A lone source's own name could hide a standard module or confuse a compiler. It stays only
    # where added code could import it by that name, or replace it.
    lone = lone_source(program)
    if lone and not any(language_of(name) for name in added if "/" not in name):
        entry = language.main_file
        files[entry] = files.pop(lone)
    own = sorted(name for name in files if is_source(name, language)) or sorted(files)
    files |= added
    entry = entry or next(name for name in (*language.entry_points, *own) if name in files)
    if entry not in files:
        message = _("{name} has no file {entry} to start from.")
        raise InputError(message.format(name=program.name, entry=entry))
    included = included_sources(files) - {entry} if language.headers else frozenset()
    return Source(language, files, entry, included=included)


def with_own_names(text: str, source: Source, program: Program) -> str:
    """A compiler's message or a traceback, with the student's file names and notebook cells.

    Paths in the text must be relative to the program's folder.
    """

    def name_cell(place: re.Match[str]) -> str:
        if found := cell_and_line(source.files.get(place[1], b""), int(place[2])):
            return f'File "{shown_name(place[1])}", code cell {found[0]}, line {found[1]}'
        return place[0]

    text = _PLACE.sub(name_cell, _LAUNCHER_FRAME.sub("", text))
    if (lone := lone_source(program)) and lone not in source.files:
        entry = re.escape(source.entry)
        text = re.sub(rf"(?<![\w/]){entry}\b", lambda _match: shown_name(lone), text)
    return text


def lone_source(program: Program) -> str | None:
    """The program's only file, or its only source beside data files."""
    if len(program.files) == 1:
        return next(iter(program.files))
    sources = [name for name in program.files if is_code(name)]
    return sources[0] if sources == [program.entrypoint] and "/" not in sources[0] else None
