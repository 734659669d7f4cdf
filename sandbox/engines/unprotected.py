"""No sandbox: programs are stopped at their limits, but can do all that the user can."""

import os
import socket
import sys
import tempfile
from functools import partial

from sandbox.engines import host_toolchains
from sandbox.engines.base import BOOT, ENVIRONMENT, Start, runner_config
from sandbox.engines.host_process import Process
from sandbox.errors import Unavailable
from sandbox.languages import Language
from sandbox.records import Places
from sandbox.slot import Slot

# Scripts that call python3 get the one that runs Python programs, which has numpy.
PATH = f"{os.path.dirname(sys.executable)}:{ENVIRONMENT['PATH']}"


class BareEngine:
    name = "none"

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise Unavailable(
                "--sandbox none needs Linux; on macOS and Windows start Docker Desktop."
            )
        self.go = host_toolchains.go_folder()

    def _start(self, link: socket.socket | None = None, leads: bool = False) -> Start:
        # The runner makes this folder and removes it, so a killed checker leaves none.
        top = f"{os.path.realpath(tempfile.gettempdir())}/sokol-{os.urandom(8).hex()}"
        places = Places(f"{top}/box", f"{top}/tmp", str(self.go))
        config = runner_config(
            box=places.box,
            scratch=[places.tmp],
            isolated=False,
            link=link and link.fileno(),
            leads=leads,
        )
        environment = {**ENVIRONMENT, "PATH": PATH, "HOME": places.tmp, "TMPDIR": places.tmp}
        connect = partial(Process, [sys.executable, "-c", BOOT], environment, link)
        return Start(connect, places, config)

    def single(self) -> Start:
        return self._start()

    def pair(self) -> tuple[Start, Start]:
        leader, follower = socket.socketpair()
        return self._start(leader, leads=True), self._start(follower)

    def provide(self, language: Language) -> None:
        host_toolchains.provide(language, self.go, PATH)

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Programs get this machine's packages, and the runner names any that is missing."""

    def describe(self) -> str:
        return "no sandbox"

    def close(self) -> None:
        """Each runner ends with its own stream."""
