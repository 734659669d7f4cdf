"""`sokol start`."""

from pathlib import Path

import click

from checker.author.starter import skeleton_code, starter_code
from checker.cli.shell import command_line
from checker.package.catalogue import locate
from checker.package.read import read_problem
from checker.package.samples import starter_data, write_new
from checker.report.escape import visible
from sandbox import languages
from sandbox.languages import Language
from sokol_i18n import LANGUAGES, _, language_code, set_language


def main(name: str, languages: tuple[str, ...], method: str | None, out: Path | None) -> None:
    chosen = _starter_language(languages)
    problem = read_problem(locate(name), complete=False)
    if out is None:
        taken = Path(problem.name, "problem.yaml").exists()
        out = Path(f"{problem.name}-solution" if taken else problem.name)
    code = starter_code(problem, chosen)
    if method and (search := skeleton_code(problem, chosen, method)):
        code = search
    elif method:
        words = _("{name} has no skeleton of a search in {language}, so this is its plain starter.")
        click.echo(visible(words.format(name=problem.name, language=chosen.title)))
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


def _starter_language(names: tuple[str, ...]) -> Language:
    """A name that is no programming language's sets the language of messages."""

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
