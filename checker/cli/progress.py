"""Progress on standard error. On a terminal it is one line, wiped when the work is done."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from checker.report.escape import visible
from sokol_i18n import _

WIPE = "\r\x1b[2K"
BAR_WIDTH = 16
ESTIMATE_AFTER_S = 2
REDRAW_S, LOG_S = 0.1, 20  # how often a terminal is updated, and a pipe


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[str], None]]:
    """Yields a function to call after each step, with a few words about it. Silent in a pipe."""
    done, started = 0, time.monotonic()
    with status(label) as show:

        def advance(words: str) -> None:
            nonlocal done
            done += 1
            show(_line(done / max(total, 1), started, f"{done}/{total}  {words}"))

        show(_line(0, started, f"0/{total}"))
        yield advance


@contextmanager
def countdown(label: str, at_most: bool = False) -> Iterator[Callable[[float, str], None]]:
    """Yields a function to call with the share of the work that is done, and a few words.

    It is for work of minutes, so a pipe, such as an editor's console, gets a line now and then.
    `at_most` says that the work may end early.
    """
    terminal = sys.stderr.isatty()
    started = shown = time.monotonic()
    with status(label) as show:

        def advance(share: float, words: str) -> None:
            nonlocal shown
            if time.monotonic() - shown >= (REDRAW_S if terminal else LOG_S):
                shown, line = time.monotonic(), _line(share, started, words, at_most)
                show(line) if terminal else click.echo(visible(f"{label}: {line}"), err=True)

        show(_line(0, started, ""))
        yield advance


def _line(share: float, started: float, words: str, at_most: bool = False) -> str:
    share, elapsed = min(share, 1), time.monotonic() - started
    parts = [f"[{'#' * round(BAR_WIDTH * share):-<{BAR_WIDTH}}]"]
    if share and elapsed > ESTIMATE_AFTER_S:
        minutes, seconds = divmod(round(elapsed * (1 - share) / share), 60)
        left = _("at most {time} left") if at_most else _("about {time} left")
        parts.append(left.format(time=f"{minutes}:{seconds:02}"))
    return "  ".join([*parts, words])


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
