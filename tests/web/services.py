"""Real processes on loopback: `sokol serve`, `sokol worker`, PostgreSQL and Redis."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psycopg

ROOT = Path(__file__).parents[2]


def until(condition, timeout_s=90):
    """The condition's first true value. Refused connections count as false."""
    deadline = time.monotonic() + timeout_s
    while True:
        with suppress(httpx.TransportError, psycopg.OperationalError, ConnectionError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Services:
    """Ends what it started. `environment` goes to every `sokol` command."""

    def __init__(self, folder, *, quiet=False):
        """With `quiet`, the logs are printed only if an exception ends the block."""
        self.folder, self._quiet = folder, quiet
        self.port, self.redis_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("SOKOL_")}
        self.environment |= {"PYTHONUNBUFFERED": "1", "XDG_CONFIG_HOME": str(folder / "config")}
        self._processes, self._folders = [], []

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for process in reversed(self._processes):
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
            if failure or not self._quiet:
                print(f"--- {process.args}\n{process.log.read_text()}", file=sys.stderr)
        for folder in self._folders:
            shutil.rmtree(folder)

    def start(self, *command, **options):
        log = self.folder / f"{len(self._processes)}.log"
        with log.open("wb") as file:
            process = subprocess.Popen(
                list(map(str, command)), stdout=file, stderr=file, env=self.environment, **options
            )
        process.log = log
        self._processes.append(process)
        return process

    def sokol(self, *args):
        return self.start(sys.executable, "-m", "checker", *args, cwd=ROOT)

    def run(self, *args):
        """Its exit status and all that it printed."""
        process = self.sokol(*args)
        return process.wait(120), process.log.read_text()

    def serve(self, *args, data="server"):
        server = self.sokol("serve", "--port", self.port, "--data", self.folder / data, *args)
        until(lambda: server.poll() is not None or self.health())
        assert server.poll() is None, server.log.read_text()
        return server

    def worker(self, data):
        return self.sokol("worker", "--slots", 1, "--data", self.folder / data)

    def health(self):
        # Loading certificates at each poll would take most of a core from the starting server.
        return httpx.get(f"{self.url}/healthz", verify=False).json()

    def redis(self):
        self.environment["SOKOL_BROKER_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"
        options = ["--bind", "127.0.0.1", "--port", self.redis_port, "--save", ""]
        process = self.start("redis-server", *options, cwd=self.folder)
        until(lambda: "Ready to accept" in process.log.read_text())
        return process

    def postgres(self):
        """Debian keeps its programs off the PATH, and it refuses to run as root."""
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self._folders.append(folder := tempfile.mkdtemp(prefix="sokol-postgres-"))
        options = {"cwd": folder}
        if os.getuid() == 0:
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        setup = ["--auth=trust", "--username=sokol", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self.start(programs / "initdb", *setup, folder, **options).wait() == 0
        port = free_port()
        where = ["-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
        self.start(programs / "postgres", *where, **options)
        url = self.environment["SOKOL_DATABASE_URL"] = (
            f"postgresql://sokol@127.0.0.1:{port}/postgres"
        )
        return until(lambda: psycopg.connect(url, autocommit=True))


def first_link(server):
    return until(lambda: re.search(r"http\S+/welcome/\S+", server.log.read_text()))[0]
