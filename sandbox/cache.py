"""What is kept on disk: locks, toolchains, and the compiled programs of packages.

A build is stored under a hash of the toolchains, the command and every file that the compiler is
given, so none can be stale. Students' programs are never stored.
"""

import hashlib
import marshal
import os
import stat
import sys
import tempfile
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path

from platformdirs import user_cache_path

from sandbox.errors import SandboxError
from sandbox.records import MIB, Outcome, Run
from sokol_i18n import _

MOST_BUILDS, LARGEST_BYTES = 50, 16 * MIB
# A cache that cannot be used costs only time.
_TROUBLE = (OSError, SandboxError, EOFError, ValueError, TypeError)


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


def stored_build(toolchains: str, compiling: Run) -> Outcome | None:
    with suppress(*_TROUBLE):
        path = _path(toolchains, compiling)
        outcome = Outcome(*marshal.loads(path.read_bytes()))
        path.touch()
        return outcome
    return None


def store_build(toolchains: str, compiling: Run, outcome: Outcome) -> None:
    data = marshal.dumps(astuple(outcome))
    if not outcome.succeeded or len(data) > LARGEST_BYTES:
        return
    with suppress(*_TROUBLE):
        path = _path(toolchains, compiling)
        path.parent.mkdir(0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as part:
            part.write(data)
        os.replace(part.name, path)
        for unused in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-MOST_BUILDS]:
            unused.unlink()


def _path(toolchains: str, compiling: Run) -> Path:
    files = {name: hashlib.sha256(data).digest() for name, data in compiling.scratch.items()}
    key = ascii((toolchains, replace(compiling, scratch=files)))
    return cache_folder() / "builds" / hashlib.sha256(key.encode()).hexdigest()
