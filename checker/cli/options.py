"""Parameters that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from checker.cli import RUNS_OWN_PROGRAMS
from checker.package.catalogue import catalogue
from sokol_i18n import _

Callback = Callable[..., None]
PATH = click.Path(path_type=Path, readable=False)  # whoever reads it has the better message


class Seconds(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(seconds := super().convert(value, param, ctx)):  # a range lets it through
            self.fail(str(value), param, ctx)
        return seconds


def _problem_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in catalogue() if name.startswith(typed)]


problem_argument = click.argument("name", metavar="PROBLEM", shell_complete=_problem_names)
problems_argument = click.argument(
    "names", metavar="[PROBLEM]...", nargs=-1, shell_complete=_problem_names
)
program_argument = click.argument(
    "paths", metavar="PROGRAM", type=PATH, callback=lambda ctx, param, path: (path,)
)
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object."))
traces_option = click.option(
    "--traces", is_flag=True, help=_("With --json: add the search's traces and frames.")
)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 64),
    help=_("How many programs run at once.  [default: the cores, if memory allows]"),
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
    help=_("Change a named value, in a copy of the program. May be repeated."),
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
    type=PATH,
    help=_("Also write a web page, with pictures and charts."),
)


lab_out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="sokol-lab",
    show_default=True,
    help=_("The folder for the picture and any animation."),
)


class _SandboxName(click.Choice[str]):
    def __init__(self) -> None:
        super().__init__(["auto", "docker", "bubblewrap", "none"], case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # In cmd, `set SOKOL_SANDBOX=none && ...` keeps the space.
        return super().convert(str(value).strip(), param, ctx)


def _allow_none(ctx: click.Context, param: click.Parameter, name: str) -> str:
    ctx.meta[RUNS_OWN_PROGRAMS] = True
    return name


def _allow_typed_none(ctx: click.Context, param: click.Parameter, name: str) -> str:
    remembered = ctx.get_parameter_source("sandbox") is ParameterSource.ENVIRONMENT
    return "auto" if name == "none" and remembered else name


_SANDBOX: dict[str, Any] = {
    "type": _SandboxName(),
    "default": "auto",
    "envvar": "SOKOL_SANDBOX",
    "show_envvar": True,
}
# Running without a sandbox is always the user's own choice.
sandbox_option = click.option(
    "--sandbox",
    callback=_allow_none,
    help=_("auto is Docker or Podman, or bubblewrap if no engine answers. none protects nothing."),
    **_SANDBOX,
)
# For commands that run other people's programs.
typed_sandbox_option = click.option(
    "--sandbox",
    callback=_allow_typed_none,
    help=_(
        "auto is Docker or Podman, or bubblewrap if no engine answers. "
        "none protects nothing, and counts only when it is typed here."
    ),
    **_SANDBOX,
)


def experiment_options(command: Callback) -> Callback:
    """The last options of `compare` and `tune`."""
    for option in (
        sandbox_option,
        jobs_option,
        traces_option,
        json_option,
        report_option,
        language_option,
    ):
        command = option(command)
    return command
