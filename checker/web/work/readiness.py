"""Whether this machine can judge: it needs room on its disk, and the server's own sandbox."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

from checker.web import limits
from checker.web.config import current
from checker.web.models import Setting
from sandbox.errors import SandboxError
from sandbox.pool import open_sandbox
from sokol_i18n import _

SANDBOX = "sandbox"  # the name of the setting


def full_disk() -> Path | None:
    """A folder that Sokol writes to and that has no room left."""
    for folder in (current().data, Path(tempfile.gettempdir())):
        if shutil.disk_usage(folder).free < limits.LEAST_FREE_BYTES:
            return folder
    return None


def working_sandbox(asked: str) -> str:
    """The sandbox to judge in, once it has been seen to start. Raises SandboxError.

    Another sandbox has other compilers and could give other verdicts. So "auto" keeps to the one
    that the server used last, and only the operator's own choice changes it.
    """
    kept = Setting.objects.filter(name=SANDBOX).values_list("value", flat=True).first()
    with open_sandbox(kept if kept and asked == "auto" else asked) as box:
        with box.slot() as slot:
            slot.wait()
        if asked == "auto" and not kept and not slot.cgroup and box.name != "docker":
            message = _(
                "Docker is not running, and {sandbox} has no hard memory limit here. "
                "Start Docker, or accept that with --sandbox {sandbox}."
            )
            raise SandboxError(message.format(sandbox=box.name))
    if box.name != kept:
        Setting.objects.update_or_create(name=SANDBOX, defaults={"value": box.name})
    return box.name


def require_room() -> None:
    """Call it before blaming a program or a package, since a full disk looks like many faults."""
    if folder := full_disk():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
