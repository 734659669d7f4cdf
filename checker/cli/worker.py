"""`sokol worker`: a judging node of the course server."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.errors import InputError
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.web.config import ServerConfig

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SOKOL_DATA",
    help=_("The folder for this machine's data. [default: in your user data folder]"),
)
sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "bubblewrap"]),
    default="auto",
    help=_("auto keeps to the one that the server used last."),
)


def open_server(
    data: Path | None, url: str = "", host: str = "127.0.0.1", *, existing: bool = False
) -> "ServerConfig":
    """Starts Django. Only after this can the server's other modules be imported."""
    from platformdirs import user_data_path

    try:
        from checker.web import config
    except ModuleNotFoundError as error:
        from checker.cli.shell import install_command

        message = _("The server is an optional extra ({name} is missing). Run: {command}")
        raise InputError(
            message.format(name=error.name, command=install_command("server"))
        ) from None
    found = config.read_config(data or user_data_path("sokol", False) / "server", url, host)
    if existing and not (found.database_url or found.sqlite_file.exists()):
        message = _(
            "There is no course in {folder}. Give the server's --data or SOKOL_DATABASE_URL."
        )
        raise InputError(message.format(folder=found.data))
    config.start_django(found)
    config.migrate()
    return found


@click.command()
@data_option
@click.option(
    "--slots",
    type=click.IntRange(1, 256),
    help=_("Submissions judged at once. [default: the cores]"),
)
@sandbox_option
@click.option("--built-in", is_flag=True, hidden=True)  # ends when its standard input does
def command(data: Path | None, slots: int | None, sandbox: str, built_in: bool) -> None:
    """Judge a course server's submissions on this machine.

    It finds the course through SOKOL_DATABASE_URL and SOKOL_BROKER_URL, or in --data.
    """
    import os
    import signal
    import sys
    import threading

    open_server(data, existing=True)

    from checker.web.work.worker import Worker
    from sandbox.cores import usable_cores

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_args: sys.exit(0))
    if built_in:
        if sys.platform != "win32":
            os.nice(5)  # the pages share these cores, and come first

        # On Windows, loading a library hangs while another thread waits on descriptor 0.
        pipe = os.dup(0)
        with open(os.devnull, "rb") as null:
            os.dup2(null.fileno(), 0)

        def follow_the_server() -> None:
            os.read(pipe, 1)
            stop.set()

        threading.Thread(target=follow_the_server, daemon=True).start()
    Worker(slots or usable_cores(), sandbox).run(until=stop)
