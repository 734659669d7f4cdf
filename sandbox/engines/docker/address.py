"""Finds the engine as Docker's own client would."""

import hashlib
import json
import os
import ssl
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sokol_i18n import _

DOCKER_SOCKET = "/var/run/docker.sock"


@dataclass(frozen=True)
class Address:
    url: str
    certificates: Path | None = None  # the folder of ca.pem, cert.pem and key.pem
    verified: bool = True

    def tls(self) -> ssl.SSLContext | None:
        if not (self.certificates or self.url.startswith("https://")):
            return None
        context, folder = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), self.certificates
        if folder and (folder / "cert.pem").exists():
            context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        if not self.verified:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        elif folder and (folder / "ca.pem").exists():
            context.load_verify_locations(folder / "ca.pem")
        else:
            context.load_default_certs()
        return context


def find_address() -> Address:
    """DOCKER_HOST, or else Docker's current context, or else Docker's socket or Podman's."""
    env, home = os.environ.get, Path(os.path.expanduser("~/.docker"))
    if url := env("DOCKER_HOST", "").strip():
        verified, folder = bool(env("DOCKER_TLS_VERIFY")), env("DOCKER_CERT_PATH")
        certificates = Path(folder or home) if verified or folder else None
        url = url if "://" in url else f"tcp://{url}"
        return Address(url, certificates, verified or not certificates)
    settings, context = Path(env("DOCKER_CONFIG") or home), env("DOCKER_CONTEXT")
    with suppress(OSError, ValueError, KeyError):
        context = context or json.loads((settings / "config.json").read_bytes())["currentContext"]
    if context and context != "default":
        return _of_context(settings / "contexts", hashlib.sha256(context.encode()).hexdigest())
    if sys.platform == "win32":
        return Address("npipe:////./pipe/docker_engine")
    sockets = DOCKER_SOCKET, f"{env('XDG_RUNTIME_DIR', '/run')}/podman/podman.sock"
    return Address(f"unix://{next(filter(os.path.exists, sockets), DOCKER_SOCKET)}")


def _of_context(contexts: Path, key: str) -> Address:
    if not (meta := contexts / "meta" / key / "meta.json").exists():
        raise ValueError(_("the Docker context that is chosen does not exist"))
    endpoint = json.loads(meta.read_bytes())["Endpoints"]["docker"]
    folder = contexts / "tls" / key / "docker"
    verified = not endpoint.get("SkipTLSVerify")
    return Address(endpoint["Host"], folder if folder.is_dir() else None, verified)
