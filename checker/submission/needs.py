"""Finds the files that a source needs: its modules, its headers, or the rest of its package."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Self

from checker.submission.submitted import is_code
from checker.submission.syntax import Outline, read_outline
from checker.submission.text import parsable
from sandbox.languages import CPP, is_source, language_of
from sandbox.languages.go import MODULE_FILE, WORKSPACE_FILE
from sandbox.languages.python_imports import folder_listing, folders_above, follow_imports

_MODULE = re.compile(r'(?m)^[ \t]*module[ \t]+"?([^\s"]+)')
_REPLACE = re.compile(r"(?m)^[ \t]*(?:replace +)?(\S+)(?: +v\S+)? +=> +(\.\S*)")
_USE = re.compile(r"(?m)^[ \t]*use(?:[ \t]*\(([^)]*)\)|[ \t]+(.*))")

Read = Callable[[str], bytes | None]

_GO_SOURCE = re.compile(r"(?<!_test)\.go$")
_GO_PLATFORM = re.compile(r"_(linux|windows|darwin|amd64|arm64)\.go$")


@dataclass(frozen=True)
class GoModules:
    """The modules that `go run .` finds without downloading."""

    files: frozenset[str]  # the go.mod and go.work files that it always reads
    folders: Sequence[tuple[str, str]]  # each module's name, with its folder
    own: str  # the path of the entry point's go.mod
    workspace: str | None = None  # the path of the go.work that uses it


def go_modules(folders_above: Sequence[str], read: Read) -> GoModules | None:
    """For an entry point under these folders, the nearest first. None if it has no go.mod."""
    if not (own := _nearest(MODULE_FILE, folders_above, read)):
        return None
    workspace = _nearest(WORKSPACE_FILE, folders_above, read)
    files = [workspace, *_used(workspace, read)] if workspace else []
    if own not in files:
        workspace, files = None, [own]
    folders = [each for path in files for each in _named_folders(path, read)]
    return GoModules(frozenset(files), folders, own, workspace)


def usable_workspace(path: str, read: Read) -> bytes:
    """The go.work without the modules that were not handed in, at which Go would stop."""
    top = posixpath.dirname(f"/{path}")
    folders = (posixpath.relpath(posixpath.dirname(f"/{used}"), top) for used in _used(path, read))
    uses = "".join(f'\nuse "./{folder}"' for folder in folders)
    return f"{_USE.sub('', _text(path, read))}{uses}\n".encode()


def _nearest(name: str, folders: Sequence[str], read: Read) -> str | None:
    paths = (posixpath.join(folder, name) for folder in folders)
    return next((path for path in paths if read(path) is not None), None)


def _used(workspace: str, read: Read) -> list[str]:
    """The go.mod of each module that the workspace uses and that is there."""
    listed = "\n".join(block or line for block, line in _USE.findall(_text(workspace, read)))
    folders = (word.strip('"`') for word in re.findall(r'".*?"|`.*?`|\S+', listed))
    paths = (posixpath.normpath(f"{_from(workspace, folder)}/{MODULE_FILE}") for folder in folders)
    return [path for path in dict.fromkeys(paths) if _is_inside(path) and read(path) is not None]


def _named_folders(path: str, read: Read) -> Iterator[tuple[str, str]]:
    """The name and folder of this file's module, and of each that it replaces with a folder."""
    text = _text(path, read)
    if own := _MODULE.search(text):
        yield own[1], posixpath.dirname(path)
    for name, spelt in _REPLACE.findall(text):
        if _is_inside(folder := _from(path, spelt)):
            yield name, "" if folder == "." else folder


