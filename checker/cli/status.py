"""A line on standard error that says what is going on, for work of unknown length."""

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
    try:
        yield lambda words: click.echo(WIPE + visible(f"{label}: {words}")[:78], nl=False, err=True)
    finally:
        click.echo(WIPE, nl=False, err=True)
