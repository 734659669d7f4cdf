"""Lays out the files around one entry point, as they were where the student ran it."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from checker.package.model import Program
from checker.submission.needs import (
    Sources,
    go_modules,
    needed_files,
    usable_workspace,
)
from checker.submission.notebook import shown_name
from checker.submission.submitted import is_code
from sandbox.languages import is_source, language_of
from sandbox.languages.go import WORKSPACE_FILE
from sandbox.languages.python_imports import folders_above, imports_in

Files = dict[str, bytes]


def layouts(
    entry: str, files: Mapping[str, bytes], sources: Sources, inputs: set[str], room: int
) -> list[Program]:
    """The ways in which the student may have run this file, the likeliest first.

    A Go or C folder may have been built whole, or only in part. A data file may be needed, or be
    a test that the program would read in place of the standard input, as `inputs`, the copies of
    samples, most likely are. `room` is the limit on the source's size.
    """
    language = language_of(entry)
    assert language
    least = needed_files(entry, sources)
    strings = {text for name in least if is_code(name) for text in sources.outline(name).strings}
    mentioned = {part for text in strings for part in re.split(r"[/\\]", text.lower())}
    if language.has_main_function:
        most = needed_files(entry, sources, whole_folder=True)
        top = working = posixpath.commonpath([posixpath.dirname(name) for name in most])
    else:
        most = least | {n for n in files if is_source(n, language) and _may_load(n, mentioned)}
        working = posixpath.dirname(entry)
        top = "" if _reaches_out(entry, least, mentioned, files, sources) else working
    most = {name for name in most if _is_in(name, top)}
    if sum(len(files[name]) for name in most if is_code(name)) > room:
        most = least
    data = {name for name in files if not is_code(name)} - inputs
    named = {name for name in files if posixpath.basename(name).lower() in mentioned}
    choices = [
        (most | data, top),
        ((least if language.has_main_function else most) | data, top),
        (most | data, working),  # a file further up may only share a standard module's name
        (most | (data - named), top),
        (most | data | (inputs if named & inputs else set()), top),
    ]
    programs = []
    for names, root in dict.fromkeys((frozenset(names), root) for names, root in choices):
        chosen = {name: files[name] for name in sorted(names)}
        own_data = {name: text for name, text in chosen.items() if not is_code(name)}
        for name, text in _copies_as_spelt(own_data, strings, working, folders_above(entry)):
            if not sources.names_in(name):  # a file must not take a folder's place
                chosen.setdefault(name, text)
        if language.grammar == "go":
            chosen = _with_usable_workspace(chosen, entry)
        inside = {_from(root, name): text for name, text in chosen.items() if _is_in(name, root)}
        own_name = shown_name(posixpath.basename(entry))
        programs.append(Program(own_name, inside, entrypoint=_from(root, entry)))
    return programs


def _is_in(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def _from(folder: str, path: str) -> str:
    return path.removeprefix(f"{folder}/") if folder else path


def _may_load(path: str, mentioned: set[str]) -> bool:
    """A file such as `lab (1).py` is no module, unless the program spells its name out."""
    stem = posixpath.splitext(name := posixpath.basename(path).lower())[0]
    return stem.isidentifier() or not mentioned.isdisjoint([name, stem])


def _reaches_out(
    entry: str, needed: set[str], mentioned: set[str], files: Mapping[str, bytes], sources: Sources
) -> bool:
    """Whether a Python program uses anything outside its entry point's folder."""
    folder = posixpath.dirname(entry)
    if not folder or any(each.name.startswith(".") for each in imports_in(files[entry])):
        return True
    imported = {each.name.split(".")[0] for name in needed for each in imports_in(files[name])}
    outside = {part for name in files if not _is_in(name, folder) for part in name.split("/")}
    inside = {posixpath.basename(name) for name in sources.names_in(folder)}
    return any(
        name.partition(".")[0] in imported or name.lower() in mentioned
        for name in outside.union(folder.split("/")) - inside
    )


def _with_usable_workspace(files: Files, entry: str) -> Files:
    """Go's files, with no go.work but the one that uses the entry point's module."""
    arranged = {n: text for n, text in files.items() if posixpath.basename(n) != WORKSPACE_FILE}
    modules = go_modules(folders_above(entry), files.get)
    if modules and modules.workspace:
        arranged[modules.workspace] = usable_workspace(modules.workspace, files.get)
    return arranged


def _copies_as_spelt(
    data: Mapping[str, bytes], strings: Collection[str], working: str, folders: Collection[str]
) -> Iterator[tuple[str, bytes]]:
    """Copies of data files at the paths that the program's strings spell, from `working`.

    The student's editor may have run the program in any of `folders`, and Windows takes
    backslashes and ignores letter case.
    """
    under: dict[str, list[str]] = {}  # by a file's or folder's path in lower case
    for name in data:
        for end in re.finditer("/|$", name):
            under.setdefault(name[: end.start()].lower(), []).append(name)
    for text in sorted(strings) if data else ():
        spelt = text.replace("\\\\", "\\").removeprefix("./").rstrip("/")
        if {"", ".", ".."} & set(spelt.split("/")):
            continue
        paths = (posixpath.join(folder, spelt.replace("\\", "/")) for folder in (working, *folders))
        if real := next((p for p in map(posixpath.normpath, paths) if p.lower() in under), None):
            for name in under[real.lower()]:
                yield posixpath.join(working, spelt) + name[len(real) :], data[name]
