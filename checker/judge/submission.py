"""Turns a submitted file or a package's program into a source that the sandbox can build."""

from collections.abc import Mapping
from pathlib import Path

from checker.errors import InputError
from checker.package.model import Problem, Program
from sandbox.build import Source
from sandbox.languages import LANGUAGES, PYTHON, Language, language_of

LARGEST_SOURCE = 64 << 20  # past any problem's limit, so that a stray video is never read
_BY_CODE = {language.code: language for language in LANGUAGES} | {"python3numpy": PYTHON}
_ENTRY_POINTS = {PYTHON.code: ("__main__.py", "main.py")}


class UnknownLanguage(InputError):
    """The program is in a language that Sokol does not have, or the problem does not allow."""


def read_submission(path: Path) -> Program:
    try:
        with path.open("rb") as file:
            return Program(path.name, {path.name: file.read(LARGEST_SOURCE)})
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read ({error.strerror}). Name one source file."
        ) from None


def language_for(program: Program) -> Language:
    if program.language:
        found = {_BY_CODE[program.language].code} if program.language in _BY_CODE else set()
    else:
        found = {language.code for language in map(language_of, program.files) if language}
    if found == {"c", "cpp"}:
        found = {"cpp"}
    if len(found) != 1:
        known = ", ".join(f"{each.extensions[0]} ({each.title})" for each in LANGUAGES)
        raise UnknownLanguage(
            f"{program.name} is not in one language that Sokol runs. "
            f"The extension tells the language: {known}."
        )
    return _BY_CODE[found.pop()]


def submission_source(problem: Problem, program: Program) -> Source:
    language = language_for(program)
    allowed = problem.languages
    if allowed and language not in map(_BY_CODE.get, allowed):
        raise UnknownLanguage(
            f"{problem.name} takes only {', '.join(allowed)}, not {language.title}."
        )
    size, limit = sum(map(len, program.files.values())), problem.limits.code_kib
    if size > limit * 1024:
        raise InputError(
            f"{program.name} is {size / 1024:,.1f} KiB, and {problem.name} takes at most "
            f"{limit} KiB of source. Shorten it, or check that it is the right file."
        )
    included = problem.included.get(language.code) or problem.included.get("default") or {}
    return program_source(program, language, included)


def program_source(program: Program, language: Language, added: Mapping[str, bytes]) -> Source:
    files, entry = dict(program.files), program.entrypoint
    # A lone file's own name could hide a standard module or confuse a compiler. It stays only
    # where added code could import it by that name, or replace it.
    if len(files) == 1 and not any(language_of(name) for name in added if "/" not in name):
        entry = f"main{language.extensions[0]}"
        files = {entry: files.popitem()[1]}
    own = sorted(name for name in files if language_of(name) is language) or sorted(files)
    files |= added
    entry = entry or next(
        name for name in (*_ENTRY_POINTS.get(language.code, ()), *own) if name in files
    )
    if entry not in files:
        raise InputError(f"{program.name} has no file {entry} to start from.")
    return Source(language, files, entry)
