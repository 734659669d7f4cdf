"""`%%sokol PROBLEM [OPTIONS]`, which judges a notebook's cell as a whole program."""

import os
import re
import shlex
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from sokol._calls import check_with
from sokol._process import SokolError
from sokol._results import CheckResult
from sokol_i18n import _

# A cell has no file name, so its language is told by how it starts. --language overrules this.
EXTENSIONS = {r"(?m)^package main\b": ".go", r"(?m)^#include\s*<": ".cpp"}


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(judge_cell, "cell", "sokol")


def judge_cell(line: str, cell: str) -> CheckResult:
    """Judge this cell: %%sokol PROBLEM, followed by any options of `sokol check`."""
    words = [word.strip("\"'") for word in shlex.split(line, posix=False)]  # Windows paths have \
    if not words:
        raise SokolError(_("Name the problem, as in: %%sokol labeling"))
    extension = next((end for start, end in EXTENSIONS.items() if re.search(start, cell)), ".py")
    # It is saved beside the notebook, so that it brings the modules that it imports from there.
    handle, file = mkstemp(extension, "cell_", "." if os.access(".", os.W_OK) else None)
    try:
        with open(handle, "w", encoding="utf-8") as source:
            source.write(f"\n{cell}" if not cell.startswith("#!") else cell)  # line 1 is %%sokol
        return check_with([*words, file])
    finally:
        Path(file).unlink()
