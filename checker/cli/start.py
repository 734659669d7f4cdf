"""`sokol start`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli.options import problem_argument
from checker.cli.shell import command_line
from sokol_i18n import LANGUAGES, _, language_code, set_language

if TYPE_CHECKING:
    from sandbox.languages import Language


@click.command("start")
@problem_argument
@click.option(
    "--lang",
    "--language",
    "languages",
    multiple=True,
    metavar="NAME",
    help=_(
        "The starter's language: python, pypy, go, c or cpp. Or that of messages: en or ru. "
        "Give it twice to set both.  [default: python]"
    ),
)
@click.option(
    "--out",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("The folder to write into.  [default: ./PROBLEM]"),
)
def command(name: str, languages: tuple[str, ...], out: Path | None) -> None:
    """Write a starter file, the samples and the open cases.

    A file that is already there is never changed.
    """

    from checker.author.starter import starter_code
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.package.starter import starter_data, write_new
    from checker.report.escape import visible

    chosen = _starter_language(languages)
    problem = read_problem(locate(name), complete=False)
    if out is None:
        taken = Path(problem.name, "problem.yaml").exists()
        out = Path(f"{problem.name}-solution" if taken else problem.name)
    code = starter_code(problem, chosen)
    for relative, data in {**starter_data(problem), **code}.items():
        path = out / relative
        done = _("wrote {path}") if write_new(path, data) else _("kept  {path} (already there)")
        click.echo(visible(done.format(path=path)))
    main = out / min(code, key=lambda file: "main" not in file.lower())
    steps = _("Read the statement:   {show}\nJudge your solution:  {check}").format(
        show=command_line("sokol", "show", name),
        check=command_line("sokol", "check", name, main.as_posix()),
    )
    click.echo(visible(f"\n{steps}"))


def _starter_language(names: tuple[str, ...]) -> "Language":
    """A name that is no programming language's sets the language of messages."""
    from sandbox import languages

    chosen = languages.PYTHON
    for name in names:
        if language_code(name) in LANGUAGES:
            set_language(name)
        elif found := languages.language_named(name):
            chosen = found
        else:
            known = ", ".join([*(each.names[0] for each in languages.LANGUAGES), *LANGUAGES])
            words = _("{name!r} is not one of {known}.").format(name=name, known=known)
            raise click.BadParameter(words, param_hint="--lang")
    return chosen
