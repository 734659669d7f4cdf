"""A progress bar on standard error, shown only on a terminal and wiped when it is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from checker.report.escape import visible


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[str], None]]:
    """Yields a function to call after each step, with a few words about it."""
    if not sys.stderr.isatty():
        yield lambda words: None
        return
    try:
        with click.progressbar(
            [""] * total,
            label=label,
            file=sys.stderr,
            width=24,
            show_pos=True,
            show_eta=False,
            item_show_func=lambda words: visible(words or "")[:32],
        ) as bar:
            yield lambda words: bar.update(1, words)
    finally:
        click.echo("\x1b[A\x1b[2K", nl=False, err=True)
