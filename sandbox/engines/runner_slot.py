"""The host's end of a runner, in Docker or under bubblewrap: how it is started and spoken to."""

import marshal
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from sandbox.errors import SandboxError, too_busy
from sandbox.parsing import literal
from sandbox.recipe import ADD_ONS
from sandbox.records import DEFAULT_MEMORY_MIB, MIB, Files, Outcome, Places, Run
from sandbox.slot import Slot
from sokol_i18n import _

PROCESSES = 128  # threads count too
PIDS = PROCESSES + 2  # the cgroup's limit, with the runner and what started it
ALLOWANCE = 128 * MIB  # for the runner
PATIENCE_S = 300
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
RUNNER = Path(__file__).parents[1] / "runner"
# Each comes after those it imports.
MODULES = (
    "wire", "files", "seccomp", "confine", "processes", "meters", "link", "error_stream", "watch",
    "seeds", "libraries", "python", "launch", "main",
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
        "sitecustomize": (RUNNER / "seeds.py").read_bytes(),
        **changes,
    }


def message(header: Mapping[str, object]) -> bytes:
    data = marshal.dumps(dict[str, Any](header), 4)  # a version that every Python 3 reads
    return len(data).to_bytes(8) + data


@cache
def runner_sources() -> bytes:
    sources = {f"sandbox.runner.{name}": (RUNNER / f"{name}.py").read_bytes() for name in MODULES}
    return message({"sandbox": b"", "sandbox.runner": b"", **sources})


class RunnerSlot(Slot):
    def __init__(self, start: Start) -> None:
        self.places = start.places
        self._memory = start.memory
        self._installed_size = 0
        self._channel: Future[Channel] = Future()
        threading.Thread(target=self._start, args=(start,), name="sokol-slot").start()

    def _start(self, start: Start) -> None:
        channel = None
        try:
            channel = start.connect()
            channel.send(runner_sources() + message(start.config) + message({"kind": "ping"}))
            facts = _header(channel, PATIENCE_S)
            self.cgroup = facts["cgroup"]
            if start.config["cgroup"] and facts["limits"] != (start.memory, PIDS):
                raise SandboxError(
                    _(
                        "The engine ignores limits on memory or processes, so no verdict could be "
                        "trusted. A rootless engine needs cgroup v2 with the cpu, memory and pids "
                        "controllers delegated. Or use --sandbox bubblewrap."
                    )
                )
            self._channel.set_result(channel)
        except BaseException as error:
            if channel:
                channel.close()
            self._channel.set_exception(error)

    def close(self) -> None:
        self.busy = True
        self._channel.add_done_callback(
            lambda done: None if done.exception() else done.result().close()
        )

    def wait(self) -> None:
        self._channel.result()

    def alive(self) -> bool:
        try:
            self._send({"kind": "ping"}, ())
            self._receive(PATIENCE_S)
        except SandboxError:
            return False
        self.busy = False
        return True

    def install(self, files: Files, preload: list[str], modules: list[str] | None) -> None:
        header = {"files": _listing(files), "preload": preload, "modules": modules}
        self._send({"kind": "install", **header}, files.values())
        self._receive(PATIENCE_S)
        self.installed, self._installed_size = files, sum(map(len, files.values()))
        self.busy = False

    def start(self, run: Run) -> None:
        fill, limits = self.places.fill, run.limits
        environment = {name: fill(value) for name, value in run.variables.items()}
        launch = marshal.dumps(([fill(word) for word in run.argv], fill(run.cwd), environment), 4)
        blobs = [*run.files.values(), *run.scratch.values(), launch, run.stdin]
        held = self._installed_size + sum(map(len, blobs)) + limits.output_mib * MIB
        memory = cgroup_memory(limits.memory_mib, held)
        if memory != self._memory:
            self._channel.result().limit_memory(memory)
            self._memory = memory
        header: dict[str, object] = {
            "kind": "run",
            "files": _listing(run.files),
            "scratch": _listing(run.scratch),
            "launch_size": len(launch),
            "stdin_size": len(run.stdin),
            "collect": run.collect,
            "linked": run.linked,
            "cpu_s": limits.cpu_s,
            "idle_s": limits.idle_s,
            "stall_s": limits.stall_s,
            "memory": limits.memory_mib * MIB,
            "output": limits.output_mib * MIB,
        }
        self._send(header, blobs)

    def finish(self, run: Run) -> Outcome:
        reply = self._receive(run.limits.stall_s + PATIENCE_S)
        read = self._channel.result().receive
        stderr, *stdout = [read(size, PATIENCE_S) for size in reply["sizes"]]
        files = {name: read(size, PATIENCE_S) for name, size in reply["collected"]}
        self.busy = False
        if reply["stopped"] == "stall":
            raise too_busy(reply["cpu_s"], reply["wall_s"])
        on_real_clock = run.reads_real_clock or not self.places.clock
        return Outcome(
            status=reply["status"],
            stopped=reply["stopped"],
            cpu_s=reply["cpu_s"],
            wall_s=reply["wall_s"],
            memory_mib=reply["peak"] / MIB,
            stdout=stdout[0] if stdout else b"",
            stderr=stderr,
            files=files,
            written=reply["written"],
            program_ended_first=reply["program_ended_first"],
            unread_input=reply["left_unread"],
            short_of_processor=on_real_clock and reply["waited_s"] > max(0.03, reply["cpu_s"] / 10),
        )

    def _send(self, header: dict[str, object], blobs: Iterable[bytes]) -> None:
        self.busy = True
        channel = self._channel.result()
        parts = [message(header), *blobs]
        # One write for a small request, and no copy of a large one.
        for part in [b"".join(parts)] if sum(map(len, parts)) < MIB else parts:
            channel.send(part)

    def _receive(self, timeout_s: float) -> dict[str, Any]:
        return _header(self._channel.result(), timeout_s)


def _header(channel: Channel, timeout_s: float) -> dict[str, Any]:
    size = int.from_bytes(channel.receive(8, timeout_s))
    header: dict[str, Any] = literal(channel.receive(size, timeout_s).decode())
    if "fault" in header:
        raise SandboxError(_fault_in_words(header["fault"], header.get("library")))
    return header


def _fault_in_words(fault: str, library: str | None) -> str:
    if library:
        return _(
            "The sandbox's Python cannot import {library} ({cause}), so nothing was judged. "
            "Without Docker it is this machine's: sudo apt-get install python3-{library}"
        ).format(library=library, cause=fault)
    if fault == "memory":
        return _("The machine ran out of memory. Close other programs, or lower --jobs.")
    return _("The sandbox failed ({cause}). `sokol doctor` checks it.").format(cause=fault)


def _listing(files: Files) -> list[tuple[str, int]]:
    return [(name, len(data)) for name, data in files.items()]
