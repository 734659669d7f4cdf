"""`sokol check --watch`: judges again whenever any of the program's files is saved."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import click
import watchfiles

from checker.cli.check import Checker
from checker.cli.startup import Session
from checker.errors import InputError
from checker.history import read_version
from checker.report.escape import visible
from checker.submission.read import read_path
from checker.submission.submitted import PROJECT_FILES, Submitted, is_code
from sokol_i18n import _

QUIET_MS = 15  # after the last change, so that an editor has finished writing
LOOK_AGAIN_MS = 300


def main(session: Session, **arguments: Any) -> None:
    checker = Checker(session, **arguments)
    checker.is_watched = True
    for saved in _saves(session.paths[0]):
        try:
            if isinstance(saved, InputError):
                raise saved
            checker.check(saved)
        except (InputError, FileNotFoundError) as error:  # an editor may be in mid-save
            click.echo(_("Error: {message}").format(message=visible(str(error))), err=True)


def _saves(path: Path) -> Iterator[Submitted | InputError]:
    """Yields the program, or why it cannot be read: at once, and whenever that changes."""
    seen: object = None
    watched: set[Path] = set()
    while True:
        # Editors often save by renaming a new file over the old, so folders are what to watch.
        folders = {path.resolve() if path.is_dir() else path.resolve().parent}
        try:
            latest: Submitted | InputError = (submitted := read_path(path))
            state: object = _files_that_matter(submitted)
            if not path.is_dir():
                version = read_version(path, submitted)
                folders |= {(version.folder / name).resolve().parent for name in version.files}
        except (InputError, OSError) as error:
            latest, state = InputError(str(error)), str(error)
        if state != seen and path.exists():
            seen = state
            yield latest
            words = _("Watching {path}; Ctrl-C stops.").format(path=visible(str(path)))
            click.echo(f"\n{words}\n", err=True)
        if folders != watched:
            watched, changes = folders, _changes(folders, recursive=path.is_dir())
        next(changes)


def _changes(folders: set[Path], recursive: bool) -> Iterator[None]:
    watch = watchfiles.watch(
        *folders,
        recursive=recursive,
        step=QUIET_MS,
        rust_timeout=LOOK_AGAIN_MS,
        yield_on_timeout=True,
    )
    for number, changed in enumerate(watch):
        if changed or not number:  # the first time-out catches a save made before the watch began
            yield


def _files_that_matter(submitted: Submitted) -> dict[str, bytes]:
    """Sources and the data that they name. A log of the results may lie in the folder too."""
    sources = {name: data for name, data in submitted.files.items() if is_code(name)}
    text = b"\n".join(sources.values()).decode(errors="replace")
    file_names = {name: PurePosixPath(name).name for name in submitted.files}
    named = (name for name, file in file_names.items() if file in text or file in PROJECT_FILES)
    return sources | {name: submitted.files[name] for name in named}
