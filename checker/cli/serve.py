"""`sokol serve`: the course server, and what its operator does to its data."""

import signal
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from checker.web.accounts import links
from checker.web.config import LOOPBACK, ServerConfig
from checker.web.lti.sync import keeping_in_step
from checker.web.models import Role
from checker.web.operation import server
from checker.web.operation.backup import back_up, restore
from sokol_i18n import _


def main(
    config: ServerConfig, port: int, host: str, proxy: str | None, workers: int | None, sandbox: str
) -> None:
    listener = server.listen(host, port)
    origin = server.origin(listener)
    signal.signal(signal.SIGTERM, lambda *_args: sys.exit(0))
    worker = nullcontext() if workers == 0 else server.BuiltInWorker(workers, sandbox)
    with worker, keeping_in_step():
        message = _("Sokol is at {address} and keeps its data in {folder}")
        click.echo(message.format(address=origin, folder=config.data))
        if host not in LOOPBACK and not origin.startswith("https:"):
            click.echo(
                _("Warning: without an HTTPS proxy, passwords travel in the clear."), err=True
            )
        if first := links.first_instructor():
            click.echo(
                _("To sign in as '{login}', choose a password at").format(login=first.username)
            )
            click.echo(f"  {links.invitation(first, origin)}")
        server.serve(listener, proxy)


def invite(config: ServerConfig, login: str, course: str) -> None:
    person = links.invited(login, course)
    for member in person.memberships.filter(role=Role.STUDENT):  # lest a new login was meant
        message = _("This link opens the account of {name}, a student of {course}.")
        click.echo(message.format(name=member, course=member.course.slug), err=True)
    click.echo(links.invitation(person, config.url or "http://127.0.0.1:8000"))


def write_backup(file: Path) -> None:
    back_up(file)
    click.echo(_("Wrote {files}").format(files=file))


def read_backup(file: Path) -> None:
    restore(file)
    click.echo(_("Restored {file}").format(file=file))
