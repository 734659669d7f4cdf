"""Packages that few programs need, installed on first use into a volume that all containers mount.

A container that is already running sees them as soon as they are there.
"""

from collections import deque
from contextlib import suppress
from pathlib import Path

import docker
from docker.errors import APIError
from docker.types import LogConfig, Mount

from sandbox import recipe
from sandbox.engines.docker.toolchain_volume import LABEL, remove_orphaned_volumes
from sandbox.errors import SandboxError
from sandbox.records import Run, RunLimits
from sandbox.slot import Slot
from sokol_i18n import _

SCRIPT = Path(__file__).parents[2] / "support" / "install_add_on.sh"


def add_on_mount(image_id: str, read_only: bool = True) -> Mount:
    name = f"sokol-add-ons-{image_id.rpartition(':')[2][:12]}"
    return Mount(recipe.ADD_ONS, name, read_only=read_only, no_copy=True, labels={LABEL: image_id})


def is_installed(slot: Slot, package: str) -> bool:
    test = ("/usr/bin/test", "-e", f"{recipe.ADD_ONS}/.{package}.ready")
    return slot.run(Run(test, RunLimits(10, 1024, 1))).succeeded


def install(api: docker.APIClient, image_id: str, package: str) -> None:
    from sandbox.setup_lock import once

    title = _("Adding {package} to the sandbox. This happens once and takes a minute or two.")
    with once("add-ons", title.format(package=package)) as show:
        remove_orphaned_volumes(api)
        host = api.create_host_config(
            network_mode="host",  # the package mirror may be one that only the host reaches
            mounts=[add_on_mount(image_id, read_only=False)],
            log_config=LogConfig(type="none"),
            auto_remove=True,
        )
        script = SCRIPT.read_text(encoding="utf-8")
        command = ["sh", "-c", f"({script}) && echo installed", "sh", recipe.ADD_ONS, package]
        container = api.create_container(image_id, command, host_config=host)["Id"]
        last_lines: deque[str] = deque([""], maxlen=8)
        try:
            output = api.attach(container, stream=True)
            api.start(container)
            for chunk in output:
                last_lines += filter(None, chunk.decode(errors="replace").splitlines())
                show(last_lines[-1])
        finally:
            with suppress(APIError):
                api.remove_container(container, force=True)
    if last_lines[-1] != "installed":
        words = _(
            "{package} could not be added to the sandbox, so nothing was judged. Check the network "
            "and the free disk space. It ended with:"
        )
        raise SandboxError("\n".join([words.format(package=package), *filter(None, last_lines)]))
