"""`sokol new`."""

from pathlib import Path

import click

from checker.cli.shell import command_line
from sokol_i18n import _


@click.command("new")
@click.argument("folder", metavar="NAME", type=click.Path(path_type=Path))
@click.option(
    "--kind",
    "--type",
    type=click.Choice(["exact", "scored", "interactive"], case_sensitive=False),
    default="exact",
    show_default=True,
    help=_("Outputs are compared with answers, earn points, or are a talk with the validator."),
)
def command(folder: Path, kind: str) -> None:
    """Start a problem from a small one that works.

    It makes the folder NAME, which may be a path such as problems/NAME.
    """
    from checker.author.new import new_package
    from checker.report.escape import visible

    new_package(folder, kind)
    path = command_line(folder)
    words = _(
        "Made {folder}, a small problem that works. Edit its statement, generator, validators\n"
        "and submissions, and list its cases in sokol.yaml. Then:"
    )
    steps = f"  sokol generate {path}\n  sokol verify {path}"
    click.echo(visible(f"{words.format(folder=folder)}\n{steps}"))
