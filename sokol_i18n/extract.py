"""Finds the messages in Sokol's code and templates."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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
FUNCTIONS = ("_", "N_", "gettext", "gettext_lazy", "ngettext", "pgettext", "npgettext")
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"\b(?:n?p?gettext|_)\({_STRING}(?:, {_STRING})*")


class Key(NamedTuple):
    text: str | tuple[str, str]  # a pair is the singular and the plural
    context: str | None = None


def source_files() -> list[Path]:
    return sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))


def messages_in(path: Path) -> Iterator[Key]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        yield from _in_python(ast.parse(text))
    elif "web" in path.relative_to(ROOT).parts:
        from django.utils.translation.template import templatize

        for call in _CALL.findall(templatize(text)):
            yield from _in_python(ast.parse(f"{call})"))
    else:
        from jinja2 import Environment
        from jinja2.ext import extract_from_ast

        tree = Environment(extensions=["jinja2.ext.i18n"]).parse(text)
        for _line, name, found in extract_from_ast(tree, FUNCTIONS):
            yield from _key(name, list(found) if isinstance(found, tuple) else [found])


def _in_python(tree: ast.AST) -> Iterator[Key]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func)) in FUNCTIONS:
            yield from _key(name, [getattr(argument, "value", None) for argument in node.args])
        elif isinstance(node, ast.FunctionDef) and (doc := ast.get_docstring(node)):
            called = [ast.unparse(getattr(each, "func", each)) for each in node.decorator_list]
            if any(name.endswith((".command", ".group")) for name in called):
                yield Key(inspect.cleandoc(doc))  # click shows it as the command's help


def _key(function: str, arguments: list[object]) -> Iterator[Key]:
    context = str(arguments.pop(0)) if "pgettext" in function else None
    match function.startswith("n"), arguments:
        case True, [str(singular), str(plural), *_]:
            yield Key((singular, plural), context)
        case False, [str(text), *_]:
            yield Key(text, context)
