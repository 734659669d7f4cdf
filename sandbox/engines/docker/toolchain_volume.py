"""A read-only copy of the image's toolchains, for engines that serve images through FUSE.

Under the fuse-overlayfs storage driver, each container reads Python and the compilers afresh
through a process of its own. A volume is a plain folder, whose pages all containers share.
"""

from contextlib import suppress
from typing import Any

import docker
from docker.errors import APIError, ImageNotFound, NotFound
from docker.types import Mount

from sokol_i18n import _

LABEL = "sokol.toolchains"  # its value is the image's id


def toolchain_mounts(api: docker.APIClient, image: dict[str, Any]) -> list[Mount]:
    if (image.get("GraphDriver") or {}).get("Name") != "fuse-overlayfs":
        return []
    name = f"sokol-toolchains-{image['Id'].partition(':')[2][:12]}"
    # The second is empty, and is made last to say that the first is whole.
    names = {name, f"{name}-ready"}
    if not names <= _volumes(api).keys():
        from sandbox.setup_lock import once

        with once("toolchains", _("Copying the image's toolchains. This happens once.")) as show:
            if not names <= _volumes(api).keys():
                show(name)
                _copy(api, image["Id"], name)
    return [Mount("/usr", name, read_only=True, no_copy=True)]


def _volumes(api: docker.APIClient) -> dict[str, str]:
    found = api.volumes(filters={"label": LABEL})["Volumes"] or ()
    return {volume["Name"]: volume["Labels"][LABEL] for volume in found}


def remove_orphaned_volumes(api: docker.APIClient) -> None:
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
    remove_orphaned_volumes(api)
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
