"""Finds what one checker has on this machine, among whatever else is running."""

import os
import time
from contextlib import suppress
from pathlib import Path


def eventually(look, patience_s=60):
    """The first thing that `look` finds, or what it gives at the end."""
    deadline = time.monotonic() + patience_s
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


def read(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text(encoding="utf-8", errors="replace")
    return ""


def pids():
    return [int(path.name) for path in Path("/proc").glob("[0-9]*")]


def state_and_parent(pid):
    state, parent = read(pid, "stat").rpartition(")")[2].split()[:2] or ("X", 0)
    return state, int(parent)


def alive(pid):
    return state_and_parent(pid)[0] not in "XZ"


def cgroups_of(checker):
    """Other cgroups come and go meanwhile, which `os.walk` bears and `Path.glob` does not."""
    folders = (Path(folder) for folder, _inner, _files in os.walk("/sys/fs/cgroup"))
    return [folder for folder in folders if folder.name.startswith(f"sokol-{checker}-")]
