"""Starts runners in Docker containers. Nothing here needs the engine to be on this machine."""

import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import docker
from docker.errors import DockerException, ImageNotFound
from docker.types import LogConfig, Mount, Ulimit

from sandbox import recipe
from sandbox.engines import add_on_volume
from sandbox.engines.base import (
    BOOT,
    DEFAULT_MEMORY,
    ENVIRONMENT,
    PIDS,
    TMPFS,
    Start,
    runner_config,
)
from sandbox.engines.toolchain_volume import toolchain_mounts
from sandbox.errors import SandboxError, Unavailable
from sandbox.languages import Language
from sandbox.records import Places
from sandbox.slot import Slot

LABEL = "sokol.sandbox"
LINK = "/link"
STDOUT = 1


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        cause = getattr(error, "explanation", None) or error
        raise SandboxError(
            f"Docker failed in mid-run ({cause}). Nothing was judged. Try again; "
            "`sokol doctor` checks the engine."
        ) from error


def connect() -> docker.APIClient:
    try:
        # The SDK's own negotiation asks /version, for which the engine runs two programs.
        with docker.from_env(version="1.41", timeout=10).api as probe:
            reply = probe.get(f"{probe.base_url}/_ping", timeout=10)
            reply.raise_for_status()
        api = docker.from_env(version=reply.headers["API-Version"], timeout=300).api
    except (DockerException, OSError, KeyError) as error:
        if "Permission denied" in str(error):
            raise Unavailable(
                "Docker refuses this user: run `sudo usermod -aG docker $USER` and sign in again."
            ) from error
        raise Unavailable(
            "No Docker engine answers: start Docker Desktop or run `sudo systemctl start docker`, "
            "and check DOCKER_HOST if it is set."
        ) from error
    return api


class DockerEngine:
    name = "docker"

    def __init__(self) -> None:
        self.api = connect()
        self.image = recipe.tag()
        with engine_errors():
            try:
                self._facts = self.api.inspect_image(self.image)
            except ImageNotFound:
                from sandbox.image import build_image

                build_image(self.api)
                self._facts = self.api.inspect_image(self.image)
            self._sweep()

    @cached_property
    def _mounts(self) -> list[Mount]:
        with engine_errors():
            toolchains = toolchain_mounts(self.api, self._facts)
        return [*toolchains, add_on_volume.add_on_mount(self._facts["Id"])]

    def _sweep(self) -> None:
        """A checker killed between creating a container and starting it cannot remove it."""
        for container in self.api.containers(
            all=True, filters={"label": LABEL, "status": "created"}
        ):
            if time.time() - float(container["Labels"][LABEL]) > 600:
                with suppress(DockerException):
                    self.api.remove_container(container["Id"], v=True)

    def single(self) -> Start:
        mounts = self._mounts  # here and not in the slot's thread: the first time shows progress
        return self._start(lambda: Container(self.api, self._create(mounts)))

    def pair(self) -> tuple[Start, Start]:
        """They meet at a socket in a volume of their own, which goes with the last of them."""
        mounts, leader = self._mounts, Future[str]()

        def lead() -> Container:
            try:
                leader.set_result(self._create(mounts, volumes=[LINK]))
            except SandboxError as error:
                leader.set_exception(error)
            return Container(self.api, leader.result())

        def follow() -> Container:
            return Container(self.api, self._create([], volumes_from=[leader.result()]))

        link = f"{LINK}/socket"
        return self._start(lead, link=link, leads=True), self._start(follow, link=link)

    def _start(self, connect: Callable[[], "Container"], **config: object) -> Start:
        return Start(connect, Places(), runner_config(cgroup="/sys/fs/cgroup", **config))

    def _create(
        self,
        mounts: list[Mount],
        volumes: list[str] | None = None,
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
            mem_limit=DEFAULT_MEMORY,
            memswap_limit=DEFAULT_MEMORY,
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
                environment=ENVIRONMENT,
                # The SDK adds StdinOnce, so the runner's input ends when this process does.
                stdin_open=True,
                network_disabled=True,
                use_config_proxy=False,
                labels={LABEL: str(time.time())},
                volumes=volumes,
                host_config=host,
            )
        return str(created["Id"])

    def provide(self, language: Language) -> None:
        """The image has all but the add-ons."""

    def provide_add_on(self, package: str, slot: Slot) -> None:
        if not add_on_volume.is_installed(slot, package):
            with engine_errors():
                add_on_volume.install(self.api, self._facts["Id"], package)

    def describe(self) -> str:
        with engine_errors():
            return f"Docker {self.api.version()['Version']}, image {self.image}"

    def close(self) -> None:
        self.api.close()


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
                raise SandboxError(
                    "The container ended in mid-run: it was killed, or the engine stopped. "
                    f"Nothing was judged. Try again; `sokol doctor` checks the engine. {last_words}"
                )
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
