"""Slow work that is done once on a machine: under a lock, and with its progress on show."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from filelock import FileLock
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from sandbox.cache import cache_folder
from sandbox.errors import SandboxError
from sokol_i18n import _

Show = Callable[[str], None]


@contextmanager
def once(name: str, title: str) -> Iterator[Show]:
    """Others that want the same thing wait here, so check again inside that it is still needed."""
    print(title, file=sys.stderr)
    console = Console(stderr=True)
    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(_("waiting for another sokol that is doing the same"))
        with FileLock(cache_folder() / f"{name}.lock"):
            yield lambda line: bar.update(task, description=line.strip()[: console.width - 12])


def run_step(what: str, argv: Sequence[str], show: Show, output: IO[bytes] | None = None) -> None:
    """Shows what the command prints. With `output`, its standard output goes there instead."""
    last_lines: deque[str] = deque(maxlen=8)
    with subprocess.Popen(
        argv,
        stdin=subprocess.DEVNULL,
        stdout=output or subprocess.PIPE,
        stderr=subprocess.PIPE if output else subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or process.stderr or ():
                last_lines.append(line)
                show(line)
        except BaseException:  # it must be gone before its files are removed and the lock is free
            process.terminate()
            process.communicate()
            raise
    if process.returncode:
        words = _("{command} failed; check the network and the free disk space. It ended with:")
        raise SandboxError(words.format(command=what) + "\n" + "".join(last_lines))
