"""Waits for a file to be saved."""

from collections.abc import Iterator
from pathlib import Path

import click
import watchfiles

from checker.report.escape import visible


def saves(file: Path) -> Iterator[None]:
    """Yields at once, and again whenever the file's contents change, until Ctrl-C."""
    # Editors often save by renaming a new file over the old, so the folder is what to watch.
    # Its time-outs catch a save made before the watch began.
    changes = watchfiles.watch(
        file.resolve().parent,
        recursive=False,
        rust_timeout=500,
        yield_on_timeout=True,
    )
    judged = None
    while True:
        if file.is_file() and (contents := file.read_bytes()) != judged:
            judged = contents
            yield
            click.echo(f"\nWatching {visible(str(file))}; Ctrl-C stops.\n", err=True)
        next(changes)
