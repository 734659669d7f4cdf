"""Calls the engine's HTTP API, and says why when it cannot be reached.

The Docker SDK would do it too, but importing it takes a tenth of a short `check`, before which no
container can start.
"""

import json
import os
import socket
import ssl
import sys
import threading
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import IO, Any
from urllib.parse import urlencode, urlsplit

from sandbox.engines.docker import podman
from sandbox.engines.docker.address import DOCKER_SOCKET, Address, find_address
from sandbox.errors import SandboxError, Unavailable
from sokol_i18n import _

PATIENCE_S = 300
MOST_AT_ONCE = 8  # sshd starts to refuse at ten logins under way
_TUNNELLED = ("ssh://", "npipe://") if sys.platform == "win32" else ("ssh://",)

Json = Mapping[str, Any]


class Refusal(OSError):
    """The engine's own words."""


class NotFound(Refusal):
    pass


class Client:
    """Safe to share between threads. Its errors are OSError.

    Keywords go into the query. Connections are kept, since over ssh each is a login.
    """

    def __init__(self, address: Address) -> None:
        self.url, self._tls = address.url, address.tls()
        self._is_tcp = self.url.startswith(("tcp://", "http://", "https://"))
        self._host = urlsplit(self.url).netloc if self._is_tcp else "localhost"
        self._kept: list[HTTPConnection] = []
        self._turns = threading.Semaphore(MOST_AT_ONCE)
        self._tunnel_failures: list[OSError] = []
        self._timeout_s = 40 if self.url.startswith("ssh://") else 10
        connection, reply = self._request("GET", "/_ping")
        reply.read()
        self._keep(connection)
        self._timeout_s = PATIENCE_S
        self._version = reply.getheader("API-Version", "")
        if not self._version:
            raise Refusal(_("it does not speak Docker's API"))
        self.is_podman = "Libpod-API-Version" in reply.headers
        self.system = reply.getheader("OSType", "linux")  # that its containers run

    def call(self, method: str, path: str, body: Json | None = None, **query: object) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        connection, reply = self._request(method, self._url(path, query), data, headers)
        text = reply.read()
        self._keep(connection)
        return json.loads(text) if text else None

    def events(
        self, path: str, archive: IO[bytes] | None = None, auth: str = "", **query: object
    ) -> Generator[Json, None, None]:
        """The progress of a pull, an import or a build. Closing it stops that work."""
        headers = {"Content-Type": "application/x-tar", "X-Registry-Auth": auth}
        connection, reply = self._request("POST", self._url(path, query), archive, headers, False)
        with closing(connection), reply:
            yield from (json.loads(line) for line in reply if line.strip())

    def containers(self, **filters: str) -> list[Json]:
        wanted = {name: [value] for name, value in filters.items()}
        return list(self.call("GET", "/containers/json", all=1, filters=wanted))

    def create(self, config: Json) -> str:
        """The id of a new container."""
        host = config["HostConfig"]
        for mount in host["Mounts"]:
            labels = mount["VolumeOptions"].get("Labels")
            if self.is_podman and labels:  # it would make the volume without them
                self.call("POST", "/volumes/create", {"Name": mount["Source"], "Labels": labels})
        if self.is_podman and host.get("Tmpfs"):
            return str(self.call("POST", podman.CREATE, podman.container_spec(config))["Id"])
        return str(self.call("POST", "/containers/create", config)["Id"])

    def start(self, container: str, stdin: bool) -> socket.socket:
        """Returns its streams, for `frames`. A container that cannot start is removed."""
        path, upgrade = f"/containers/{container}", {"Connection": "Upgrade", "Upgrade": "tcp"}
        streams = {"stdin": int(stdin), "stdout": 1, "stderr": 1, "stream": 1}
        try:
            url = self._url(f"{path}/attach", streams)
            connection, reply = self._request("POST", url, None, upgrade)
            reply.close()
            self.call("POST", f"{path}/start")
        except BaseException:
            with suppress(OSError):
                self.call("DELETE", path, v=1, force=1)
            raise
        attached: socket.socket = connection.sock
        return attached

    def close(self) -> None:
        while self._kept:
            self._kept.pop().close()

    def _url(self, path: str, query: Json) -> str:
        values = {key: json.dumps(v) if isinstance(v, dict) else v for key, v in query.items()}
        return f"{'' if path == podman.CREATE else '/v' + self._version}{path}?{urlencode(values)}"

    def _keep(self, connection: HTTPConnection) -> None:
        if connection.sock:  # the engine has not said that it closes it
            self._kept.append(connection)

    def _request(
        self,
        method: str,
        url: str,
        body: IO[bytes] | bytes | None = None,
        headers: Mapping[str, str] | None = None,
        repeatable: bool = True,
    ) -> tuple[HTTPConnection, HTTPResponse]:
        connection = new = HTTPConnection(self._host, blocksize=1 << 18)
        with suppress(IndexError):
            connection = self._kept.pop() if repeatable else new
        try:
            with self._turns:
                connection.sock = connection.sock or self._dial()
                connection.sock.settimeout(self._timeout_s if repeatable else None)
                connection.request(method, url, body, headers or {})
                reply = connection.getresponse()
        except (OSError, HTTPException) as error:
            connection.close()
            # HTTP knows only that the connection has ended.
            cause = self._tunnel_failures.pop() if self._tunnel_failures else error
            if connection is new or isinstance(error, TimeoutError):
                raise (cause if isinstance(cause, OSError) else OSError(repr(cause))) from None
            return self._request(method, url, body, headers)  # it had ended while it was kept
        if reply.status >= 400:
            words = reply.read().decode(errors="replace") or reply.reason
            self._keep(connection)
            with suppress(ValueError, LookupError, TypeError):
                words = json.loads(words)["message"]
            raise (NotFound if reply.status == 404 else Refusal)(words)
        return connection, reply

    def _dial(self) -> socket.socket:
        if self.url.startswith(_TUNNELLED):
            from sandbox.engines.docker.tunnels import open_tunnel  # slow, and seldom needed

            return open_tunnel(self.url, self._tunnel_failures.append)
        if self.url.startswith("unix://") and sys.platform != "win32":
            local = socket.socket(socket.AF_UNIX)
            if code := local.connect_ex(self.url.removeprefix("unix://") or DOCKER_SOCKET):
                local.close()
                raise OSError(code, os.strerror(code))
            return local
        if not self._is_tcp:
            raise OSError(_("this system has no addresses of that kind"))
        parts = urlsplit(self.url)
        host, port = parts.hostname or "localhost", parts.port or (2376 if self._tls else 2375)
        remote = socket.create_connection((host, port), self._timeout_s)
        remote.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return self._tls.wrap_socket(remote, server_hostname=host) if self._tls else remote


