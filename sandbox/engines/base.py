"""What every engine provides, and what Docker and bubblewrap need to start a runner."""

import marshal
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from sandbox.languages import Language
from sandbox.recipe import ADD_ONS
from sandbox.records import MIB, Places
from sandbox.slot import Slot

PROCESSES = 128  # threads count too
PIDS = PROCESSES + 2  # the cgroup's limit, with the runner and what started it
ALLOWANCE = 128 * MIB  # for the runner
DEFAULT_MEMORY_MIB = 2048
TMPFS = {
    "/box": "size=4g,mode=755",
    "/tmp": "size=256m,nr_inodes=16384,mode=1777",
    "/dev/shm": "size=64m,nr_inodes=1024,mode=1777",
}
PROGRAM_SETTINGS = {
    "PYTHONHASHSEED": "0",  # so that a set of strings has the same order in every run
    # Threads count as processes, and their time as the program's.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
    "GOMAXPROCS": "1",
}
ENVIRONMENT = {
    "PATH": f"/usr/bin:/bin:{ADD_ONS}",
    "HOME": "/tmp",
    "USER": "sokol",
    "LANG": "C.UTF-8",
    "TZ": "UTC0",  # or the C library looks for /etc/localtime at each conversion
    **PROGRAM_SETTINGS,
}

# Reads the runner's modules from the stream and starts it, leaving no trace of them for a
# program's imports to find.
BOOT = """
def boot():
    import marshal, os, sys
    def read(size, data=b""):
        while len(data) < size:
            data += os.read(0, size - len(data)) or os._exit(0)
        return data
    del sys.path[0]
    sources = marshal.loads(read(int.from_bytes(read(8), "big")))
    for name, source in sources.items():
        module = sys.modules[name] = type(sys)(name)
        exec(compile(source, name, "exec", optimize=2), vars(module))
    return [sys.modules.pop(name) for name in sources]
modules = boot()
modules[-1].main()
"""
# Each comes after those it imports.
MODULES = (
    "wire", "files", "seccomp", "confine", "processes", "meters", "link", "waiting",
    "error_stream", "watch", "on_import", "clock", "timers", "seeds", "fair_python", "python_exit",
    "python", "launch", "main",
)  # fmt: skip


class Channel(Protocol):
    """The stream to one runner. Closing it ends the runner and all that it started."""

    def send(self, data: bytes) -> None: ...

    def receive(self, size: int, timeout_s: float) -> bytes:
        """Exactly `size` bytes; SandboxError if the runner has gone."""

    def limit_memory(self, size: int) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Start:
    """A runner that is yet to be started."""

    connect: Callable[[], Channel]
    places: Places
    config: dict[str, object]  # the fields of runner.wire.Config
    memory: int  # its cgroup's limit at first


class Engine(Protocol):
    name: str
    toolchains: str  # changes whenever its compilers do; "" where that cannot be known

    def single(self, memory_mib: int) -> Slot:
        """`memory_mib` is the limit that its runs will probably have."""

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        """Slots for an interactive validator and for the program that talks to it."""

    def provide(self, language: Language) -> None:
        """Make a language ready, or raise SandboxError with the way to install it."""

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Install a Debian package that the slot lacks, if this engine installs any."""

    def describe(self) -> str: ...

    def close(self) -> None: ...


def cgroup_memory(memory_mib: int = DEFAULT_MEMORY_MIB, files_size: int = 0) -> int:
    """Room for a program, its files and the runner. Rounded up, so that it seldom changes."""
    return memory_mib * MIB + (files_size // ALLOWANCE + 2) * ALLOWANCE


def runner_config(**changes: object) -> dict[str, object]:
    return {
        "box": "/box",
        "scratch": ["/tmp", "/dev/shm"],
        # The kernel keeps some quotas by user, so no two runners should share one.
        "uid": 20_000 + int.from_bytes(os.urandom(4)) % 40_000,
        "mounts": {},
        "cgroup": None,
        "processes": PROCESSES,
        "link": None,
        "leads": False,
        **changes,
    }


def message(header: Mapping[str, object]) -> bytes:
    data = marshal.dumps(dict[str, Any](header), 4)  # a version that every Python 3 reads
    return len(data).to_bytes(8) + data


@cache
def runner_sources() -> bytes:
    folder = Path(__file__).parents[1] / "runner"
    sources = {f"sandbox.runner.{name}": (folder / f"{name}.py").read_bytes() for name in MODULES}
    return message({"sandbox": b"", "sandbox.runner": b"", **sources})
