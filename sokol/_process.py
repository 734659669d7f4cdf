"""Runs Sokol in a process of its own.

Its packages are named `checker`, `reference` and `sandbox`, as a student's own files may be. A
notebook can hold only one module of each name, so Sokol's are never imported into it.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

HOME = Path(__file__).parents[1]  # the folder that holds Sokol's packages


class SokolError(Exception):
    """The request is wrong, or the sandbox failed. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through Sokol's own code."""
        return [str(self)]


def run_module(module: str, args: Sequence[str], stdin: str = "") -> tuple[dict[str, Any], str]:
    """The JSON object that it prints, and what it says on its error stream."""
    # -P keeps the working folder off the import path, and an IDE may put it in PYTHONPATH too.
    path = os.pathsep.join(filter(None, [str(HOME), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", module, *args],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": path},
        check=False,
    )
    if not done.stdout:
        raise SokolError(done.stderr.strip())
    return json.loads(done.stdout), done.stderr


def run_command(name: str, args: Sequence[str], draw: bool) -> tuple[dict[str, Any], str]:
    """What `sokol NAME` gives with --json, and the page from its --report if it is to be drawn."""
    with TemporaryDirectory(prefix="sokol-") as folder:
        page = Path(folder, "report.html")
        report = ["--report", str(page)] if draw else []
        data, said = run_module("checker", [name, "--json", *report, *args])
        sys.stderr.writelines(line for line in said.splitlines(True) if folder not in line)
        return data, page.read_text(encoding="utf-8") if page.exists() else ""
