"""`sokol show`."""

import click

from checker.cli.options import problem_argument
from sokol_i18n import _, language


@click.command("show")
@problem_argument
@click.option(
    "--lang",
    metavar="CODE",
    help=_("The text's language, such as ru.  [default: SOKOL_LANG, or the locale]"),
)
@click.option("--editorial", is_flag=True, help=_("Show the editorial: how it is solved."))
@click.option("--html", is_flag=True, help=_("Print a web page, which has the figures too."))
def command(name: str, lang: str | None, editorial: bool, html: bool) -> None:
    """Show a problem's statement and samples."""
    from checker.errors import InputError
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.report.statement import assemble

    problem = read_problem(locate(name), complete=False)
    files = assemble.editorial_files(problem) if editorial else assemble.statement_files(problem)
    codes = {code.lower(): code for code in files}
    if lang and codes and lang.lower() not in codes:
        words = _("{name} has no statement in '{language}'. It has: {codes}.")
        if editorial:
            words = _("{name} has no editorial in '{language}'. It has: {codes}.")
        raise InputError(words.format(name=problem.name, language=lang, codes=", ".join(files)))
    read = assemble.read_editorial if editorial else assemble.read_statement
    statement = read(problem, codes.get((lang or language()).lower(), "en"))
    if html:
        from checker.report.statement.page import statement_page

        click.echo(statement_page(problem, statement).encode())
    else:
        from rich.console import Console

        from checker.report.statement.terminal import statement_text

        click.echo(statement_text(problem, statement, Console()).rstrip("\n"))
