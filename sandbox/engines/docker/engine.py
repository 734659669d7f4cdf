"""Starts runners in containers. Nothing here needs the engine to be on this machine."""

import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property

from sandbox import recipe
from sandbox.cores import Capacity, linux_memory, usable_cores
from sandbox.engines.docker import volumes
from sandbox.engines.docker.address import DOCKER_SOCKET
from sandbox.engines.docker.connection import (
    Client,
    Json,
    NotFound,
    Refusal,
    connect,
    engine_errors,
    frames,
)
from sandbox.engines.runner_slot import (
    BOOT,
    ENVIRONMENT,
    PIDS,
    TMPFS,
    RunnerSlot,
    Start,
    cgroup_memory,
    runner_config,
)
from sandbox.errors import SandboxError
from sandbox.languages import Language
from sandbox.records import Places
from sandbox.slot import Slot
from sokol_i18n import _

LABEL = "sokol.sandbox"
LINK = "/link"
STDOUT = 1


class Container:
    """The attached stream of one container, which removes itself when the stream ends."""

    def __init__(self, api: Client, id: str) -> None:
        self._api, self.id = api, id
        with engine_errors():
            self._socket = api.start(id, stdin=True)
        self._frames = frames(self._socket)
        self._unread = self._errors = b""

    def send(self, data: bytes) -> None:
        with engine_errors():
            self._socket.sendall(data)

    def receive(self, size: int, timeout_s: float) -> bytes:
        pieces, missing = [self._unread], size - len(self._unread)
        if missing > 0:
            with engine_errors():
                self._socket.settimeout(timeout_s)
                for stream, piece in self._frames:
                    if stream != STDOUT:
                        self._errors = (self._errors + piece)[-1000:]
                        continue
                    pieces.append(piece)
                    if (missing := missing - len(piece)) <= 0:
                        break
        if missing > 0:
            last_words = self._errors.decode(errors="replace").strip()
            words = _(
                "The container ended in mid-run: it was killed, or the engine stopped. "
                "Nothing was judged. Try again; `sokol doctor` checks the engine."
            )
            raise SandboxError(f"{words} {last_words}".strip())
        cut = len(pieces[-1]) + missing
        pieces[-1], self._unread = pieces[-1][:cut], pieces[-1][cut:]
        return b"".join(pieces)

    def limit_memory(self, size: int) -> None:
        with engine_errors():
            limits = {"Memory": size, "MemorySwap": size}
            self._api.call("POST", f"/containers/{self.id}/update", limits)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # also wakes a thread that is reading
        self._socket.close()


class DockerEngine:
    name = "docker"

    def __init__(self) -> None:
        self.api = connect()
        self.image = recipe.tag()
        with engine_errors():
            try:
                self._facts = self.api.call("GET", f"/images/{self.image}/json")
            except NotFound:
                from sandbox.image import build_image  # slow, and seldom needed

                build_image(self.api)
                self._facts = self.api.call("GET", f"/images/{self.image}/json")
            self._remove_abandoned()
        self.toolchains = str(self._facts["Id"])

    @cached_property
    def _mounts(self) -> list[Json]:
        with engine_errors():
            toolchains = volumes.toolchain_mounts(self.api, self._facts)
        return [*toolchains, volumes.add_on_mount(self._facts["Id"])]

    def _remove_abandoned(self) -> None:
        """A checker killed between creating a container and starting it cannot remove it."""
        for container in self.api.containers(label=LABEL, status="created"):
            if time.time() - float(container["Labels"][LABEL]) > 600:
                with suppress(Refusal):
                    self.api.call("DELETE", f"/containers/{container['Id']}", v=1)

    def single(self, memory_mib: int) -> Slot:
        mounts = self._mounts  # here and not in the slot's thread: the first time shows progress
        memory = cgroup_memory(memory_mib)
        return self._start(lambda: Container(self.api, self._create(memory, mounts)), memory)

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        """They meet at a socket in a volume of their own, which goes with the last of them."""
        mounts, leader = self._mounts, Future[str]()
        for_leader, for_follower = cgroup_memory(), cgroup_memory(memory_mib)

        def lead() -> Container:
            try:
                leader.set_result(self._create(for_leader, mounts, own_volumes=[LINK]))
            except SandboxError as error:
                leader.set_exception(error)
            return Container(self.api, leader.result())

        def follow() -> Container:
            created = self._create(for_follower, [], volumes_from=[leader.result()])
            return Container(self.api, created)

        link = f"{LINK}/socket"
        return (
            self._start(lead, for_leader, link=link, leads=True),
            self._start(follow, for_follower, link=link),
        )

    def _start(self, connect: Callable[[], Container], memory: int, **config: object) -> Slot:
        settings = runner_config(cgroup="/sys/fs/cgroup", **config)
        return RunnerSlot(Start(connect, Places(clock=recipe.CLOCK_LIBRARY), settings, memory))

    def _create(
        self,
        memory: int,
        mounts: list[Json],
        own_volumes: list[str] | None = None,
        volumes_from: list[str] | None = None,
    ) -> str:
        host = {
            "AutoRemove": True,
            "ReadonlyRootfs": True,
            "NetworkMode": "none",
            "IpcMode": "none",
            "Init": False,
            "CapDrop": ["ALL"],
            "CapAdd": ["DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID"],
            "SecurityOpt": ["no-new-privileges"],
            "Memory": memory,
            "MemorySwap": memory,
            "PidsLimit": PIDS,
            # Room for a deep stack is laid out when the runner starts, and its forks inherit it.
            "Ulimits": [{"Name": "stack", "Soft": -1, "Hard": -1}],
            "Tmpfs": {path: f"exec,{options}" for path, options in TMPFS.items()},
            "LogConfig": {"Type": "none"},
            "Mounts": mounts,
            "VolumesFrom": volumes_from,
        }
        environment = {**ENVIRONMENT, "LD_PRELOAD": recipe.CLOCK_LIBRARY}
        config = {
            "Image": self.image,
            "Cmd": ["python3", "-c", BOOT],
            "Hostname": "sokol",
            "Env": [f"{name}={value}" for name, value in environment.items()],
            "OpenStdin": True,
            "StdinOnce": True,  # so the runner's input ends when this process does
            "NetworkDisabled": True,
            "Labels": {LABEL: str(time.time())},
            "Volumes": {path: {} for path in own_volumes or ()},
            "HostConfig": host,
        }
        with engine_errors():
            return self.api.create(config)

    def provide(self, language: Language) -> None:
        """The image has all but the add-ons."""

    def provide_add_on(self, package: str, slot: Slot) -> None:
        if not volumes.has_add_on(slot, package):
            with engine_errors():
                volumes.install_add_on(self.api, self._facts["Id"], package)

    def capacity(self) -> Capacity:
        """Docker Desktop's virtual machine and a remote engine have their own."""
        address = self.api.url
        if sys.platform == "linux" and address.endswith(DOCKER_SOCKET):
            return Capacity(usable_cores(), linux_memory())  # to answer, it would run two programs
        with engine_errors():
            facts = self.api.call("GET", "/info")
        cores = facts["NCPU"]
        if address.startswith("unix://"):  # it is on this machine, so our own quota holds too
            cores = min(cores, usable_cores())
        return Capacity(cores, facts["MemTotal"])

    def describe(self) -> str:
        with engine_errors():
            version = self.api.call("GET", "/version")["Version"]
        engine = f"{'Podman' if self.api.is_podman else 'Docker'} {version}"
        return _("{engine}, image {image}").format(engine=engine, image=self.image)

    def close(self) -> None:
        self.api.close()
