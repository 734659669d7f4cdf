"""The files of an export, and the library modules that its programs must carry with them."""

from pathlib import Path

import yaml

from checker.judge.library import imported_library
from checker.package.model import clean

Contents = dict[str, Path | bytes]  # by POSIX path in the package

PROGRAMS = ("generators", "output_visualizer", "output_validator")


def under(name: str, *places: str) -> bool:
    return any(f"{name}/".startswith(f"{place}/") for place in places)


def dump(document: object) -> bytes:
    return yaml.safe_dump(document, allow_unicode=True, sort_keys=False).encode()


def time_limit_files(seconds: float) -> Contents:
    """The legacy version has no key for the time limit. These are where judges look for it."""
    return {
        ".timelimit": f"{seconds:g}\n".encode(),
        "domjudge-problem.ini": f"timelimit='{seconds:g}'\n".encode(),
    }


def with_library(contents: Contents) -> Contents:
    """Adds to each program the modules of Sokol's that it imports, directly or not."""
    contents = dict(contents)
    for folder in PROGRAMS:
        sources = [name for name in contents if under(name, folder) and name.endswith(".py")]
        if any(under(name, f"{folder}/reference", f"{folder}/reference.py") for name in sources):
            continue
        modules = imported_library(clean(contents[name]) for name in sources)
        contents |= {f"{folder}/{name}": data for name, data in modules.items()}
        if modules and folder != "generators" and len(sources) == 1:
            # The one form that the format gives to a Python program of several files.
            contents[f"{folder}/__main__.py"] = contents.pop(sources[0])
            contents[f"{folder}/__init__.py"] = b""
    return contents
