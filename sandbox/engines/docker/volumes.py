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

from sandbox import recipe
from sandbox.engines.docker.connection import Client, Json, NotFound, Refusal, frames
from sandbox.errors import SandboxError
from sandbox.records import Run, RunLimits
from sandbox.slot import Slot
from sokol_i18n import _

LABEL = "sokol.toolchains"  # its value is the image's id
SCRIPT = Path(__file__).parents[2] / "support" / "install_add_on.sh"


def toolchain_mounts(api: Client, image: Json) -> list[Json]:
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
    return [_mount("/usr", name, True, NoCopy=True)]


def _mount(target: str, volume: str, read_only: bool, **options: object) -> Json:
    place = {"Type": "volume", "Source": volume, "Target": target}
    return {**place, "ReadOnly": read_only, "VolumeOptions": options}


def _volumes(api: Client) -> dict[str, str]:
    found = api.call("GET", "/volumes", filters={"label": [LABEL]})["Volumes"] or ()
    return {volume["Name"]: volume["Labels"][LABEL] for volume in found}


def _remove_orphans(api: Client) -> None:
    """Those that were made for an image which is gone."""
    for volume, source in _volumes(api).items():
        try:
            api.call("GET", f"/images/{source}/json")
        except NotFound:
            with suppress(Refusal):
                api.call("DELETE", f"/volumes/{volume}")


def _copy(api: Client, image: str, name: str) -> None:
    for unfinished in api.containers(label=f"{LABEL}={image}"):
        api.call("DELETE", f"/containers/{unfinished['Id']}")
    _remove_orphans(api)
    for volume in (f"{name}-ready", name):
        # `docker volume prune` removes the marker but not a copy that is in use. Such a copy is
        # complete, since no container ever gets an unfinished one.
        if not api.containers(volume=volume):
            with suppress(NotFound):
                api.call("DELETE", f"/volumes/{volume}")
    labels = {LABEL: image}
    api.call("POST", "/volumes/create", {"Name": name, "Labels": labels})
    # The engine fills an empty volume from the image when it creates a container.
    host = {"Mounts": [_mount("/usr", name, False)]}
    container = api.create({"Image": image, "Cmd": ["true"], "Labels": labels, "HostConfig": host})
    api.call("DELETE", f"/containers/{container}")
    api.call("POST", "/volumes/create", {"Name": f"{name}-ready", "Labels": labels})


def add_on_mount(image_id: str, read_only: bool = True) -> Json:
    name = f"sokol-add-ons-{image_id.rpartition(':')[2][:12]}"
    return _mount(recipe.ADD_ONS, name, read_only, NoCopy=True, Labels={LABEL: image_id})


def has_add_on(slot: Slot, package: str) -> bool:
    test = ("/usr/bin/test", "-e", f"{recipe.ADD_ONS}/.{package}.ready")
    return slot.run(Run(test, RunLimits(10, 1024, 1))).succeeded


def install_add_on(api: Client, image_id: str, package: str) -> None:
    from sandbox.image import proxies  # both are slow, and seldom needed
    from sandbox.setup_lock import once

    title = _("Adding {package} to the sandbox. This happens once and takes a minute or two.")
    with once("add-ons", title.format(package=package)) as show:
        _remove_orphans(api)
        host = {
            "NetworkMode": "host",  # the package mirror may be one that only the host reaches
            "Mounts": [add_on_mount(image_id, read_only=False)],
            "LogConfig": {"Type": "none"},
            "AutoRemove": True,
        }
        script = SCRIPT.read_text(encoding="utf-8")
        whole = f"({script}) 2>&1 && echo installed"  # two streams could arrive in either order
        command = ["sh", "-c", whole, "sh", recipe.ADD_ONS, package]
        env = [f"{name}={value}" for name, value in proxies(api).items()]
        container = api.create({"Image": image_id, "Cmd": command, "Env": env, "HostConfig": host})
        last_lines: deque[str] = deque([""], maxlen=8)
        try:
            with api.start(container, stdin=False) as attached:
                attached.settimeout(None)
                for _stream, chunk in frames(attached):
                    last_lines += filter(None, chunk.decode(errors="replace").splitlines())
                    show(last_lines[-1])
        finally:
            with suppress(Refusal):
                api.call("DELETE", f"/containers/{container}", force=1)
    if last_lines[-1] != "installed":
        words = _(
            "{package} could not be added to the sandbox, so nothing was judged. Check the network "
            "and the free disk space. It ended with:"
        )
        raise SandboxError("\n".join([words.format(package=package), *filter(None, last_lines)]))
