"""The modules that go beside a package's Python program, which cannot see what Sokol installed."""

import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import sokol_i18n

_IMPORT = re.compile(
    rb"(?m)^[ \t]*(?:from|import) +(reference|sokol_i18n)\b((?:[^(\n]*\([^)]*\))?.*)"
)


def library_files(package: str) -> dict[str, bytes]:
    """The top-level modules of an installed package, by their paths from its parent folder."""
    spec = find_spec(package)
    assert spec and spec.origin
    return {
        f"{package}/{path.name}": path.read_bytes()
        for path in Path(spec.origin).parent.glob("*.py")
    }


def imported_library(sources: Iterable[bytes]) -> dict[str, bytes]:
    """What these sources import from `reference` and `sokol_i18n`, directly or not."""
    pending, found = list(sources), dict[str, bytes]()
    if not any(map(_IMPORT.search, pending)):
        return found
    library = library_files("reference") | library_files("sokol_i18n")
    while pending:
        for package, rest in _IMPORT.findall(pending.pop()):
            for word in (b"__init__", *re.findall(rb"\w+", rest)):
                name = f"{package.decode()}/{word.decode()}.py"
                if name in library and name not in found:
                    found[name] = library[name]
                    pending.append(library[name])
    if "sokol_i18n/__init__.py" in found:
        root = sokol_i18n.FOLDER.parents[1]
        for catalogue in sokol_i18n.FOLDER.rglob("*.mo"):
            found[catalogue.relative_to(root).as_posix()] = catalogue.read_bytes()
    return found
