"""Installs the other platforms in build/platforms, from Debian, conda-forge and PyPI."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from uv import find_uv_bin

from sandbox.debian_base import debian_mirror

ROOT = Path(__file__).parents[2]
FOLDER = Path(os.environ.get("SOKOL_PLATFORMS", ROOT / "build/platforms"))
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
UV = find_uv_bin()


def run(*command, check=True, timeout=900, **options):
    options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        **options,
    )
    assert not (check and done.returncode), f"{command}\n{done.stdout}\n{done.stderr}"
    return done


def download(*command, **options):
    """A mirror's passing failure is not Sokol's, so this tries twice."""
    if run(*command, check=False, **options).returncode:
        run(*command, **options)


@contextmanager
def once(name):
    """Gives the folder and whether it has yet to be made. A half-made one is made again."""
    folder, done = FOLDER / name, FOLDER / f"{name}.done"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / f"{name}.lock"):
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
        yield folder, not done.exists()
        done.touch()


def conda(name, *packages):
    with once(name) as (folder, needed):
        if needed:
            download("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", *packages)
    return folder


def debian(name, *packages):
    """A root of Debian 13. Debian 12's Wine cannot load extension modules written in Rust."""
    with once(name) as (folder, needed):
        if needed:
            options = ["--variant=essential", f"--include={','.join(packages)}"]
            options += ["--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=force-unsafe-io"]
            run("mmdebstrap", *options, "trixie", folder, *debian_mirror())
    return folder


def build_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]
