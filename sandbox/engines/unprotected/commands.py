"""Turns a run's command and variables, which are written for the sandbox, into this machine's."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sandbox.engines.base import PROGRAM_SETTINGS

_FOLDER = Path(__file__).parent
_PYTHONS = ("python3", "pypy3")
# These say where Python's packages are. Its other variables would change how a program behaves.
_KEPT = ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE")

if sys.platform == "win32":
    # A virtual environment's python.exe only starts this one, as a second process to measure.
    _PYTHON = getattr(sys, "_base_executable", sys.executable)
    _VIRTUAL = {"__PYVENV_LAUNCHER__": sys.executable} if sys.executable != _PYTHON else {}
else:
    _PYTHON = sys.executable
    _VIRTUAL: dict[str, str] = {}


def environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not name.startswith(("PYTHON", "SOKOL_"))
    }
    # A script that calls python3 gets the one that has numpy.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    return {**inherited, **PROGRAM_SETTINGS, **_VIRTUAL, "PATH": path, "PYTHONUTF8": "1"}


def is_python_file(argv: Sequence[str]) -> bool:
    return argv[0] in _PYTHONS and not argv[1].startswith("-")


def command(argv: Sequence[str], preload: Sequence[str], ready: Path) -> list[str]:
    """A Python file goes through the launcher, which writes to `ready` as the program begins."""
    program, *arguments = argv
    if is_python_file(argv):
        arguments = [str(_FOLDER / "launcher.py"), str(ready), ",".join(preload), *arguments]
    if program == "python3":
        program = _PYTHON
    elif not os.path.exists(program):  # /bin/sh, say, which Windows may have on its PATH
        program = shutil.which(os.path.basename(program)) or program
    return [program, *arguments]


def janitor(folder: Path) -> list[str]:
    return [_PYTHON, str(_FOLDER / "janitor.py"), str(folder)]
