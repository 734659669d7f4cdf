"""`sokol submit`: send a solution to a course server."""

import os
import sys
from pathlib import Path

import click

from checker.cli import options
from checker.errors import InputError


@click.command("submit")
@options.problem_argument
@options.file_argument
@click.option("--server", envvar="SOKOL_SERVER", metavar="URL", help="[default: the last one used]")
@click.option("--token", envvar="SOKOL_TOKEN", help="From its Account page. Asked for if unknown.")
@click.option("--lang", default="en", metavar="CODE", help="The language of hints: en or ru.")
@click.option("--no-wait", is_flag=True, help="End as soon as the server has stored it.")
@options.json_option
def command(
    name: str,
    file: Path,
    server: str | None,
    token: str | None,
    lang: str,
    no_wait: bool,
    as_json: bool,
) -> None:
    """Send a solution to your course's server, and show its result."""
    from checker.cli.progress import progress
    from checker.submission.read import read_submission
    from checker.web import client
    from checker.web.terminal import submission_text

    source = read_submission(file).files[file.name]
    accounts = client.read_accounts()
    if not (server := server or accounts.last):
        raise InputError("Name your course's server with --server URL. It is then remembered.")
    server = client.origin_of(server)
    token = (token or accounts.tokens.get(server) or _ask_token(server)).strip()
    with client.connect(server, token) as connection:
        try:
            view = client.send(connection, name, file.name, source)
        except client.UnknownToken as error:
            if accounts.tokens.get(server) == token:
                client.remember(server, "")  # so that the next run asks
            raise InputError(f"{error} It is at {server}/account/") from None
        page = f"{server}/submissions/{view.id}/"
        click.echo(f"Stored as submission {view.id}.", err=True)
        if token != os.environ.get("SOKOL_TOKEN", "").strip():
            client.remember(server, token)
        if not no_wait:
            with progress("Judging", view.case_count) as advance:
                shown = 0
                for update in client.follow(connection, view, lang):
                    view = update
                    for case in view.cases[shown:]:
                        advance(f"{case.name} {case.verdict}")
                    shown = max(shown, len(view.cases))
    if as_json:
        click.echo(view.model_dump_json())
    else:
        click.echo(submission_text(view, page, lang) if view.verdict else page)
    sys.exit({None: 0, "AC": 0, "JE": 3}.get(view.verdict, 1))


def _ask_token(server: str) -> str:
    if not sys.stdin.isatty():
        raise InputError(f"Give --token or set SOKOL_TOKEN. Make one at {server}/account/")
    return str(click.prompt(f"Your token, from {server}/account/", hide_input=True, err=True))
