"""`sokol doctor`."""

import sys

import click

from checker.judge.doctor import examine
from checker.report.escape import visible
from checker.report.text import FAILED, PASSED
from sandbox.pool import open_sandbox
from sokol_i18n import _

NAME_WIDTH = 20


def main(sandbox: str) -> None:

    well = True
    with open_sandbox(sandbox, reuse=True) as box:
        for reason in box.unavailable:
            click.echo(f"- {visible(reason)}")
        for test in examine(box):
            well &= test.passed
            start = f"{test.name:<{NAME_WIDTH}} "
            detail = visible(test.detail).replace("\n", "\n  " + " " * len(start))
            click.echo(f"{PASSED if test.passed else FAILED} {start}{detail}".rstrip())
    click.echo(_("All is well.") if well else _("Some checks failed; the fixes are above."))
    sys.exit(0 if well else 1)
