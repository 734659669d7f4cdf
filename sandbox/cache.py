"""The folder for locks and for what is compiled once on this machine."""

import os
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from sandbox.errors import SandboxError
from sokol_i18n import _


def cache_folder() -> Path:
    with suppress(OSError):
        if os.access(folder := user_cache_path("sokol", ensure_exists=True), os.W_OK):
            return folder
    # A service's home is often missing or read-only.
    user = 0 if sys.platform == "win32" else os.geteuid()
    folder = Path(tempfile.gettempdir(), f"sokol-cache-{user}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    private = status.st_uid == user and status.st_mode == stat.S_IFDIR | 0o700
    if not private and sys.platform != "win32":  # it holds compilers, so nobody else may write it
        words = _(
            "The home folder cannot be written, and {folder} is not this user's alone. "
            "Set XDG_CACHE_HOME to a folder of your own."
        )
        raise SandboxError(words.format(folder=folder))
    return folder
