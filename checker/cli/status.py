"""A line on standard error that says what is going on."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from checker.report.escape import visible

WIPE = "\r\x1b[2K"


@contextmanager
def status(label: str) -> Iterator[Callable[[str], None]]:
    """Shown only on a terminal, and wiped when the work is done."""
    if not sys.stderr.isatty():
        yield lambda words: None
        return

    def show(words: str) -> None:
        width = shutil.get_terminal_size().columns - 1  # a line that wraps cannot be wiped
        click.echo(WIPE + visible(f"{label}: {words}")[:width], nl=False, err=True)

    try:
        yield show
    finally:
        click.echo(WIPE, nl=False, err=True)
