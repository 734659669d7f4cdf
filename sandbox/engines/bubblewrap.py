"""Starts runners under bubblewrap, with this machine's toolchains. Needs bubblewrap 0.4."""

import hashlib
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sandbox import recipe
from sandbox.cache import cache_folder
from sandbox.cores import CGROUPS, Capacity, linux_memory, own_capacity
from sandbox.engines import cgroups
from sandbox.engines.runner_slot import (
    BOOT,
    ENVIRONMENT,
    TMPFS,
    RunnerSlot,
    Start,
    cgroup_memory,
    runner_config,
)
from sandbox.errors import MissingToolchain, SandboxError, Unavailable
from sandbox.languages import Language
from sandbox.records import Places
from sandbox.slot import Slot
from sokol_i18n import _

PYTHON = "/usr/bin/python3"
CLOCK = "/opt/fair_clock.so"
INSTALL = "sudo apt-get install bubblewrap libseccomp2 python3 python3-numpy golang-go gcc g++"
# The toolchains alone: /usr/local, /usr/src and /usr/share are where people keep things.
VISIBLE = (
    "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share/zoneinfo",
    "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache",
)  # fmt: skip
# What the runner may do. It gives up SYS_ADMIN once it has mounted its folders.
CAPABILITIES = ("SYS_ADMIN", "SYS_PTRACE", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID")
# Room for a deep stack is laid out when the runner starts, and its forks inherit it.
_SHELL = 'ulimit -s "$(ulimit -H -s)"; ({enter} && exec "$@"); {{ {leave}; }} 2>/dev/null'

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
APPARMOR_FIX = (
    "echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | "
    "sudo tee /etc/apparmor.d/sokol-bwrap && sudo apparmor_parser -r /etc/apparmor.d/sokol-bwrap"
)


class BubblewrapEngine:
    name, toolchains = "bubblewrap", ""

    def __init__(self) -> None:
        bwrap = shutil.which("bwrap")
        if sys.platform != "linux" or not bwrap or not os.path.exists(PYTHON):
            words = _("On Linux, bubblewrap can stand in for Docker: `{command}`.")
            raise Unavailable(words.format(command=INSTALL))
        self.bwrap = bwrap
        self.uid = os.geteuid()
        self.go, self.clock = _go_folder(), _clock_library()
        for source in (*cgroups.sources(self.uid), None):
            self.cgroups = source
            slot = self.single()
            try:
                return slot.wait()
            except SandboxError as error:
                cause = str(error)
            finally:
                slot.close()
        raise Unavailable(self._explain(cause))

    def _explain(self, cause: str) -> str:
        with suppress(OSError):
            if self.uid and APPARMOR_SWITCH.read_bytes().strip() == b"1":
                return _(
                    "AppArmor keeps bubblewrap from using user namespaces, as on Ubuntu 24.04. "
                    "To allow it: {command}"
                ).format(command=APPARMOR_FIX)
        return _(
            "bubblewrap cannot start. It needs Linux 5.3, Python 3.10, libseccomp2 and the right "
            "to make namespaces, which a container must be given and which "
            "`sysctl user.max_user_namespaces` limits. {cause}"
        ).format(cause=cause)

    def command(self, cgroup: cgroups.Cgroup | None) -> list[str]:
        options = ["--as-pid-1", "--die-with-parent", "--new-session", "--hostname", "sokol"]
        options += [f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try")]
        options += ["--unshare-user", "--uid", "1000", "--gid", "1000"] if self.uid else []
        options += ["--chdir", "/", "--unsetenv", "XDG_RUNTIME_DIR", "--cap-drop", "ALL"]
        for capability in CAPABILITIES:
            options += ["--cap-add", f"CAP_{capability}"]
        # A folder that bubblewrap makes on the way to another is closed to programs.
        for path in ("/usr", "/usr/share", "/etc", "/opt", "/box", "/tmp"):
            options += ["--dir", path]
        for path in VISIBLE:
            if os.path.islink(path):
                options += ["--symlink", os.readlink(path), path]
            else:
                options += ["--ro-bind-try", path, path]
        for name, folder in cgroup.folders.items() if cgroup else ():
            options += ["--ro-bind", str(folder), str(CGROUPS / name)]
        options += ["--ro-bind", str(self.go), Places().go, "--proc", "/proc", "--dev", "/dev"]
        if self.clock:
            options += ["--ro-bind", str(self.clock), CLOCK, "--setenv", "LD_PRELOAD", CLOCK]
        options += ["--remount-ro", "/dev", "--remount-ro", "/"]
        return [self.bwrap, *options, PYTHON, "-c", BOOT]

    def _start(self, link: socket.socket | None = None, leads: bool = False) -> Slot:
        name = f"sokol-{os.getpid()}-{os.urandom(4).hex()}"
        cgroup = self.cgroups.new(name) if self.cgroups else None
        config = runner_config(
            mounts=TMPFS,
            cgroup=cgroup and str(CGROUPS),
            link=link and link.fileno(),
            leads=leads,
        )
        if self.uid:  # only root has a second user to give to programs
            config["uid"] = None
        connect = partial(Process, self.command(cgroup), ENVIRONMENT, link, cgroup)
        places = Places(clock=CLOCK if self.clock else "")
        return RunnerSlot(Start(connect, places, config, cgroup_memory()))

    def single(self, memory_mib: int = 0) -> Slot:
        return self._start()  # with the default limit, which costs nothing to change here

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        leader, follower = socket.socketpair()
        return self._start(leader, leads=True), self._start(follower)

    def provide(self, language: Language) -> None:
        level = language.environment.get("GOAMD64")
        if not shutil.which(language.tool, path=None if level else ENVIRONMENT["PATH"]):
            words = _(
                "{language} is not installed, and without Docker Sokol uses this machine's: "
                "sudo apt-get install {packages}"
            )
            packages = " ".join(language.packages)
            raise MissingToolchain(words.format(language=language.title, packages=packages))
        if level and not (self.go / level).exists():
            _compile_go_library(self.go, level)

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Programs get this machine's packages, and the runner names any that is missing."""

    def capacity(self) -> Capacity:
        return own_capacity(linux_memory())

    def describe(self) -> str:
        return subprocess.check_output([self.bwrap, "--version"], encoding="utf-8").strip()

    def close(self) -> None:
        """Each runner ends with its own stream."""


class Process:
    """The pipes to one runner."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        link: socket.socket | None,
        cgroup: cgroups.Cgroup | None,
    ) -> None:
        self._cgroup = cgroup
        enter, leave = (cgroup.enter, cgroup.leave) if cgroup else ("", "")
        script = _SHELL.format(enter=enter or ":", leave=leave or ":")
        try:
            self._process = process = subprocess.Popen(
                ["/bin/sh", "-c", script, "sokol", *(cgroup.launcher if cgroup else ()), *command],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd="/",
                env=environment,
                pass_fds=[link.fileno()] if link else [],
                start_new_session=True,  # Ctrl-C is for the checker, which then closes the stream
            )
        finally:
            if link:
                link.close()
        assert process.stdin and process.stdout and process.stderr
        self._in, self._out, self._errors = process.stdin, process.stdout, process.stderr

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
            poll = select.poll()
            poll.register(self._out, select.POLLIN)
            while len(data) < size:
                if not poll.poll(timeout_s * 1000):
                    raise SandboxError(_("The sandbox stopped answering. Nothing was judged."))
                if not (chunk := self._out.read(size - len(data))):
                    break
                data += chunk
        if len(data) < size:
            raise self._gone()
        return bytes(data)

    def _gone(self) -> SandboxError:
        last_words = ""
        with suppress(OSError, ValueError):
            last_words = self._errors.read()[-1000:].decode(errors="replace").strip()
        return SandboxError(
            _(
                "The sandbox ended ({cause}), so nothing was judged. `sokol doctor` checks it."
            ).format(cause=last_words or _("it was killed"))
        )

    def limit_memory(self, size: int) -> None:
        """Without a cgroup, only the runner's sampling limits memory."""
        if self._cgroup:
            try:
                self._cgroup.memory_limit.write_text(str(size), encoding="utf-8")
            except OSError as error:
                words = _("The memory limit could not be set: {cause}")
                raise SandboxError(words.format(cause=error)) from error

    def close(self) -> None:
        self._in.close()
        threading.Thread(target=self._reap, name="sokol-reap").start()

    def _reap(self) -> None:
        with suppress(OSError, ValueError):
            self._out.read()
        self._process.wait()
        self._out.close()
        self._errors.close()


def _clock_library() -> Path | None:
    """Python's fair clock, compiled once. None if there is no gcc, or no room on the disk."""
    library = cache_folder() / f"fair-clock-{recipe.tag().partition(':')[2]}.so"
    if not library.exists():
        try:
            with tempfile.TemporaryDirectory(dir=library.parent) as aside:
                made = Path(aside, library.name)
                command = [*recipe.COMPILE_CLOCK, str(recipe.CLOCK_SOURCE), "-o", str(made)]
                environment = {**ENVIRONMENT, "TMPDIR": aside}
                subprocess.run(command, env=environment, capture_output=True, check=True)
                made.chmod(0o755)
                made.replace(library)
        except (OSError, subprocess.CalledProcessError):
            return None
    return library


def _go_folder() -> Path:
    """For the compiler, linker and standard library of the `go` on the PATH. Empty until needed."""
    go = Path(shutil.which("go") or "go").resolve()
    identity = f"{go} {go.exists() and go.stat().st_mtime_ns} {recipe.tag()}"
    folder = cache_folder() / f"go-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    folder.mkdir(exist_ok=True)
    return folder


def _compile_go_library(go: Path, level: str) -> None:
    """Builds aside and moves the library in last, so a half-made one never fails a program."""
    from sandbox.setup_lock import once, run_step  # slow, and seldom needed

    with once("go", _("Compiling Go's standard library. This happens once.")) as show:
        if (go / level).exists():
            return
        for left_by_a_killed_run in go.glob("unfinished-*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix="unfinished-", dir=go, ignore_cleanup_errors=True
        ) as aside:
            made = Path(aside, "go")
            script = recipe.GO_LIBRARY / "compile.sh"
            command = ["env", f"TMPDIR={aside}", "sh", str(script), str(made), level]
            run_step("go", command, show)
            go.chmod(0o755)
            for path in sorted(made.iterdir(), key=lambda path: path.name == level):
                if not (go / path.name).exists():  # the levels share the rest
                    path.replace(go / path.name)
