"""Starts runners under bubblewrap, with this machine's toolchains. Needs bubblewrap 0.4."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from sandbox.cores import CGROUPS
from sandbox.engines import cgroups, host_toolchains
from sandbox.engines.base import BOOT, ENVIRONMENT, TMPFS, Start, cgroup_memory, runner_config
from sandbox.engines.host_process import Process
from sandbox.engines.runner_slot import RunnerSlot
from sandbox.errors import SandboxError, Unavailable
from sandbox.languages import Language
from sandbox.records import Places
from sandbox.slot import Slot
from sokol_i18n import _

PYTHON = "/usr/bin/python3"
INSTALL = "sudo apt-get install bubblewrap libseccomp2 python3 python3-numpy golang-go gcc g++"
# The toolchains alone: /usr/local, /usr/src and /usr/share are where people keep things.
VISIBLE = (
    "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share/zoneinfo",
    "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache",
)  # fmt: skip
# What the runner may do. It gives up SYS_ADMIN once it has mounted its folders.
CAPABILITIES = ("SYS_ADMIN", "SYS_PTRACE", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID")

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
        self.go = host_toolchains.go_folder()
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
        return RunnerSlot(Start(connect, Places(), config, cgroup_memory()))

    def single(self, memory_mib: int = 0) -> Slot:
        return self._start()  # with the default limit, which costs nothing to change here

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        leader, follower = socket.socketpair()
        return self._start(leader, leads=True), self._start(follower)

    def provide(self, language: Language) -> None:
        host_toolchains.provide(language, self.go)

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Programs get this machine's packages, and the runner names any that is missing."""

    def describe(self) -> str:
        return subprocess.check_output([self.bwrap, "--version"], encoding="utf-8").strip()

    def close(self) -> None:
        """Each runner ends with its own stream."""
