"""`sokol serve`: the course server, and what its operator does to its data."""

from pathlib import Path

import click

from checker.cli.worker import data_option, open_course, sandbox_option

url_option = click.option(
    "--url", envvar="SOKOL_URL", default="", help="The address that people type, if not this one."
)


@click.group(invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@data_option
@url_option
@click.option("--proxy", metavar="IP", help="Trust X-Forwarded-For from this reverse proxy.")
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    help="Submissions judged at once here; 0 leaves them to `sokol worker`. [default: the cores]",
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

    config = open_course(data, url, host)

    from checker.web import accounts, server
    from checker.web.config import LOOPBACK

    listener = server.listen(host, port)
    origin = server.origin(listener)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with nullcontext() if workers == 0 else server.BuiltInWorker(workers, sandbox):
        click.echo(f"Sokol is at {origin} and keeps its data in {config.data}")
        if host not in LOOPBACK and not origin.startswith("https:"):
            click.echo("Warning: without an HTTPS proxy, passwords travel in the clear.", err=True)
        if first := accounts.first_instructor():
            link = accounts.invitation(first, origin)
            click.echo(f"To sign in as '{first.username}', choose a password at\n  {link}")
        server.serve(listener, proxy)


@command.command()
@click.argument("login")
@data_option
@url_option
def invite(login: str, data: Path | None, url: str) -> None:
    """Print a sign-in link for an instructor, old or new."""
    config = open_course(data, url, existing=True)

    from checker.web import accounts

    click.echo(
        accounts.invitation(accounts.instructor(login), config.url or "http://127.0.0.1:8000")
    )


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write the whole course to one file, even while it is served."""
    open_course(data, existing=True)

    from checker.web.backup import back_up

    back_up(file)
    click.echo(f"Wrote {file}")


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Read a backup into a new data folder or an empty database."""
    open_course(data)

    from checker.web.backup import restore

    restore(file)
    click.echo(f"Restored {file}")
