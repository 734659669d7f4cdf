"""`sokol worker`: a judging node of the course server."""

import os
import signal
import sys
import threading

from checker.web.work.node import default_slots
from checker.web.work.worker import Worker


def main(slots: int | None, sandbox: str, built_in: bool) -> None:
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
    Worker(slots or default_slots(sandbox), sandbox).run(until=stop)
