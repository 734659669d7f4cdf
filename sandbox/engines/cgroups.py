"""The ways to put a runner on this machine in a cgroup of its own, as Docker would."""

import os
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sandbox.cores import CGROUPS, MEMBERSHIP, own_cgroups
from sandbox.engines.runner_slot import PIDS, cgroup_memory

V1_CONTROLLERS = ("memory", "cpuacct", "pids")


@dataclass(frozen=True)
class Cgroup:
    """One runner's cgroup. A shell makes and removes it, so a killed checker leaves none."""

    folders: dict[str, Path]  # by the name under which the runner sees each
    memory_limit: Path
    enter: str = ""  # shell commands that make it and move the shell in
    leave: str = ""
    launcher: tuple[str, ...] = ()  # or a command that runs another in it


@dataclass(frozen=True)
class Hierarchies:
    """cgroup v1: a folder for each controller, beneath the checker's own."""

    parents: dict[str, Path]

    def new(self, name: str) -> Cgroup:
        folders = {controller: parent / name for controller, parent in self.parents.items()}
        limit = folders["memory"] / "memory.limit_in_bytes"
        settings = {
            limit: cgroup_memory(),
            folders["memory"] / "memory.swappiness": 0,
            folders["pids"] / "pids.max": PIDS,
            **{folder / "tasks": 0 for folder in folders.values()},
        }
        return _made_by_shell(folders, limit, settings)


@dataclass(frozen=True)
class Delegated:
    """cgroup v2, in a folder that this user may write."""

    parent: Path

    def new(self, name: str) -> Cgroup:
        folder = self.parent / name
        settings = {
            folder / "memory.max": cgroup_memory(),
            # Only kernels that can swap have this file, and the topmost cgroup never has.
            **(
                {folder / "memory.swap.max": 0}
                if any(self.parent.glob("*/memory.swap.max"))
                else {}
            ),
            folder / "pids.max": PIDS,
            folder / "cgroup.procs": 0,
        }
        return _made_by_shell({"": folder}, folder / "memory.max", settings)


@dataclass(frozen=True)
class Scopes:
    """cgroup v2, from the user's systemd: a login over ssh has no folder that it may write."""

    manager: Path
    uid: int

    def new(self, name: str) -> Cgroup:
        folder = self.manager / "app.slice" / f"{name}.scope"
        # A scope that is not delegated is ended whole when the kernel kills a process in it.
        properties = f"MemoryMax={cgroup_memory()} MemorySwapMax=0 TasksMax={PIDS} Delegate=yes"
        launcher = (
            *("env", f"XDG_RUNTIME_DIR=/run/user/{self.uid}"),
            *("systemd-run", "--user", "--scope", "--quiet", "--collect", "--slice=app.slice"),
            f"--unit={name}",
            *(f"--property={each}" for each in properties.split()),
        )
        return Cgroup({"": folder}, folder / "memory.max", launcher=launcher)


Source = Hierarchies | Delegated | Scopes


def sources(uid: int, root: Path = CGROUPS, membership: Path = MEMBERSHIP) -> Iterator[Source]:
    """The ways that look usable, best first. One is known to work only once a runner starts."""
    own = own_cgroups(membership)
    if own.keys() >= set(V1_CONTROLLERS):
        parents = {controller: root / controller / own[controller] for controller in V1_CONTROLLERS}
        if all(os.access(parent, os.W_OK) for parent in parents.values()):
            yield Hierarchies(parents)
    elif "" in own:
        # A cgroup with processes cannot pass controllers on, so this is usually a sibling.
        above = (root / path for path in (own[""], *own[""].parents))
        if parent := next(filter(_can_delegate, above), None):
            yield Delegated(parent)
        manager = root / f"user.slice/user-{uid}.slice/user@{uid}.service"
        if manager.exists() and shutil.which("systemd-run"):
            yield Scopes(manager, uid)


def _can_delegate(folder: Path) -> bool:
    control = folder / "cgroup.subtree_control"
    return (
        os.access(folder / "cgroup.procs", os.W_OK)
        and os.access(folder, os.W_OK)
        and {"memory", "pids"} <= set(control.read_text(encoding="utf-8").split())
    )


def _made_by_shell(folders: dict[str, Path], limit: Path, settings: dict[Path, int]) -> Cgroup:
    paths = shlex.join(map(str, folders.values()))
    writes = (f"echo {value} >{shlex.quote(str(path))}" for path, value in settings.items())
    # After a kill from outside, the last processes take a moment to go.
    leave = f"rmdir {paths} || {{ sleep 1; rmdir {paths}; }}"
    return Cgroup(folders, limit, " && ".join([f"mkdir {paths}", *writes]), leave)
