"""Finds the engine as Docker's own client would, and says why when it cannot be reached."""

import os
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import docker
from docker.context import ContextAPI
from docker.errors import APIError, DockerException, TLSParameterError
from docker.utils import kwargs_from_env
from requests import Response

from sandbox.engines.docker import podman
from sandbox.errors import SandboxError, Unavailable
from sokol_i18n import _

DOCKER_SOCKET = "/var/run/docker.sock"
_TUNNELLED = ("ssh://", "npipe://") if sys.platform == "win32" else ("ssh://",)


class Client(docker.APIClient):
    is_podman = False
    address = ""

    def greet(self, timeout_s: float) -> str:
        """Learn the engine's API version and make. Returns the system that its containers run."""
        # The SDK's own negotiation asks /version, for which the engine runs two programs.
        headers = _checked(self.get(f"{self.base_url}/_ping", timeout=timeout_s)).headers
        self._version, self.is_podman = headers["API-Version"], "Libpod-API-Version" in headers
        return headers.get("OSType", "linux")

    def create_container_from_config(self, config: Any, *args: Any, **options: Any) -> Any:
        host = config["HostConfig"]
        for mount in host.get("Mounts") or ():
            labels = mount.get("VolumeOptions", {}).get("Labels")
            if self.is_podman and labels:  # it would make the volume without them
                self.create_volume(mount["Source"], labels=labels)
        if not (self.is_podman and host.get("Tmpfs")):
            create: Any = super().create_container_from_config
            return create(config, *args, **options)
        url, spec = self.base_url + podman.CREATE, podman.container_spec(config)
        return _checked(self.post(url, json=spec, timeout=self.timeout)).json()

    def _set_auth_headers(self, headers: dict[str, str]) -> None:
        """A build pulls nothing, so it needs no credential helper, which may be broken."""


def _checked(reply: Response) -> Response:
    if not reply.ok:
        raise APIError(reply.reason, reply, reply.text or reply.reason)
    return reply


def connect() -> Client:
    address = os.environ.get("DOCKER_HOST", "")
    try:
        settings = _settings()
        address = settings["base_url"]
        api = _client(settings)
        api.address = address
        system = api.greet(timeout_s=40 if address.startswith("ssh://") else 10)
    except (DockerException, OSError, KeyError, ValueError) as error:
        raise Unavailable(_why_unreachable(address, error)) from error
    if system == "windows":
        raise Unavailable(
            _("Docker runs Windows containers. In its menu, choose Switch to Linux containers.")
        )
    return api


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        words = _(
            "Docker failed in mid-run ({cause}). Nothing was judged. Try again; "
            "`sokol doctor` checks the engine."
        )
        raise SandboxError(words.format(cause=cause_of(error))) from error


def cause_of(error: BaseException) -> str:
    """The engine's own words, or those of the first error, which the HTTP libraries bury."""
    if isinstance(error, APIError) and error.explanation:
        return str(error.explanation).strip()
    *_outer, first = _chain(error)
    return str(getattr(first, "strerror", None) or first).strip().rstrip(".")


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _settings() -> dict[str, Any]:
    """DOCKER_HOST, or else Docker's current context, or else Podman's socket."""
    settings = dict[str, Any](kwargs_from_env())
    if "base_url" not in settings:
        settings = {**ContextAPI.kwargs_from_context(), **settings}
        if "base_url" not in settings:
            raise DockerException(_("the Docker context that is chosen does not exist"))
        if settings["base_url"].endswith(DOCKER_SOCKET) and not os.path.exists(DOCKER_SOCKET):
            other = f"{os.environ.get('XDG_RUNTIME_DIR', '/run')}/podman/podman.sock"
            settings["base_url"] = f"unix://{other if os.path.exists(other) else DOCKER_SOCKET}"
    return settings


def _client(settings: dict[str, Any]) -> Client:
    address = settings["base_url"]
    if not address.startswith(_TUNNELLED):
        return Client(version="1.41", timeout=300, **settings)
    from sandbox.engines.docker.tunnels import Tunnel  # slow, and seldom needed

    api = Client("tcp://localhost:2375", version="1.41", timeout=300)
    api.mount("http://", Tunnel(address))  # so the address above is never dialled
    api.trust_env = False
    return api


def _why_unreachable(address: str, error: Exception) -> str:
    def caused_by(*kinds: type[BaseException]) -> bool:
        return any(isinstance(each, kinds) for each in _chain(error))

    if address.startswith("ssh://"):
        words = _(
            "The engine at {address} cannot be reached: {cause}. It takes the ssh command here, "
            "a key that needs no password typed, and a working docker command there."
        )
    elif caused_by(ssl.SSLError, TLSParameterError):
        words = _(
            "TLS to the engine at {address} failed: {cause}. "
            "Check DOCKER_CERT_PATH and DOCKER_TLS_VERIFY."
        )
    elif caused_by(PermissionError) and sys.platform == "win32":
        words = _("Docker refuses this user: join the docker-users group and sign in again.")
    elif caused_by(PermissionError):
        words = _(
            "Docker refuses this user: run `sudo usermod -aG docker $USER` and sign in again."
        )
    elif not caused_by(FileNotFoundError, ConnectionRefusedError):
        words = _(
            "The engine at {address} cannot be used: {cause}. "
            "Restart it, and check DOCKER_HOST if it is set."
        )
    elif sys.platform == "linux":
        words = _(
            "No Docker engine answers at {address}: run `sudo systemctl start docker`, or for "
            "Podman `systemctl --user start podman.socket`. Check DOCKER_HOST if it is set."
        )
    else:
        words = _(
            "No Docker engine answers at {address}: start Docker Desktop, or run "
            "`podman machine start`. Check DOCKER_HOST if it is set."
        )
    return words.format(address=address or "DOCKER_HOST", cause=cause_of(error))
