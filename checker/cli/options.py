"""Parameters that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from checker.cli.sandbox_option import sandbox_option as sandbox_option
from checker.cli.sandbox_option import typed_sandbox_option as typed_sandbox_option
from sokol_i18n import _

Callback = Callable[..., None]


class Seconds(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(seconds := super().convert(value, param, ctx)):  # a range lets it through
            self.fail(str(value), param, ctx)
        return seconds


def _problem_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from checker.package.catalogue import catalogue

    return [name for name in catalogue() if name.startswith(typed)]


problem_argument = click.argument("name", metavar="PROBLEM", shell_complete=_problem_names)
problems_argument = click.argument(
    "names", metavar="[PROBLEM]...", nargs=-1, shell_complete=_problem_names
)
file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
program_argument = click.argument("program", type=click.Path(path_type=Path, readable=False))
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object."))
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 64),
    help=_("How many programs run at once.  [default: the cores, at most 4]"),
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help=_("Gives the program other random numbers.  [default: 0]"),
)
language_option = click.option(
    "--language",
    "language_name",
    metavar="NAME",
    help=_("The program's language, such as pypy.  [default: by its extension and #! line]"),
)
set_option = click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help=_("Change a named number, in a copy of the program. May be repeated."),
)
cases_option = click.option(
    "--case",
    "case_names",
    metavar="NAME",
    multiple=True,
    help=_("Run only this case; any part of its name will do. May be repeated."),
)
report_option = click.option(
    "--report",
    metavar="OUT.html",
    type=click.Path(path_type=Path, readable=False),
    help=_("Also write a web page, with pictures and charts."),
)


def experiment_options(command: Callback) -> Callback:
    """The last options of `compare` and `tune`."""
    for option in (sandbox_option, jobs_option, json_option, report_option, language_option):
        command = option(command)
    return command
