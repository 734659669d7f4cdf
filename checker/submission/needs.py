"""Finds the files that a source needs: its modules, its headers, or the rest of its package."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Self

from checker.submission.go_modules import MODULE_FILE, GoModules, go_modules
from checker.submission.outline import Outline, read_outline
from sandbox.languages import CPP, is_source, language_of

DEEPEST_IMPORT = 16
_GO_SOURCE = re.compile(r"(?<!_test)\.go$")
_GO_PLATFORM = re.compile(r"_(linux|windows|darwin|amd64|arm64)\.go$")


@dataclass
class Sources:
    """Files by relative POSIX path, which may be read only when they are asked for."""

    read: Callable[[str], bytes | None]
    names_in: Callable[[str], Sequence[str]]  # the paths of what a folder holds; "" is the top
    _outlines: dict[str, Outline] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Self:
        folders: dict[str, set[str]] = {}
        for path in files:
            for each in [path, *folders_above(path)[:-1]]:
                folders.setdefault(posixpath.dirname(each), set()).add(each)
        return cls(files.get, lambda folder: sorted(folders.get(folder, ())))

    def exists(self, path: str) -> bool:
        return self.read(path) is not None

    def outline(self, path: str) -> Outline:
        if path not in self._outlines:
            language = language_of(path) or CPP  # a header
            self._outlines[path] = read_outline(language, self.read(path) or b"")
        return self._outlines[path]


def folders_above(path: str) -> list[str]:
    """Nearest first, ending with the top: ["a/b", "a", ""] for "a/b/c.py"."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in reversed(range(len(parts)))]


def needed_files(entry: str, sources: Sources, *, whole_folder: bool = False) -> set[str]:
    """The entry point and all that it needs.

    With `whole_folder`, Go and C take every source beside it that has no main function.
    """
    language = language_of(entry)
    if not language:
        return {entry}
    if not language.has_main_function:
        return _closure({entry}, lambda path: _modules(path, entry, sources))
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


def _closure(first: set[str], needs: Callable[[str], Iterator[str]]) -> set[str]:
    found, pending = set(first), list(first)
    while pending:
        more = set(needs(pending.pop())) - found
        found |= more
        pending += more
    return found


def _all_below(paths: set[str], sources: Sources) -> set[str]:
    return _closure(paths, lambda path: iter(sources.names_in(path)))


def _modules(path: str, entry: str, sources: Sources) -> Iterator[str]:
    for module in sources.outline(path).imports:
        level = len(module) - len(module.lstrip("."))
        steps = module[level:].split(".")[:DEEPEST_IMPORT]
        for folder in folders_above(path)[level - 1 : level] if level else folders_above(entry):
            files = []
            for step in steps:
                if step == "*":
                    files += [name for name in sources.names_in(folder) if name.endswith(".py")]
                folder = posixpath.join(folder, step)
                files += [f"{folder}.py", f"{folder}/__init__.py"]
            if found := list(filter(sources.exists, files)):
                yield from found
                break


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
    folders = [posixpath.dirname(path), *folders_above(entry)]
    folders += [posixpath.join(folder, "include") for folder in folders_above(entry)]
    for name in sources.outline(path).imports:
        paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
        if header := next(filter(sources.exists, paths), None):
            yield header
            source = posixpath.splitext(header)[0] + posixpath.splitext(entry)[1]
            if sources.exists(source) and not sources.outline(source).can_start:
                yield source
