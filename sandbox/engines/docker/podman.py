"""The settings that Docker would get for a container, as Podman's own API takes them.

Podman's Docker API refuses `nr_inodes` on a tmpfs, and without it a program could fill the
kernel's memory with empty files. Its own API takes that limit on a volume that is a tmpfs.
"""

from collections.abc import Mapping
from typing import Any

CREATE = "/v4.0.0/libpod/containers/create"


def container_spec(config: Mapping[str, Any]) -> dict[str, object]:
    host = config["HostConfig"]
    return {
        "image": config["Image"],
        "command": config["Cmd"],
        "hostname": config["Hostname"],
        "env": dict(setting.split("=", 1) for setting in config["Env"]),
        "labels": config["Labels"],
        "stdin": True,
        "remove": host["AutoRemove"],
        "read_only_filesystem": host["ReadonlyRootfs"],
        "netns": {"nsmode": host["NetworkMode"]},
        "ipcns": {"nsmode": host["IpcMode"]},
        "init": host["Init"],
        "cap_drop": host["CapDrop"],
        "cap_add": host["CapAdd"],
        "no_new_privileges": "no-new-privileges" in host["SecurityOpt"],
        "resource_limits": {
            "memory": {"limit": host["Memory"], "swap": host["MemorySwap"]},
            "pids": {"limit": host["PidsLimit"]},
        },
        "r_limits": [
            {"type": each["Name"], "soft": each["Soft"] % 2**64, "hard": each["Hard"] % 2**64}
            for each in host["Ulimits"]
        ],
        "log_configuration": {"driver": host["LogConfig"]["Type"]},
        "volumes": _volumes(config),
        "volumes_from": host.get("VolumesFrom"),
        # Unlike Docker, Podman would by default add writable folders and the host's proxies.
        "read_write_tmpfs": False,
        "httpproxy": False,
        "env_host": False,
    }


def _volumes(config: Mapping[str, Any]) -> list[dict[str, object]]:
    """A volume with no name is made for this container, and removed with it."""
    host = config["HostConfig"]
    volumes: list[dict[str, object]] = [{"Dest": path} for path in config["Volumes"]]
    for path, options in host["Tmpfs"].items():
        settings = ("type=tmpfs", "device=tmpfs", f"o={options}")
        volumes.append(
            {"Dest": path, "Options": ["nocopy", *(f"volume-opt={s}" for s in settings)]}
        )
    for mount in host["Mounts"]:
        options = ["nocopy", "ro" if mount["ReadOnly"] else "rw"]
        volumes.append({"Name": mount["Source"], "Dest": mount["Target"], "Options": options})
    return volumes
