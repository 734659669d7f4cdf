"""Turns a Jupyter notebook into a script, with IPython's own transformer.

`lab.ipynb` becomes `lab.ipynb.py`, which is what is stored, tuned and compared. A comment opens
each cell, and each line keeps its place in its cell. `sandbox/support/launcher.py` runs the cells.
A script without the header is plain Python, as all that Sokol 0.2.0 stored are.
"""

import json
import posixpath
import re
import shlex
import warnings
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from tokenize import TokenError, TokenInfo

from checker.errors import InputError
from checker.submission.text import as_text
from sandbox.parsing import literal
from sandbox.support.launcher import CELL_MARK, NOTEBOOK_HEADER
from sokol_i18n import _

SCRIPT_SUFFIX = ".ipynb.py"
MOST_CODE_BYTES = 1 << 20
# IPython reads a cell anew for each magic in it.
MOST_READ_BYTES = 4 * MOST_CODE_BYTES
_MARK = CELL_MARK.decode()
_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_MAGIC_CALL = re.compile(rf"get_ipython\(\)\.run_(line|cell)_magic\(((?:(?:{_STRING})(?:, )?)++)\)")
# Jupyter takes these for magics even without their %.
_BARE_MAGIC = re.compile(
    r"\s*((pip3?|conda) +install .*|(ls|pwd|cd)( [\w./~-]+)*|run +\S+\.(py|ipynb))\s*"
)


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def shown_name(name: str) -> str:
    """The name that the student knows the file by."""
    return name.removesuffix(".py") if name.endswith(SCRIPT_SUFFIX) else name


def cell_and_line(script: bytes, line: int) -> tuple[int, int] | None:
    """Which code cell holds this line of a notebook's script, and which of its lines it is."""
    before = script.split(b"\n", line)[: line - 1]
    for distance, text in enumerate(reversed(before), 1):
        if mark := re.fullmatch(CELL_MARK + rb"(\d{1,9})", text):
            return int(mark[1]), distance
    return None


def notebook_files(path: str, data: bytes) -> dict[str, bytes]:
    """The notebook's script, first, and the files that its `%%writefile` cells write."""
    cells, reader = _code_cells(path, data), _CellReader(path)
    codes = [reader.python(cell.replace(_MARK, f"#{_MARK}")) for cell in cells]
    script = "".join(f"{_MARK}{number}\n{code}" for number, code in enumerate(codes, 1))
    script = NOTEBOOK_HEADER.decode() + script
    if not re.search(r"(?m)^(?![ \t]*(#|$|get_ipython\(\)\.(?!run_file)))", script):
        script = ""
    for number, cell in enumerate(cells, 1):
        # The student has checked this cell alone, so it is the program.
        if magic := re.match(r"\s*%%sokol\b.*", cell):
            script = f"{_MARK}{number}\n{cell[magic.end() :]}\n"
    files = {path[: -len(".ipynb")] + SCRIPT_SUFFIX: script} | reader.written
    return {name: text.encode(errors="replace") for name, text in files.items()}


def is_exported_notebook(source: bytes) -> bool:
    """Whether it is a notebook saved as `.py`, and not a script that asks if it is in Jupyter."""
    if b"get_ipython()" not in source or CELL_MARK in source:
        return False
    source = source.replace(b"\r", b"\n")
    # Such a script calls it under `try` or `if`. Jupyter marks the cells of what it saves.
    indent = rb"[ \t]*" if b"\n# In[" in source and b"except" not in source else b""
    return re.search(rb"(?m)^%s(\w[\w, ]*= *)?get_ipython\(\)\." % indent, source) is not None


def exported_files(path: str, source: bytes) -> dict[str, bytes]:
    """A notebook saved as `.py`, line for line as it must run, and the files that it writes."""
    reader = _CellReader(path)
    script = reader.with_code_of_magics(source.decode(errors="surrogateescape"))
    files = reader.written | {path: script}
    return {name: text.encode(errors="surrogateescape") for name, text in files.items()}