def frames(attached: socket.socket) -> Iterator[tuple[int, bytes]]:
    """What a container prints, each piece with the number of its stream."""
    with attached.makefile("rb", 1 << 16) as stream:
        while head := stream.read(8):
            yield head[0], stream.read(int.from_bytes(head[4:]))


def connect() -> Client:
    url = os.environ.get("DOCKER_HOST", "")
    try:
        url = (address := find_address()).url
        api = Client(address)
    except (OSError, HTTPException, KeyError, ValueError) as error:
        raise Unavailable(_why_unreachable(url, error)) from error
    if api.system == "windows":
        raise Unavailable(
            _("Docker runs Windows containers. In its menu, choose Switch to Linux containers.")
        )
    return api


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException) as error:
        words = _(
            "Docker failed in mid-run ({cause}). Nothing was judged. Try again; "
            "`sokol doctor` checks the engine."
        )
        raise SandboxError(words.format(cause=cause_of(error))) from error


def cause_of(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error).strip().rstrip(".")


def _why_unreachable(address: str, error: Exception) -> str:
    if address.startswith("ssh://"):
        words = _(
            "The engine at {address} cannot be reached: {cause}. It takes the ssh command here, "
            "a key that needs no password typed, and a working docker command there."
        )
    elif isinstance(error, ssl.SSLError):
        words = _(
            "TLS to the engine at {address} failed: {cause}. "
            "Check DOCKER_CERT_PATH and DOCKER_TLS_VERIFY."
        )
    elif isinstance(error, PermissionError) and sys.platform == "win32":
        words = _("Docker refuses this user: join the docker-users group and sign in again.")
    elif isinstance(error, PermissionError):
        words = _(
            "Docker refuses this user: run `sudo usermod -aG docker $USER` and sign in again."
        )
    elif not isinstance(error, FileNotFoundError | ConnectionRefusedError):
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
