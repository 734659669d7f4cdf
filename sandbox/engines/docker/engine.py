"""Starts runners in containers. Nothing here needs the engine to be on this machine."""

import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from typing import Any

import docker
from docker.errors import DockerException, ImageNotFound
from docker.types import LogConfig, Mount, Ulimit

from sandbox import recipe
from sandbox.cores import Capacity, linux_memory, usable_cores
from sandbox.engines.docker import volumes
from sandbox.engines.docker.connection import DOCKER_SOCKET, connect, engine_errors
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

    def __init__(self, api: docker.APIClient, id: str) -> None:
        self._api, self.id = api, id
        self._frames = bytearray()  # as received
        self._output = bytearray()
        self._errors = b""
        with engine_errors():
            try:
                streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                self._attached: Any = api.attach_socket(id, streams)
                self._socket = getattr(self._attached, "_sock", self._attached)
                api.start(id)
            except BaseException:
                with suppress(DockerException, OSError):
                    api.remove_container(id, v=True, force=True)
                raise

    def send(self, data: bytes) -> None:
        with engine_errors():
            self._socket.sendall(data)

    def receive(self, size: int, timeout_s: float) -> bytes:
        while len(self._output) < size:
            with engine_errors():
                self._socket.settimeout(timeout_s)
                data = self._socket.recv(1 << 18)
            if not data:
                last_words = self._errors.decode(errors="replace").strip()
                words = _(
                    "The container ended in mid-run: it was killed, or the engine stopped. "
                    "Nothing was judged. Try again; `sokol doctor` checks the engine."
                )
                raise SandboxError(f"{words} {last_words}".strip())
            self._frames += data
            self._split_frames()
        data = bytes(memoryview(self._output)[:size])
        del self._output[:size]
        return data

    def _split_frames(self) -> None:
        """The engine puts the stream's number and a length before each piece."""
        frames = self._frames
        while len(frames) >= 8 and len(frames) >= (end := 8 + int.from_bytes(frames[4:8])):
            if frames[0] == STDOUT:
                self._output += frames[8:end]
            else:
                self._errors = (self._errors + frames[8:end])[-1000:]
            del frames[:end]

    def limit_memory(self, size: int) -> None:
        with engine_errors():
            self._api.update_container(self.id, mem_limit=size, memswap_limit=size)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # also wakes a thread that is reading
        with suppress(OSError, ValueError):
            self._attached._response.close()
        self._socket.close()


class DockerEngine:
    name = "docker"

    def __init__(self) -> None:
        self.api = connect()
        self.image = recipe.tag()
        with engine_errors():
            try:
                self._facts = self.api.inspect_image(self.image)
            except ImageNotFound:
                from sandbox.image import build_image  # slow, and seldom needed

                build_image(self.api)
                self._facts = self.api.inspect_image(self.image)
            self._remove_abandoned()
        self.toolchains = str(self._facts["Id"])

    @cached_property
    def _mounts(self) -> list[Mount]:
        with engine_errors():
            toolchains = volumes.toolchain_mounts(self.api, self._facts)
        return [*toolchains, volumes.add_on_mount(self._facts["Id"])]

    def _remove_abandoned(self) -> None:
        """A checker killed between creating a container and starting it cannot remove it."""
        for container in self.api.containers(
            all=True, filters={"label": LABEL, "status": "created"}
        ):
            if time.time() - float(container["Labels"][LABEL]) > 600:
                with suppress(DockerException):
                    self.api.remove_container(container["Id"], v=True)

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
        mounts: list[Mount],
        own_volumes: list[str] | None = None,
        volumes_from: list[str] | None = None,
    ) -> str:
        host = self.api.create_host_config(
            auto_remove=True,
            read_only=True,
            network_mode="none",
            ipc_mode="none",
            init=False,
            cap_drop=["ALL"],
            cap_add=["DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID"],
            security_opt=["no-new-privileges"],
            mem_limit=memory,
            memswap_limit=memory,
            pids_limit=PIDS,
            # Room for a deep stack is laid out when the runner starts, and its forks inherit it.
            ulimits=[Ulimit(name="stack", soft=-1, hard=-1)],
            tmpfs={path: f"exec,{options}" for path, options in TMPFS.items()},
            log_config=LogConfig(type="none"),
            mounts=mounts,
            volumes_from=volumes_from,
        )
        with engine_errors():
            created = self.api.create_container(
                self.image,
                ["python3", "-c", BOOT],
                hostname="sokol",
                environment={**ENVIRONMENT, "LD_PRELOAD": recipe.CLOCK_LIBRARY},
                # The SDK adds StdinOnce, so the runner's input ends when this process does.
                stdin_open=True,
                network_disabled=True,
                use_config_proxy=False,
                labels={LABEL: str(time.time())},
                volumes=own_volumes,
                host_config=host,
            )
        return str(created["Id"])

    def provide(self, language: Language) -> None:
        """The image has all but the add-ons."""

    def provide_add_on(self, package: str, slot: Slot) -> None:
        if not volumes.has_add_on(slot, package):
            with engine_errors():
                volumes.install_add_on(self.api, self._facts["Id"], package)

    def capacity(self) -> Capacity:
        """Docker Desktop's virtual machine and a remote engine have their own."""
        address = self.api.address
        if sys.platform == "linux" and address.endswith(DOCKER_SOCKET):
            return Capacity(usable_cores(), linux_memory())  # to answer, it would run two programs
        with engine_errors():
            facts = self.api.info()
        cores = facts["NCPU"]
        if address.startswith("unix://"):  # it is on this machine, so our own quota holds too
            cores = min(cores, usable_cores())
        return Capacity(cores, facts["MemTotal"])

    def describe(self) -> str:
        with engine_errors():
            version = self.api.version()["Version"]
        engine = f"{'Podman' if self.api.is_podman else 'Docker'} {version}"
        return _("{engine}, image {image}").format(engine=engine, image=self.image)

    def close(self) -> None:
        self.api.close()
