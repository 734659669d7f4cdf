"""`sokol new`."""

from pathlib import Path

import click

from checker.author.toy import new_package
from checker.cli.shell import command_line
from checker.report.escape import visible
from sokol_i18n import _


def main(folder: Path, kind: str) -> None:

    new_package(folder, kind)
    path = command_line(folder)
    words = _(
        "Made {folder}, a small problem that works. Edit its statement, generator, validators\n"
        "and submissions, and list its cases in sokol.yaml. Then:"
    )
    steps = f"  sokol generate {path}\n  sokol verify {path}"
    click.echo(visible(f"{words.format(folder=folder)}\n{steps}"))
