"""Turns a Jupyter notebook into the Python file that does what Run All does.

`lab.ipynb` becomes `lab.ipynb.py`. A comment there opens each cell, so that a line's number can be
turned back into a cell's.
"""

import posixpath
import re
import warnings

from checker.errors import InputError
from checker.submission.cells import KEEP_VALUE, as_python, keeping_value
from checker.submission.text import as_text
from sokol_i18n import _

SCRIPT_SUFFIX = ".ipynb.py"
MOST_CODE_BYTES = 1 << 20
_MARK = "# %% code cell "
# Stands for what only a notebook has, such as `display`. None of it is the program's output.
_NOTHING = """\
class _Nothing:
    __call__ = __getattr__ = lambda self, *arguments, **options: self
display = get_ipython = _nothing = _Nothing()"""
# Stands for `%cd`. A folder that the notebook would have downloaded is not here.
_ENTER_FOLDER = """\
def _enter_folder(path):
    import os, sys
    if os.path.isdir(path):
        os.chdir(path)
        sys.path.insert(0, os.getcwd())"""
# The answer of a notebook that never prints is the last number or text that a cell ends with.
_PRINT_VALUE = """\
from numbers import Real as _Real
print(*[value for value in _values if isinstance(value, (_Real, str))][-1:])"""
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def shown_name(name: str) -> str:
    """The name that the student knows the file by."""
    return name.removesuffix(".py") if name.endswith(SCRIPT_SUFFIX) else name


def notebook_files(path: str, data: bytes) -> dict[str, bytes]:
    """The notebook's script, first, and the files that its `%%writefile` cells write."""
    cells = _code_cells(path, data)
    script: list[str] = []
    written: dict[str, str] = {}
    whole_program: list[str] = []
    prints = any(re.search(r"(?m)^(?![ \t]*#).*(print|stdout)", cell) for cell in cells)
    for number, cell in enumerate(cells, 1):
        magic, mark = _CELL_MAGIC.match(cell), f"{_MARK}{number}"
        kind, body = (magic[1], cell[magic.end() :]) if magic else ("", cell)
        if kind in ("", "time", "prun"):
            script += [mark, as_python(body) if prints else keeping_value(as_python(body))]
        elif kind == "capture":
            hide = "import io, sys; sys.stdout = io.StringIO()"
            script += [mark, hide + as_python(body), "sys.stdout = sys.__stdout__"]
        elif kind == "sokol":  # the student has checked this cell alone, so it is the program
            whole_program = [mark, body]
        elif magic and kind in ("writefile", "file") and (words := magic[2].split()):
            name = posixpath.normpath(words[-1].strip("'\"").removeprefix("/content/"))
            if not re.search(r"^/|(^|/)\.|[\\:\0]", name):
                name = posixpath.join(posixpath.dirname(path), name)
                earlier = written.get(name, "") if {"-a", "--append"} & set(words) else ""
                written[name] = earlier + body[1:] + "\n"
    if not prints and any(part.endswith(KEEP_VALUE) for part in script):
        script = ["_values = []", *script, _PRINT_VALUE]
    text = "\n".join([*(whole_program or [*_preamble(cells), *script]), ""])
    has_code = whole_program or re.search(r"(?m)^(?![ \t]*(#|pass$|$))", "\n".join(script))
    files = {path[: -len(".ipynb")] + SCRIPT_SUFFIX: text if has_code else ""} | written
    return {name: text.encode(errors="replace") for name, text in files.items()}


def cell_and_line(script: bytes, line: int) -> tuple[int, int] | None:
    """Which code cell holds this line of a notebook's script, and which of its lines it is."""
    before = script.split(b"\n", line)[: line - 1]
    for distance, text in enumerate(reversed(before), 1):
        if mark := re.fullmatch(_MARK.encode() + rb"(\d{1,9})", text):
            return int(mark[1]), distance
    return None


def _code_cells(path: str, data: bytes) -> list[str]:
    import nbformat

    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(as_text(data)), 4)
        kernel = str(notebook.metadata.get("kernelspec", {}).get("language", "python"))
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        cells = [re.sub(r"\r\n?", "\n", cell) for cell in cells]
    except Exception:  # nbformat raises many kinds of error on a damaged file
        message = _("{name} is not a notebook, or is damaged. Save it again from Jupyter.")
        raise InputError(message.format(name=path)) from None
    if not kernel.lower().startswith("python"):
        message = _("{name} is a notebook in {language}. Hand in its code as a source file.")
        raise InputError(message.format(name=path, language=kernel[:40]))
    if sum(map(len, cells)) > MOST_CODE_BYTES:
        message = _("{name} has more than {size} MiB of code. Check that it is the right file.")
        raise InputError(message.format(name=path, size=MOST_CODE_BYTES >> 20))
    return cells


def _preamble(cells: list[str]) -> list[str]:
    code = "\n".join(cells)
    futures = re.findall(r"(?m)^from __future__ import \w[\w, ]*", code)
    helpers = {"display|get_ipython|sokol": _NOTHING, "%cd": _ENTER_FOLDER}
    return [*futures, *(text for sign, text in helpers.items() if re.search(sign, code))]
