"""Which modules a Python program imports, so that they can be made ready before it runs.

It looks only at import statements, since the program may use syntax that the host's Python lacks.
A wrong find costs no more than a needless preparation.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

_STATEMENT = re.compile(
    r"(?:^|[;:])[ \t]*"
    r"((?:from[ \t]+[\w.]{1,200}[ \t]+)?import\b[ \t]*(?:\([\w\s,]{1,2000}|[\w., \t*]{1,2000}))",
    re.M,
)
_BY_NAME = re.compile(r"""(?:import_module|__import__)\(\s*["']([\w.]{1,200})""")
# A program that tries this import is asking whether it runs in Colab, and it does not.
_TEST_FOR_COLAB = re.compile(r"\btry:\s*(?:import|from) google\b")
_ONLY_IN_COLAB = re.compile(r"(?<=[ \t:])(?:import|from) google\b.*")  # not at a line's start
_SCRIPT = re.compile(rb"""["']([^"'\n]{1,1000}\.py)["']""")  # which the program may run


def imported_modules(files: Mapping[str, bytes], entry: str) -> frozenset[str]:
    """The dotted names, other than the program's own, that the entry point leads to."""
    top, found = PurePosixPath(entry).parent, set()
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    seen, pending = {entry}, [entry]
    by_module: dict[str, set[str]] = {}  # the sources in each folder or file of that name
    for name in filter(lambda name: name.endswith(".py"), files):
        for part in name.removesuffix(".py").split("/"):
            by_module.setdefault(part, set()).add(name)

    def follow(names: set[str]) -> None:
        pending.extend(own := {name for name in names if name in files} - seen)
        seen.update(own)

    while pending:
        name = pending.pop()
        follow({path.decode(errors="replace") for path in _SCRIPT.findall(files.get(name, b""))})
        for level, module in _imports(files.get(name, b"")):
            parents, steps = PurePosixPath(name).parents, module.split(".")
            path = parents[min(level, len(parents)) - 1] if level else top
            if not level and f"{top / steps[0]}.py" not in files:
                if f"{top / steps[0]}/__init__.py" not in files:
                    found.add(module)
                if str(top / steps[0]) not in folders:
                    follow(by_module.get(steps[0], set()))  # it may be found through sys.path
                    continue
            for step in steps:
                path /= step
                follow({f"{path}.py", f"{path}/__init__.py"})
    return frozenset(found)


@lru_cache(maxsize=64)  # `compare` and `tune` ask about the same few files at every run
def _imports(source: bytes) -> tuple[tuple[int, str], ...]:
    return tuple(_find_imports(source))


def _find_imports(source: bytes) -> Iterator[tuple[int, str]]:
    """Each module that may be meant, with the number of dots before its name."""
    code = re.sub(r"#.*|\\\r?\n", " ", source.decode("utf-8-sig", "replace"))
    if _TEST_FOR_COLAB.search(code):
        code = _ONLY_IN_COLAB.sub("", code)
    for text in set(_STATEMENT.findall(code)):
        try:
            statement = ast.parse(text + ")" * ("(" in text)).body[0]
        except SyntaxError:
            continue
        if isinstance(statement, ast.Import):
            yield from ((0, each.name) for each in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            prefix = f"{statement.module}." if statement.module else ""
            yield from ((statement.level, prefix + each.name) for each in statement.names)
    yield from ((0, name) for name in _BY_NAME.findall(code))
