"""`sokol worker`: a judging node of the course server."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.errors import InputError

if TYPE_CHECKING:
    from checker.web.config import Config

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SOKOL_DATA",
    help="The folder for this machine's data. [default: in your user data folder]",
)
sandbox_option = click.option(
    "--sandbox", type=click.Choice(["auto", "docker", "bubblewrap"]), default="auto"
)


def open_course(
    data: Path | None, url: str = "", host: str = "127.0.0.1", *, existing: bool = False
) -> "Config":
    """Starts Django. Only after this can the server's other modules be imported."""
    from platformdirs import user_data_path

    try:
        from checker.web import config
    except ModuleNotFoundError as error:
        raise InputError(
            f"The server is an optional extra ({error.name} is missing). "
            "In Sokol's folder, run: pip install '.[server]'"
        ) from None
    course = config.read_config(data or user_data_path("sokol", False) / "server", url, host)
    if existing and not (course.database_url or course.sqlite_file.exists()):
        raise InputError(
            f"There is no course in {course.data}. Give the server's --data or SOKOL_DATABASE_URL."
        )
    config.start_django(course)
    config.migrate()
    return course


@click.command()
@data_option
@click.option(
    "--slots", type=click.IntRange(1, 256), help="Submissions judged at once. [default: the cores]"
)
@sandbox_option
@click.option("--built-in", is_flag=True, hidden=True, help="End when standard input does.")
def command(data: Path | None, slots: int | None, sandbox: str, built_in: bool) -> None:
    """Judge a course server's submissions on this machine.

    It finds the course through SOKOL_DATABASE_URL and SOKOL_BROKER_URL, or in --data.
    """
    import os
    import signal
    import sys
    import threading

    open_course(data, existing=True)

    from checker.web.work.worker import Worker

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    if built_in:
        if sys.platform != "win32":
            os.nice(5)  # the pages share these cores, and come first

        def follow_the_server() -> None:
            os.read(sys.stdin.fileno(), 1)
            stop.set()

        threading.Thread(target=follow_the_server, daemon=True).start()
    Worker(slots or os.cpu_count() or 1, sandbox).run(until=stop)
