"""`sokol show`."""

import click
from rich.console import Console

from checker.errors import InputError
from checker.package.catalogue import locate
from checker.package.read import read_problem
from checker.report.statement import assemble
from checker.report.statement.page import statement_page
from checker.report.statement.terminal import statement_text
from sokol_i18n import _, language


def main(name: str, lang: str | None, editorial: bool, html: bool) -> None:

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
        click.echo(statement_page(problem, statement).encode())
    else:
        click.echo(statement_text(problem, statement, Console()).rstrip("\n"))
