"""Builds the image: from a pulled base if there is a registry, and else from Debian's packages."""

import io
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import docker
from docker.errors import APIError, ImageNotFound

from sandbox import recipe
from sandbox.errors import SandboxError
from sandbox.once import Show, once, run_step

BOOTSTRAP_TOOLS = ("mmdebstrap", "debian-archive-keyring", "uidmap")


def build_image(api: docker.APIClient) -> None:
    with once("image", "Building the sandbox image. This happens once and takes minutes.") as show:
        with suppress(ImageNotFound):
            api.inspect_image(recipe.tag())
            return
        try:
            _follow(api.pull(recipe.BASE, stream=True, decode=True), show)
            dockerfile = f"FROM {recipe.BASE}\n{recipe.INSTALL}"
        except (APIError, SandboxError):
            dockerfile = f"FROM {_bootstrap(api, show)}"
        steps = api.build(
            fileobj=_context(f"{dockerfile}\n{recipe.FINISH}\n"),
            custom_context=True,
            tag=recipe.tag(),
            network_mode="host",  # the package mirror may be one that only the host reaches
            forcerm=True,
            decode=True,
        )
        _follow(steps, show)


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
        archive.add(recipe.WARM_GO, recipe.WARM_GO.name)
    context.seek(0)
    return context


def _bootstrap(api: docker.APIClient, show: Show) -> str:
    """Make a base with all the packages in it, and return its id."""
    if not shutil.which("mmdebstrap"):
        if sys.platform != "linux" or os.geteuid() or not shutil.which("apt-get"):
            raise SandboxError(
                f"Docker cannot pull {recipe.BASE}. Check its network, or on Debian or Ubuntu let "
                f"Sokol make a base itself: sudo apt-get install {' '.join(BOOTSTRAP_TOOLS)}"
            )
        print(f"No registry answers, so installing {', '.join(BOOTSTRAP_TOOLS)}.", file=sys.stderr)
        subprocess.run(["apt-get", "update"], capture_output=True, check=False)
        run_step(["apt-get", "install", "-y", "--no-install-recommends", *BOOTSTRAP_TOOLS], show)
    with tempfile.TemporaryDirectory() as folder:
        root = f"{folder}/root.tar"
        options = [
            "--variant=essential",
            f"--include={','.join(recipe.PACKAGES)}",
            "--dpkgopt=path-exclude=/usr/share/doc/*",
            "--dpkgopt=path-exclude=/usr/share/man/*",
            "--dpkgopt=path-exclude=/usr/share/locale/*",
            # mmdebstrap copies these two from the host.
            '--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"',
        ]
        run_step(["mmdebstrap", "--verbose", *options, recipe.SUITE, root, *_mirror()], show)
        show("importing the base")
        reply: str = api.import_image_from_file(root)
    return "sha256:" + reply.rpartition("sha256:")[2][:64]


def _mirror() -> list[str]:
    """The Debian mirror that this machine's apt uses; none leaves it to mmdebstrap."""
    system = platform.freedesktop_os_release()
    if system["ID"] != "debian":
        return []
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    release = f"Release: {system.get('VERSION_CODENAME')}"
    found = subprocess.run([*query, release], capture_output=True, encoding="utf-8", check=False)
    return [uri for uri in found.stdout.split() if uri.rstrip("/").endswith("/debian")][:1]
