"""`sokol submit`: send a solution to a course server."""

import os
import sys
from pathlib import Path

import click
import httpx

from checker.cli.startup import language_code
from checker.errors import InputError
from checker.report.escape import visible
from checker.report.text import feedback_text
from checker.submission.as_sent import MOST_NAMED, Parcel, parcel_of
from checker.submission.choose import why_no_program
from checker.submission.read import read_path
from checker.submission.submitted import listed
from checker.web import limits
from checker.web.api import client
from checker.web.api.client import follow
from checker.web.api.schemas import SubmissionView, wait_words
from sokol_i18n import _


def main(
    name: str,
    program: Path,
    server: str | None,
    token: str | None,
    course: str | None,
    language_name: str | None,
    no_wait: bool,
    as_json: bool,
) -> None:
    saved = client.read_accounts()
    if not (server := server or saved.last):
        raise InputError(_("Name your course's server with --server URL. It is then remembered."))
    fields = {
        "course": course or client.course_in(server),
        "language": language_code(language_name) or "",
    }
    server = client.origin_of(server)
    parcel = _parcel(program)
    token = (token or saved.tokens.get(server) or _ask_token(server)).strip()
    with client.connect(server, token) as connection:
        try:
            view = client.send(connection, name, parcel.name, parcel.data, **fields)
        except client.UnknownToken as error:
            if saved.tokens.get(server) == token:
                client.remember(server, "")  # so that the next run asks
            raise InputError(f"{error} {server}/account/") from None
        click.echo(_("Stored as submission {id}.").format(id=view.id), err=True)
        for line in view.left_out:
            click.echo(visible(line), err=True)
        if token != os.environ.get("SOKOL_TOKEN", "").strip():
            client.remember(server, token)
        if not no_wait:
            view = _wait(connection, view)
    page = f"{server}/submissions/{view.id}/"
    if as_json:
        click.echo(view.model_dump_json())
    elif view.verdict:
        line = _("Pictures: {address}") if view.pictures else _("Page: {address}")
        click.echo(feedback_text(view, line.format(address=page)))
    else:
        click.echo(page)
    sys.exit(view.verdict.exit_status if view.verdict else 0)


def _parcel(program: Path) -> Parcel:
    """Says what is in it, and what was left out."""
    submitted = read_path(program)
    if fault := why_no_program(submitted):
        raise InputError(f"{program}: {fault}")
    parcel = parcel_of(program, submitted, limits.PROGRAM_BYTES - limits.MIB)
    files = listed(parcel.files, MOST_NAMED)
    for line in (_("Sending {files}").format(files=files), *parcel.left_out):
        click.echo(visible(line), err=True)
    return parcel


def _wait(connection: httpx.Client, view: SubmissionView) -> SubmissionView:
    updates, samples = follow(connection, view), None
    if view.ahead and view.wait_s:
        click.echo(wait_words(view.wait_s), err=True)
    while view.samples_due:
        view = next(updates)
        if view.samples and view.samples != samples:
            samples = view.samples
            click.echo(_("Meanwhile, on the samples") + f"\n{feedback_text(samples)}", err=True)
    if view.state != "done":
        click.echo(_("Judging") + "…", err=True)
    return [view, *updates][-1]


def _ask_token(server: str) -> str:
    if not sys.stdin.isatty():
        message = _("Give --token or set SOKOL_TOKEN. Make one at {server}/account/")
        raise InputError(message.format(server=server))
    question = _("Your token, from {server}/account/").format(server=server)
    return str(click.prompt(question, hide_input=True, err=True))
