"""Builds the image: from a pulled base if there is a registry, and else from Debian's packages."""

import hashlib
import io
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import docker
from docker.errors import APIError, DockerException, ImageNotFound

from sandbox import recipe
from sandbox.cache import cache_folder
from sandbox.errors import SandboxError, Unavailable
from sandbox.setup_lock import Show, once, run_step

BOOTSTRAP_TOOLS = ("mmdebstrap", "debian-archive-keyring", "uidmap")


def build_image(api: docker.APIClient) -> None:
    with once("image", "Building the sandbox image. This happens once and takes minutes.") as show:
        if _has(api, recipe.tag()):
            return
        # Marks the layers made under this lock, which no other build can be using.
        builder = hashlib.sha256(f"{platform.node()} {cache_folder()}".encode()).hexdigest()[:12]
        label = f"sokol.builder={builder}"
        try:
            _build(api, label, show)
        finally:
            _remove_unfinished(api, label)


def _has(api: docker.APIClient, image: str) -> bool:
    with suppress(ImageNotFound):
        return bool(api.inspect_image(image))
    return False


def _build(api: docker.APIClient, label: str, show: Show) -> None:
    with suppress(DockerException, SandboxError):
        _follow(api.pull(recipe.BASE, stream=True, decode=True), show)
    if _has(api, recipe.BASE):
        start = f"FROM {recipe.BASE}\nLABEL {label}\n{recipe.INSTALL}"
    else:
        start = f"FROM {_bootstrap(api, label, show)}"
    # The engine builds on until its reply is closed, and the SDK gives no other hold on that.
    replies: list[Any] = []
    api.hooks["response"].append(lambda reply, **_: replies.append(reply))
    try:
        steps = api.build(
            fileobj=_context(f"{start}\n{recipe.FINISH}\n"),
            custom_context=True,
            tag=recipe.tag(),
            network_mode="host",  # the package mirror may be one that only the host reaches
            forcerm=True,
            decode=True,
        )
        _follow(steps, show)
    finally:
        api.hooks["response"].pop()
        for reply in replies:
            reply.close()


def _remove_unfinished(api: docker.APIClient, label: str) -> None:
    """What a failed or interrupted build has left, or an earlier one that was killed."""
    with suppress(DockerException, OSError):
        for _ in range(30):
            if not (left := api.images(quiet=True, filters={"dangling": True, "label": label})):
                return
            try:
                api.remove_image(left[0])  # and the nameless layers beneath it
            except APIError:
                time.sleep(0.5)  # the container of the cancelled step is still ending


def _follow(events: Iterable[dict[str, Any]], show: Show) -> None:
    last_lines: deque[str] = deque(maxlen=8)
    for event in events:
        if "error" in event:
            raise SandboxError(
                "The image could not be built; check the network and the free disk space. "
                "It ended with:\n" + "\n".join([*last_lines, event["error"]])
            )
        if line := event.get("stream", event.get("status", "")).strip():
            last_lines.append(line)
            show(line.splitlines()[-1])


def _context(dockerfile: str) -> io.BytesIO:
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        entry = tarfile.TarInfo("Dockerfile")
        entry.size = len(dockerfile)
        archive.addfile(entry, io.BytesIO(dockerfile.encode()))
        archive.add(recipe.GO_LIBRARY, recipe.GO_LIBRARY.name)
    context.seek(0)
    return context


def _bootstrap(api: docker.APIClient, label: str, show: Show) -> str:
    """Make a base with all the packages in it, and return its id."""
    if not shutil.which("mmdebstrap"):
        if sys.platform != "linux" or os.geteuid() or not shutil.which("apt-get"):
            raise Unavailable(
                f"Docker cannot pull {recipe.BASE}. Check its network, or on Debian or Ubuntu let "
                f"Sokol make a base itself: sudo apt-get install {' '.join(BOOTSTRAP_TOOLS)}"
            )
        print(f"No registry answers, so installing {', '.join(BOOTSTRAP_TOOLS)}.", file=sys.stderr)
        subprocess.run(["apt-get", "update"], capture_output=True, check=False)
        install = ["apt-get", "install", "-y", "--no-install-recommends", *BOOTSTRAP_TOOLS]
        run_step("apt-get", install, show)
    options = [
        "--variant=essential",
        f"--include={','.join(recipe.PACKAGES)}",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/man/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        # mmdebstrap copies these two from the host.
        '--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"',
    ]
    with tempfile.TemporaryFile() as root:
        command = ["mmdebstrap", "--verbose", *options, recipe.SUITE, "-", *_mirror()]
        run_step("mmdebstrap", command, show, root)
        show("importing the base")
        root.seek(0)
        reply: str = api.import_image_from_data(root, changes=[f"LABEL {label}"])
    events = [json.loads(line) for line in reply.splitlines()]
    _follow(events, show)
    return str(events[-1]["status"])


def _mirror() -> list[str]:
    """The Debian mirror that this machine's apt uses; none leaves it to mmdebstrap."""
    system = platform.freedesktop_os_release()
    if system["ID"] != "debian":
        return []
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    release = f"Release: {system.get('VERSION_CODENAME')}"
    found = subprocess.run([*query, release], capture_output=True, encoding="utf-8", check=False)
    return [uri for uri in found.stdout.split() if uri.rstrip("/").endswith("/debian")][:1]
