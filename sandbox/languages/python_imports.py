"""What a Python program imports: which of its own files, and which modules from elsewhere.

It reads with tree-sitter, since a program may use syntax that the host's Python lacks.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from itertools import islice

import tree_sitter
from tree_sitter import Node

from sandbox.parsing import literal

MOST_PARSED_BYTES = 512 << 10  # a syntax tree takes hundreds of times the source's size
MOST_IMPORTS = 2000  # in one file
DEEPEST_IMPORT = 16
_ENDINGS = ".py", "/__init__.py"
# Only the nodes at these words are looked at, which is much quicker than walking the tree.
_WORDS = re.compile(rb"\b(?:import|import_module|__import__|run_cell|run_file)\b")
_SCRIPT = re.compile(rb"""["'/]([^"'/\n]{1,200}\.py)["']""")


@dataclass(frozen=True)
class Import:
    name: str  # "a.b" for `from a import b`; or "..a", or "a.*"; or the path that `%run` names
    line: int = field(compare=False)
    is_path: bool = False


@dataclass
class Imports:
    files: set[str]  # the program's own, with the entry point
    modules: set[str] = field(default_factory=set)  # every other dotted name


def folders_above(path: str) -> list[str]:
    """Nearest first, ending with the top: ["a/b", "a", ""] for "a/b/c.py"."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in reversed(range(len(parts)))]


def folder_listing(paths: Iterable[str]) -> Callable[[str], Sequence[str]]:
    """From a folder to the paths of what it holds. "" is the top."""
    folders: dict[str, set[str]] = {}
    for path in paths:
        for each in [path, *folders_above(path)[:-1]]:
            folders.setdefault(posixpath.dirname(each), set()).add(each)
    return lambda folder: sorted(folders.get(folder, ()))


def follow_imports(
    entry: str,
    read: Callable[[str], bytes | None],
    names_in: Callable[[str], Sequence[str]],
    also: Callable[[str], Iterable[str]] = lambda path: (),
) -> Imports:
    """All that the entry point leads to. `also` gives more files that a file may load."""
    found, pending = Imports({entry}), [entry]
    while pending:
        path = pending.pop()
        more = set(also(path))
        for each in imports_in(read(path) or b""):
            endings = _ENDINGS + (".ipynb.py",) * ("import_ipynb" in found.modules)
            choices = _possible_files(each, endings, path, entry, names_in)
            present = ([name for name in names if read(name) is not None] for names in choices)
            more.update(own := next(filter(None, present), []))
            if not (own or each.is_path or each.name.startswith(".")):
                found.modules.add(each.name)
        pending += sorted(more - found.files)
        found.files |= more
    return found


def program_imports(files: Mapping[str, bytes], entry: str) -> Imports:
    """All that may be imported as it runs, though it changes `sys.path` or runs a file by name."""
    by_name: dict[str, set[str]] = {}  # the sources in each folder or file of that name
    for path in filter(lambda path: path.endswith(".py"), files):
        for part in path.removesuffix(".py").removesuffix(".ipynb").split("/"):
            by_name.setdefault(part, set()).add(path)
    names_in = folder_listing(files)
    beside = {posixpath.basename(path) for path in names_in(posixpath.dirname(entry))}

    def named_in(path: str) -> set[str]:
        scripts = (name.decode(errors="replace") for name in _SCRIPT.findall(files[path]))
        modules = {each.name.partition(".")[0] for each in imports_in(files[path])}
        names = {name for name in modules if beside.isdisjoint([name, f"{name}.py"])}
        names.update(name.removesuffix(".py").removesuffix(".ipynb") for name in scripts)
        return {own for name in names for own in by_name.get(name, ())}

    return follow_imports(entry, files.get, names_in, named_in)


def _possible_files(
    wanted: Import,
    endings: Sequence[str],
    importer: str,
    entry: str,
    names_in: Callable[[str], Sequence[str]],
) -> Iterator[list[str]]:
    """For each folder where Python looks in turn, the files that it would load from there."""
    if wanted.is_path:
        yield [posixpath.normpath(posixpath.join(posixpath.dirname(entry), wanted.name))]
        return
    level = len(wanted.name) - len(wanted.name.lstrip("."))
    for folder in folders_above(importer)[level - 1 : level] if level else folders_above(entry):
        files = []
        for step in wanted.name[level:].split(".")[:DEEPEST_IMPORT]:
            if step == "*":
                files += [name for name in names_in(folder) if name.endswith(".py")]
            folder = posixpath.join(folder, step)
            files += [folder + ending for ending in endings]
        yield files


def imports_in(source: bytes) -> tuple[Import, ...]:
    """One file's imports, in order, wherever they stand in it. Of repeats, the first."""
    return _imports_in(source[:MOST_PARSED_BYTES])


@lru_cache(maxsize=128)  # `compare` and `tune` ask about the same few files at every run
def _imports_in(source: bytes) -> tuple[Import, ...]:
    source = re.sub(rb"\r\n?", b"\n", source)
    if not (words := list(islice(_WORDS.finditer(source), MOST_IMPORTS))):
        return ()
    # Loaded late, so that a program with no imports, or in another language, does not pay for it.
    grammar = tree_sitter.Language(import_module("tree_sitter_python").language())
    root = tree_sitter.Parser(grammar).parse(source).root_node
    found: list[Import] = []
    has_tried_colab = False
    for word in words:
        node = root.descendant_for_byte_range(*word.span())
        if node and node.type == "identifier":
            found += _of_call(node)
        elif node and node.type == "import" and (statement := node.parent):
            for each in _of_statement(statement):
                # A program that tries this import is asking whether it runs in Colab. It does not.
                is_colab = each.name.partition(".")[0] == "google"
                has_tried_colab |= is_colab and _opens_try(statement)
                if not (is_colab and has_tried_colab and statement.parent != root):
                    found.append(each)
    return tuple(dict.fromkeys(found))


def _of_statement(statement: Node) -> Iterator[Import]:
    if statement.type in ("import_statement", "import_from_statement"):
        package = _text(statement.child_by_field_name("module_name"))
        prefix = package + "." * bool(package.strip("."))
        for name in statement.children_by_field_name("name") or statement.children[-1:]:  # a star
            module = _text(name.child_by_field_name("name") or name)
            yield Import("".join((prefix + module).split()), statement.start_point[0] + 1)


def _of_call(function: Node) -> list[Import]:
    """Of `import_module("a")`, and of the calls that stand for a notebook's magics."""
    called = (
        function.parent if function.parent and function.parent.type == "attribute" else function
    )
    arguments, line = called.next_named_sibling, function.start_point[0] + 1
    if arguments and arguments.type == "argument_list" and arguments.named_child_count:
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            text = str(literal(_text(arguments.named_child(0))))
            if function.text == b"run_cell":
                inner = imports_in(text.replace("run_cell", "").encode())  # one level is enough
                return [Import(each.name, line, each.is_path) for each in inner]
            return [Import(text, line, is_path=function.text == b"run_file")]
    return []


def _opens_try(statement: Node) -> bool:
    block = statement.parent
    # A comment before a block's first statement is not part of the block.
    if not block or block.start_byte != statement.start_byte:
        return False
    return block.parent is not None and block.parent.type == "try_statement"


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