def _code_cells(path: str, data: bytes) -> list[str]:
    try:
        notebook = json.loads(as_text(data))
        kernel = str(notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python"))
        sheets = notebook.get("worksheets") or [notebook]  # until version 4 of the format
        found = (cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"] == "code")
        sources = ("".join(cell["input" if "input" in cell else "source"]) for cell in found)
        cells = [re.sub(r"\r\n?", "\n", source) for source in sources]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = _("{name} is not a notebook, or is damaged. Save it again from Jupyter.")
        raise InputError(message.format(name=path)) from None
    if not kernel.lower().startswith("python"):
        message = _("{name} is a notebook in {language}. Hand in its code as a source file.")
        raise InputError(message.format(name=path, language=kernel[:40]))
    if sum(map(len, cells)) > MOST_CODE_BYTES:
        message = _("{name} has more than {size} MiB of code. Check that it is the right file.")
        raise InputError(message.format(name=path, size=MOST_CODE_BYTES >> 20))
    return cells


class _CellReader:
    """IPython leaves a magic's code in a string, where no hint, `tune` or search for copies would
    see it. This puts the code that must run back in its place.
    """

    def __init__(self, path: str) -> None:
        self.written: dict[str, str] = {}
        self._path, self._read_bytes = path, 0
        # It takes a tenth of a second to import, which only a notebook should pay.
        self._transformer = import_module("IPython.core.inputtransformer2").TransformerManager()
        self._transformer.token_transformers.append(_BareMagic)
        self._step = self._transformer.do_one_token_transform
        self._transformer.do_one_token_transform = self._step_keeping_lines

    def python(self, cell: str) -> str:
        lead = "\n" * cell.count("\n", 0, len(cell) - len(cell.lstrip()))  # IPython drops these
        try:
            with warnings.catch_warnings(action="ignore"):
                code: str = self._transformer.transform_cell(cell)
            call = _MAGIC_CALL.match(code)
            if call and call[1] == "cell" and cell.lstrip().startswith("%%"):
                return lead + (self._cell_magic(*literal(call[2])) or code)
            return lead + self.with_code_of_magics(code)
        except (SyntaxError, TokenError, ValueError):  # the compiler will report it
            return f"{cell}\n"
        except RuntimeError:  # IPython gives up too
            message = _("{name} has too many magics and shell commands. Remove those not needed.")
            raise InputError(message.format(name=self._path)) from None

    def with_code_of_magics(self, code: str) -> str:
        return _MAGIC_CALL.sub(self._in_one_line, code)

    def _in_one_line(self, call: re.Match[str]) -> str:
        with suppress(SyntaxError, ValueError, TypeError):
            arguments = literal(call[2])
            if call[1] == "line":
                return self._line_magic(*arguments) or call[0]
            if code := self._cell_magic(*arguments):
                return f"get_ipython().run_cell({code!r})"
        return call[0]

    def _line_magic(self, name: str, line: str) -> str:
        """The Python that takes its place; empty to leave it to the launcher."""
        if name in ("time", "prun") and not line.startswith("-"):
            return self.python(line).strip()
        if name == "pylab":
            return "from pylab import *; import numpy, pylab, matplotlib"
        words = shlex.split(line.replace("\\", "/"), comments=True) if name == "run" else []
        if (files := [word for word in words if not word.startswith("-")]) and "-m" not in words:
            given = [files[0].removesuffix(".py") + ".py", *words[words.index(files[0]) + 1 :]]
            return f"get_ipython().run_file({', '.join(map(repr, given))})"
        return ""

    def _cell_magic(self, name: str, line: str, body: str) -> str:
        """Likewise, with a line for each of the cell's."""
        words = [word for word in line.split() if not word.startswith("-")]
        if name in ("time", "prun") or (name == "capture" and "--no-stdout" in line):
            return f"# %%{name}\n{self.python(body)}"
        if name == "capture":
            return f"get_ipython().capture({''.join(words[:1])!r})\n{self.python(body)}"
        if name in ("writefile", "file") and words:
            file = posixpath.normpath(" ".join(words).strip("'\"").removeprefix("/content/"))
            if not re.search(r"^/|(^|/)\.|[\\:\0]", file):
                file = posixpath.join(posixpath.dirname(self._path), file)
                appends = {"-a", "--append"} & set(line.split())
                self.written[file] = (self.written.get(file, "") if appends else "") + body
            return f"# %%{name} {line}\n"
        return ""

    def _step_keeping_lines(self, lines: list[str]) -> tuple[bool, list[str]]:
        """IPython joins the lines of a command that goes on after a backslash."""
        self._read_bytes += sum(map(len, lines))
        if self._read_bytes > MOST_READ_BYTES:
            raise RuntimeError
        changed, new = self._step(lines)
        if joined := len(lines) - len(new):
            first = next(number for number, line in enumerate(new) if line != lines[number])
            new[first + 1 : first + 1] = ["\n"] * joined
        return changed, new


@dataclass(frozen=True)
class _BareMagic:
    """A step for IPython's transformer, which gives a magic the % that it was written without."""

    start_line: int
    start_col: int
    priority: int = 0

    @classmethod
    def find(cls, statements: list[list[TokenInfo]]) -> "_BareMagic | None":
        for tokens in statements:
            first = next((token for token in tokens if token.string.strip()), None)
            if first and _BARE_MAGIC.fullmatch(first.line):
                return cls(first.start[0] - 1, first.start[1])
        return None

    def transform(self, lines: list[str]) -> list[str]:
        before, (line, *after) = lines[: self.start_line], lines[self.start_line :]
        return [*before, f"{line[: self.start_col]}%{line[self.start_col :]}", *after]
