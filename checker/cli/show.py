import click

from checker.cli.options import problem_argument


@click.command("show")
@problem_argument
@click.option("--lang", metavar="CODE", help="The statement's language, such as ru.  [default: en]")
@click.option("--html", is_flag=True, help="Print a web page, which has the figures too.")
def command(name: str, lang: str | None, html: bool) -> None:
    """Show a problem's statement and samples."""
    from checker.errors import InputError
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.report.statement.assemble import read_statement, statement_files

    problem = read_problem(locate(name), complete=False)
    languages = {code.lower(): code for code in statement_files(problem)}
    if lang and languages and lang.lower() not in languages:
        there = ", ".join(languages.values())
        raise InputError(f"{problem.name} has no statement in '{lang}'. It has: {there}.")
    statement = read_statement(problem, languages.get((lang or "en").lower(), "en"))
    if html:
        from checker.report.statement.page import statement_page

        click.echo(statement_page(problem, statement).encode())
    else:
        from rich.console import Console

        from checker.report.statement.terminal import statement_text

        click.echo(statement_text(problem, statement, Console()).rstrip("\n"))
