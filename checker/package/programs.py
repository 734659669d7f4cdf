"""Reads a package's programs, each a file or a folder, and the files it hands to submissions."""

import re
from collections.abc import Mapping
from pathlib import Path

from checker.package.files import entries, fault, fill, inside, walk
from checker.package.model import Case, Problem, Program, clean
from sokol_i18n import _

MAX_BYTES = 256 << 20
PYTHON_2 = re.compile(rb"#!.*python2")


def read_program(
    path: Path, name: str, constants: Mapping[str, str] | None = None, root: Path | None = None
) -> Program:
    """The program in a file or folder. Its links may lead anywhere within `root`."""
    if root is None:
        path = path.resolve()
        root = next((p for p in path.parents if (p / "problem.yaml").is_file()), path.parent)
    if inside(root, path).is_dir():
        paths = {relative: Path(entry) for relative, entry in walk(root, path)}
    elif path.is_file():
        paths = {path.name: path}
    else:
        raise fault(root, path, _("does not exist."))
    if sum(file.stat().st_size for file in paths.values()) > MAX_BYTES:
        advice = _("is larger than {size} MiB, the most for one program.")
        raise fault(root, path, advice.format(size=MAX_BYTES >> 20))
    files = {relative: _prepared(file, constants or {}) for relative, file in paths.items()}
    old = any(n.endswith(".py") and PYTHON_2.match(text) for n, text in files.items())
    scripted = "run" in files or "build" in files
    return Program(name, files, language="python2" if old and not scripted else None)


def input_validators(problem: Problem) -> tuple[Program, ...]:
    """Each is named `input_validators/NAME`, after its file or folder."""
    return tuple(
        read_program(Path(entry), f"{folder}/{entry.name}", problem.constants, problem.root)
        for folder in ("input_validators", "input_format_validators")
        for entry in entries(problem.root, folder)
        if not _is_note(entry.name)
    )


def output_visualizer(problem: Problem) -> Program | None:
    return sole_program(problem.root, "output_visualizer", problem.constants)


def sole_program(root: Path, folder: str, constants: Mapping[str, str]) -> Program | None:
    """The program that a folder is, or that is the only thing in it."""
    found = [entry for entry in entries(root, folder) if not _is_note(entry.name)]
    if not found:
        return None
    nested = len(found) == 1 and found[0].is_dir()
    return read_program(Path(found[0]) if nested else root / folder, folder, constants, root)


def legacy_output_validator(root: Path) -> Program | None:
    found = [entry for entry in entries(root, "output_validators") if not _is_note(entry.name)]
    if len(found) > 1 and all(entry.is_dir() or "." in entry.name for entry in found):
        sources = [entry.name for entry in found if not entry.name.endswith((".h", ".hpp"))]
        if len(sources) > 1:
            advice = _("more than one output validator is not supported ({names}). Keep one.")
            raise fault(root, "output_validators", advice.format(names=", ".join(sources)))
    return sole_program(root, "output_validators", {})


def case_files(problem: Problem, case: Case) -> dict[str, bytes]:
    """What the case's `.files` folder adds to a program's working folder."""
    found = walk(problem.root, case.files) if case.files else ()
    return {relative: Path(entry).read_bytes() for relative, entry in found}


def templates(problem: Problem) -> dict[str, Mapping[str, bytes]]:
    """Starter files, by language code or "default"."""
    return by_language(problem.root, "attachments/templates", problem.constants)


def by_language(
    root: Path, folder: str, constants: Mapping[str, str]
) -> dict[str, Mapping[str, bytes]]:
    return {
        entry.name: read_program(Path(entry), entry.name, constants, root).files
        for entry in entries(root, folder)
        if entry.is_dir()
    }


def _is_note(name: str) -> bool:
    return name.lower().startswith(("readme", "license")) or name.endswith((".md", ".txt"))


def _prepared(path: Path, constants: Mapping[str, str]) -> bytes:
    data = path.read_bytes()
    return data if b"\0" in data else fill(clean(data), constants)
