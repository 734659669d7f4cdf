"""`sokol list`."""

from shutil import get_terminal_size
from textwrap import fill

import click

from checker.errors import InputError
from checker.package.catalogue import catalogue
from checker.package.read import Overview, read_overview
from checker.report.escape import visible
from sokol_i18n import _, language


def main() -> None:

    rows = {}
    for name, path in catalogue().items():
        try:
            rows[name] = read_overview(path, language())
        except InputError as error:
            rows[name] = Overview(_("Cannot be read"), _("broken"), str(error))
    column = max(map(len, rows), default=0) + 2
    margin, width = " " * column, max(get_terminal_size((100, 0)).columns, column + 20)
    for name, row in rows.items():
        title = visible(" ".join(row.title.split()))
        click.echo(f"{click.style(name.ljust(column), bold=True)}{title} ({row.kind})")
        if row.summary:
            text = fill(
                visible(row.summary), width, initial_indent=margin, subsequent_indent=margin
            )
            click.secho(text, dim=True)
