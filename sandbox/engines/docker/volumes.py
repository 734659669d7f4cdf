"""The two read-only volumes that containers mount beside the image.

One is a copy of the image's toolchains, for engines that serve images through FUSE. Under the
fuse-overlayfs storage driver, each container reads Python and the compilers afresh through a
process of its own. A volume is a plain folder, whose pages all containers share.

The other holds add-ons: packages that few programs need, installed on first use. A container that
is already running sees them as soon as they are there.
"""

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import docker
from docker.errors import APIError, ImageNotFound, NotFound
from docker.types import LogConfig, Mount

from sandbox import recipe
from sandbox.errors import SandboxError
from sandbox.records import Run, RunLimits
from sandbox.slot import Slot
from sokol_i18n import _

LABEL = "sokol.toolchains"  # its value is the image's id
SCRIPT = Path(__file__).parents[2] / "support" / "install_add_on.sh"


def toolchain_mounts(api: docker.APIClient, image: dict[str, Any]) -> list[Mount]:
    if (image.get("GraphDriver") or {}).get("Name") != "fuse-overlayfs":
        return []
    name = f"sokol-toolchains-{image['Id'].partition(':')[2][:12]}"
    # The second is empty, and is made last to say that the first is whole.
    names = {name, f"{name}-ready"}
    if not names <= _volumes(api).keys():
        from sandbox.setup_lock import once  # slow, and seldom needed

        with once("toolchains", _("Copying the image's toolchains. This happens once.")) as show:
            if not names <= _volumes(api).keys():
                show(name)
                _copy(api, image["Id"], name)
    return [Mount("/usr", name, read_only=True, no_copy=True)]


def _volumes(api: docker.APIClient) -> dict[str, str]:
    found = api.volumes(filters={"label": LABEL})["Volumes"] or ()
    return {volume["Name"]: volume["Labels"][LABEL] for volume in found}


def _remove_orphans(api: docker.APIClient) -> None:
    """Those that were made for an image which is gone."""
    for volume, source in _volumes(api).items():
        try:
            api.inspect_image(source)
        except ImageNotFound:
            with suppress(APIError):
                api.remove_volume(volume)


def _copy(api: docker.APIClient, image: str, name: str) -> None:
    for unfinished in api.containers(all=True, filters={"label": f"{LABEL}={image}"}):
        api.remove_container(unfinished["Id"])
    _remove_orphans(api)
    for volume in (f"{name}-ready", name):
        # `docker volume prune` removes the marker but not a copy that is in use. Such a copy is
        # complete, since no container ever gets an unfinished one.
        if not api.containers(all=True, filters={"volume": volume}):
            with suppress(NotFound):
                api.remove_volume(volume)
    labels = {LABEL: image}
    api.create_volume(name, labels=labels)
    # The engine fills an empty volume from the image when it creates a container.
    host = api.create_host_config(mounts=[Mount("/usr", name)])
    api.remove_container(api.create_container(image, "true", labels=labels, host_config=host)["Id"])
    api.create_volume(f"{name}-ready", labels=labels)


def add_on_mount(image_id: str, read_only: bool = True) -> Mount:
    name = f"sokol-add-ons-{image_id.rpartition(':')[2][:12]}"
    return Mount(recipe.ADD_ONS, name, read_only=read_only, no_copy=True, labels={LABEL: image_id})


def has_add_on(slot: Slot, package: str) -> bool:
    test = ("/usr/bin/test", "-e", f"{recipe.ADD_ONS}/.{package}.ready")
    return slot.run(Run(test, RunLimits(10, 1024, 1))).succeeded


def install_add_on(api: docker.APIClient, image_id: str, package: str) -> None:
    from sandbox.setup_lock import once  # slow, and seldom needed

    title = _("Adding {package} to the sandbox. This happens once and takes a minute or two.")
    with once("add-ons", title.format(package=package)) as show:
        _remove_orphans(api)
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
