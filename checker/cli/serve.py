"""`sokol serve`: the course server, and what its operator does to its data."""

from pathlib import Path

import click

from checker.cli.worker import data_option, open_server, sandbox_option
from sokol_i18n import _

url_option = click.option(
    "--url",
    envvar="SOKOL_URL",
    default="",
    help=_("The address that people type, if not this one."),
)


@click.group(invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help=_("The address to listen on."))
@data_option
@url_option
@click.option(
    "--proxy",
    metavar="IP",
    help=_("Trust X-Forwarded-For from a reverse proxy on another machine."),
)
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    help=_(
        "Submissions judged at once here; 0 leaves them to `sokol worker`. [default: the cores]"
    ),
)
@sandbox_option
@click.pass_context
def command(
    context: click.Context,
    port: int,
    host: str,
    data: Path | None,
    url: str,
    proxy: str | None,
    workers: int | None,
    sandbox: str,
) -> None:
    """Run the course server that students submit to."""
    if context.invoked_subcommand:
        # `serve --data DIR backup` means the same as `serve backup --data DIR`.
        given = {name: value for name, value in {"data": data, "url": url}.items() if value}
        context.default_map = {context.invoked_subcommand: given}
        return
    import signal
    import sys
    from contextlib import nullcontext

    config = open_server(data, url, host)

    from checker.web.accounts import links
    from checker.web.config import LOOPBACK
    from checker.web.lti.sync import keeping_in_step
    from checker.web.operation import server
    from checker.web.operation.built_in_worker import BuiltInWorker

    listener = server.listen(host, port)
    origin = server.origin(listener)
    signal.signal(signal.SIGTERM, lambda *_args: sys.exit(0))
    worker = nullcontext() if workers == 0 else BuiltInWorker(workers, sandbox)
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


@command.command()
@click.argument("login")
@click.option(
    "--course", default="", metavar="NAME", help=_("Make them an instructor of this course.")
)
@data_option
@url_option
def invite(login: str, course: str, data: Path | None, url: str) -> None:
    """Print a sign-in link for an instructor, old or new."""
    config = open_server(data, url, existing=True)

    from checker.web.accounts.links import instructor, invitation

    click.echo(invitation(instructor(login, course), config.url or "http://127.0.0.1:8000"))


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write every course to one file, even while the server runs."""
    open_server(data, existing=True)

    from checker.web.operation.backup import back_up

    back_up(file)
    click.echo(_("Wrote {files}").format(files=file))


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Read a backup into a new data folder or an empty database."""
    open_server(data)

    from checker.web.operation.backup import restore

    restore(file)
    click.echo(_("Restored {file}").format(file=file))
