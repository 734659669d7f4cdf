"""Parameters that several commands share."""

from pathlib import Path

import click


def _problem_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from checker.package.catalogue import catalogue

    return [name for name in catalogue() if name.startswith(typed)]


problem_argument = click.argument("name", metavar="PROBLEM", shell_complete=_problem_names)
problems_argument = click.argument(
    "names", metavar="[PROBLEM]...", nargs=-1, shell_complete=_problem_names
)
file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 64),
    help="How many programs run at once.  [default: the cores, at most 4]",
)
sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "bubblewrap", "none"], case_sensitive=False),
    default="auto",
    help="auto is Docker, or bubblewrap if no engine answers. none protects nothing.",
)
