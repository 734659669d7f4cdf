"""Brings the catalogue up to date with the code, and compiles it: `python -m sokol_i18n`.

Babel finds the messages. New ones go into `locale/ru/sokol.po` to be translated, and unused ones
leave it. Before Python 3.12 Babel cannot see into an f-string, so a test forbids messages there.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from sokol_i18n import FOLDER, LANGUAGES, comments
from sokol_i18n.catalogues import compile_catalogues, read_catalogues

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
ROOT = Path(__file__).parents[1]
SOURCES = (
    "checker/**/*.py",
    "checker/**/*.html",
    "sandbox/**/*.py",
    "reference/**/*.py",
    "sokol/**/*.py",
    "problems/*/output_visualizer/*.py",
    "problems/*/python_validator/*.py",
)
STARTERS = (
    "problems/*/attachments/templates/*/*.*",
    "problems/*/attachments/skeleton/*",
    "checker/package/methods/*",
)
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None}

Key = tuple[str | tuple[str, ...], str | None]  # the text or its two forms, and the context


def source_files() -> list[Path]:
    return sorted(path for pattern in SOURCES + STARTERS for path in ROOT.glob(pattern))


def messages_in(path: Path) -> Iterator[Key]:
    text, method = path.read_text(encoding="utf-8"), "python"
    if any(map(path.match, STARTERS)):
        is_python = "python3" in path.relative_to(ROOT).as_posix()
        yield from ((line[0], comments.CONTEXT) for line in comments.lines(text, is_python))
        return
    if path.suffix == ".html" and "web" in path.relative_to(ROOT).parts:
        text = "\n".join(line.strip() for line in templatize(text).split("\n"))
    elif path.suffix == ".html":
        method = "jinja2.ext:babel_extract"
    elif path.parent == ROOT / "checker/cli":  # click shows a command's docstring as its help
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef) and _is_command(node):
                yield str(ast.get_docstring(node)), None
    found = extract(method, io.BytesIO(text.encode()), KEYWORDS, options={"silent": "false"})
    yield from ((message, context) for _line, message, _comments, context in found)


def _is_command(function: ast.FunctionDef) -> bool:
    decorators = " ".join(map(ast.unparse, function.decorator_list))
    return ".command(" in decorators or ".group(" in decorators


def update(code: str) -> None:
    target = FOLDER / code / "sokol.po"
    old, updated = read_catalogues(code)[target], Catalog(code)
    first_use: dict[Key, str] = {}
    for path in source_files():
        for key in messages_in(path):
            first_use.setdefault(key, path.relative_to(ROOT).as_posix())
    for (text, context), file in first_use.items():
        known = old.get(text, context)
        if not (known and known.string and all(known.string)):
            print(f"To translate, from {file}: {text!r}")
        message = updated.add(text, known.string if known else None, context=context)
        message.locations, message.flags = [(file, 0)], set()
    with target.open("wb") as stream:
        stream.write(HEADER.encode())
        write_po(stream, updated, width=100, omit_header=True)


if __name__ == "__main__":
    for code in LANGUAGES[1:]:
        update(code)
    compile_catalogues()