def _from(path: str, spelt: str) -> str:
    """The folder that this file spells so. Windows takes backslashes."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), spelt.replace("\\", "/")))


def _is_inside(path: str) -> bool:
    return path.partition("/")[0] not in ("", "..")


def _text(path: str, read: Read) -> str:
    return re.sub(r"//.*", "", parsable(read(path) or b"").decode(errors="replace"))


@dataclass
class Sources:
    """Files by relative POSIX path, which may be read only when they are asked for."""

    read: Callable[[str], bytes | None]
    names_in: Callable[[str], Sequence[str]]  # the paths of what a folder holds; "" is the top
    _outlines: dict[str, Outline] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Self:
        return cls(files.get, folder_listing(files))

    def exists(self, path: str) -> bool:
        return self.read(path) is not None

    def outline(self, path: str) -> Outline:
        if path not in self._outlines:
            language = language_of(path) or CPP  # a header
            self._outlines[path] = read_outline(language, self.read(path) or b"")
        return self._outlines[path]


def needed_files(entry: str, sources: Sources, *, whole_folder: bool = False) -> set[str]:
    """The entry point and all that it needs.

    With `whole_folder`, Go and C take every source beside it that has no main function.
    """
    language = language_of(entry)
    if not language:
        return {entry}
    if not language.has_main_function:
        return follow_imports(entry, sources.read, sources.names_in).files
    beside = [
        path
        for path in sources.names_in(posixpath.dirname(entry))
        if is_source(path, language) and not path.endswith("_test.go") and sources.exists(path)
        if not sources.outline(path).can_start
    ]
    if language.grammar == "go":
        modules = go_modules(folders_above(entry), sources.read)
        found = {entry, *beside} if whole_folder else _definers({entry}, beside, sources)
        if modules and whole_folder:  # its other folders too, as for `vendor` and `replace`
            below = _all_below({posixpath.dirname(modules.own)}, sources)
            others = below - set(sources.names_in(posixpath.dirname(entry)))
            found |= {
                p for p in others if _GO_SOURCE.search(p) and not sources.outline(p).can_start
            }
        found = _closure(found, lambda path: _go_imports(path, modules, sources))
        return found | modules.files if modules else found
    found = {entry, *beside} if whole_folder else {entry}
    while True:
        more = _closure(found, lambda path: _includes(path, entry, sources))
        if (more := _definers(more, beside, sources)) == found:
            return found
        found = more


def included_sources(files: Mapping[str, bytes]) -> frozenset[str]:
    """Those of C's sources that another file includes, as if they were headers."""
    if sum(language_of(name) is not None for name in files) < 2:
        return frozenset()
    sources = Sources.of(files)
    paths = (
        posixpath.normpath(posixpath.join(folder, included))
        for name in filter(is_code, files)
        for included in sources.outline(name).imports
        for folder in (posixpath.dirname(name), "")
    )
    return frozenset(path for path in paths if path in files and language_of(path))


def _closure(first: set[str], needs: Callable[[str], Iterator[str]]) -> set[str]:
    found, pending = set(first), list(first)
    while pending:
        more = set(needs(pending.pop())) - found
        found |= more
        pending += more
    return found


def _all_below(paths: set[str], sources: Sources) -> set[str]:
    return _closure(paths, lambda path: iter(sources.names_in(path)))


def _definers(taken: set[str], others: Sequence[str], sources: Sources) -> set[str]:
    """Adds those of `others` that define what is used, unless they define something twice."""
    taken = set(taken)
    used = {name for path in taken for name in sources.outline(path).names}
    defined = {name for path in taken for name in sources.outline(path).defines}
    while True:
        before = len(taken)
        for path in sorted(set(others) - taken, key=lambda path: (len(path), path)):
            outline = sources.outline(path)
            # Of files with build constraints, the compiler takes only one.
            is_alternative = outline.constraint or _GO_PLATFORM.search(path)
            is_used = any(name.split(".")[0] in used for name in outline.defines)
            if is_used and (is_alternative or not outline.defines & defined):
                taken.add(path)
                used |= outline.names
                defined |= outline.defines
        if len(taken) == before:
            return taken


def _go_imports(path: str, modules: GoModules | None, sources: Sources) -> Iterator[str]:
    """The files of the local packages that this one imports, and those that it embeds."""
    if not path.endswith(".go"):
        return
    outline = sources.outline(path)
    for pattern in outline.embeds:
        paths = [posixpath.dirname(path)]
        for step in pattern.removeprefix("all:").split("/"):
            inside = (each for folder in paths for each in sources.names_in(folder))
            paths = [each for each in inside if fnmatchcase(posixpath.basename(each), step)]
        yield from filter(sources.exists, _all_below(set(paths), sources))
    for name, top in modules.folders if modules else ():
        for package in outline.imports:
            if f"{package}/".startswith(f"{name}/"):
                folder = posixpath.join(top, package[len(name) + 1 :]).rstrip("/")
                files = filter(_GO_SOURCE.search, sources.names_in(folder))
                yield from filter(sources.exists, [*files, posixpath.join(top, MODULE_FILE)])


def _includes(path: str, entry: str, sources: Sources) -> Iterator[str]:
    """The files that this one includes, and for each header the source of the same name."""
    folders = posixpath.dirname(path), *folders_above(entry)
    for name in sources.outline(path).imports:
        paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
        if header := next(filter(sources.exists, paths), None):
            yield header
            source = posixpath.splitext(header)[0] + posixpath.splitext(entry)[1]
            if sources.exists(source) and not sources.outline(source).can_start:
                yield source
