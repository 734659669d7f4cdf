"""`sokol new`."""

from pathlib import Path

import click

from checker.author.toy import new_package
from checker.cli.shell import command_line
from checker.report.escape import visible
from sokol_i18n import N_, _

PARTS = {
    "statement/problem.en.md": N_("the statement"),
    "data/sample/1.in": N_("a sample"),
    "sokol.yaml": N_("the list of cases, and the hints"),
    "generators/": N_("the program that makes the cases"),
    "input_validators/": N_("the program that checks an input"),
    "output_validator/": N_("the program that checks an output, if comparing is not enough"),
    "submissions/accepted/reference.py": N_("a right solution"),
    "output_visualizer/": N_("optional: a program that draws an output"),
    "attachments/templates/python3/main.py": N_("optional: a starter; for Go, go/main.go"),
}


def main(folder: Path, kind: str, empty: bool) -> None:
    new_package(folder, kind, empty=empty)
    made = (
        _("Made {folder}. Write its parts:")
        if empty
        else _("Made {folder}, a small problem that works. Make its parts your own:")
    )
    width, path = max(map(len, PARTS)), command_line(folder)
    lines = [
        made.format(folder=folder),
        *(f"  {name:{width}}  " + _(what) for name, what in PARTS.items()),
        _("Then:"),
        f"  sokol generate {path}",
        f"  sokol verify {path}",
    ]
    click.echo(visible("\n".join(lines)))
