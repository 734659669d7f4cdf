"""Starts runners on this Linux machine, with its own toolchains: under bubblewrap, or bare."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from sandbox import recipe
from sandbox.engine import BOOT, ENVIRONMENT, TMPFS, Start, runner_config
from sandbox.errors import SandboxError, Unavailable
from sandbox.languages import Language
from sandbox.records import Places

PYTHON = "/usr/bin/python3"
# Room for a deep stack is laid out when the runner starts, and its forks inherit it.
DEEP_STACK = ("/bin/sh", "-c", 'ulimit -s "$(ulimit -H -s)"; exec "$@"', "sh")
INSTALL = "sudo apt-get install bubblewrap python3 python3-numpy golang-go gcc g++"


class HostEngine:
    """What the two have in common."""

    name: str

    def __init__(self) -> None:
        go = Path(shutil.which("go") or "go").resolve()
        identity = f"{go} {go.exists() and go.stat().st_mtime_ns} {recipe.tag()}"
        self.go = (
            user_cache_path("sokol") / f"go-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
        )
        self.go.mkdir(parents=True, exist_ok=True)

    def start(self, link: socket.socket | None = None, leads: bool = False) -> Start:
        raise NotImplementedError

    def single(self) -> Start:
        return self.start()

    def pair(self) -> tuple[Start, Start]:
        leader, follower = socket.socketpair()
        return self.start(leader, leads=True), self.start(follower)

    def provide(self, language: Language) -> None:
        level = language.environment.get("GOAMD64")
        if not shutil.which(language.tool, path=None if level else ENVIRONMENT["PATH"]):
            raise SandboxError(
                f"{language.title} is not installed, and without Docker Sokol uses this machine's: "
                f"sudo apt-get install {' '.join(language.packages)}"
            )
        if level and not (ready := self.go / f"{level}.ready").exists():
            from sandbox.once import once, run_step

            with once("go", "Compiling Go's standard library. This happens once.") as show:
                if not ready.exists():
                    shutil.rmtree(self.go / level, ignore_errors=True)
                    run_step(["sh", str(recipe.WARM_GO), str(self.go), level], show)
                    ready.touch()

    def close(self) -> None:
        """Each runner ends with its own stream."""


class BubblewrapEngine(HostEngine):
    name = "bubblewrap"

    def __init__(self) -> None:
        bwrap = shutil.which("bwrap")
        if sys.platform != "linux" or not bwrap or not os.path.exists(PYTHON):
            raise Unavailable(f"On Linux, bubblewrap can stand in for Docker: `{INSTALL}`.")
        super().__init__()
        # Root can give programs a user of their own, as in Docker; others have only one to share.
        self.root = os.geteuid() == 0
        self.command = [bwrap, *self._options()]
        probe = subprocess.run([*self.command, "true"], capture_output=True, check=False)
        if probe.returncode:
            raise Unavailable(
                f"bubblewrap cannot start ({probe.stderr.decode(errors='replace').strip()}): "
                "allow unprivileged user namespaces."
            )

    def _options(self) -> list[str]:
        options = ["--as-pid-1", "--new-session", "--hostname", "sokol", "--chdir", "/"]
        options += [f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try")]
        options += [] if self.root else ["--unshare-user", "--uid", "1000", "--gid", "1000"]
        options += ["--cap-drop", "ALL"]
        for capability in ("SYS_ADMIN", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID"):
            options += ["--cap-add", f"CAP_{capability}"]
        options += [
            "--ro-bind",
            "/usr",
            "/usr",
            "--tmpfs",
            "/usr/local",
            "--remount-ro",
            "/usr/local",
        ]
        for path in ("/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"):
            if os.path.islink(path):
                options += ["--symlink", os.readlink(path), path]
            else:
                options += ["--ro-bind-try", path, path]
        options += ["--ro-bind", str(self.go), Places().go, "--proc", "/proc", "--dev", "/dev"]
        options += ["--dir", "/box", "--dir", "/tmp", "--remount-ro", "/dev", "--remount-ro", "/"]
        return options

    def start(self, link: socket.socket | None = None, leads: bool = False) -> Start:
        config = runner_config(mounts=TMPFS, link=link and link.fileno(), leads=leads)
        if not self.root:
            config["uid"] = None
        return Start(partial(Process, self.command, ENVIRONMENT, link), Places(), config)

    def describe(self) -> str:
        return subprocess.check_output([self.command[0], "--version"], encoding="utf-8").strip()


class BareEngine(HostEngine):
    """No sandbox: programs are stopped at their limits, but can do all that the user can."""

    name = "none"

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise Unavailable(
                "--sandbox none needs Linux; on macOS and Windows start Docker Desktop."
            )
        super().__init__()

    def start(self, link: socket.socket | None = None, leads: bool = False) -> Start:
        top = os.path.realpath(tempfile.mkdtemp(prefix="sokol-"))
        places = Places(f"{top}/box", f"{top}/tmp", str(self.go))
        os.mkdir(places.box)
        os.mkdir(places.tmp)
        config = runner_config(
            box=places.box,
            scratch=[places.tmp],
            isolated=False,
            link=link and link.fileno(),
            leads=leads,
        )
        environment = {**ENVIRONMENT, "HOME": places.tmp, "TMPDIR": places.tmp}
        return Start(partial(Process, (), environment, link, sys.executable), places, config)

    def describe(self) -> str:
        return "no sandbox"


class Process:
    """The pipes to a runner on this machine."""

    def __init__(
        self,
        wrapper: Sequence[str],
        environment: dict[str, str],
        link: socket.socket | None,
        python: str = PYTHON,
    ) -> None:
        self._process = subprocess.Popen(
            [*DEEP_STACK, *wrapper, python, "-c", BOOT],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd="/",
            env=environment,
            pass_fds=[link.fileno()] if link else [],
            start_new_session=True,  # Ctrl-C is for the checker, which then closes the stream
        )
        if link:
            link.close()
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._in, self._out, self._errors = (
            self._process.stdin,
            self._process.stdout,
            self._process.stderr,
        )

    def send(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._in.write(rest) :]
        except (OSError, ValueError) as error:
            raise self._gone() from error

    def receive(self, size: int, timeout_s: float) -> bytes:
        data = bytearray()
        with suppress(OSError, ValueError):
            while len(data) < size and (chunk := self._out.read(size - len(data))):
                data += chunk
        if len(data) < size:
            raise self._gone()
        return bytes(data)

    def _gone(self) -> SandboxError:
        last_words = ""
        with suppress(OSError, ValueError):
            last_words = self._errors.read()[-1000:].decode(errors="replace").strip()
        return SandboxError(
            "The sandbox ended in mid-run. Nothing was judged; `sokol doctor` checks it. "
            + last_words
        )

    def limit_memory(self, size: int) -> None:
        """The runner's own watch enforces it."""

    def close(self) -> None:
        self._in.close()
        threading.Thread(target=self._reap, name="sokol-reap").start()

    def _reap(self) -> None:
        with suppress(OSError, ValueError):
            self._out.read()
        self._process.wait()
        self._out.close()
        self._errors.close()
