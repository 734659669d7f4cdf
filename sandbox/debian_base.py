"""Makes the image's base from Debian's packages, for a machine that reaches no registry."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

from sandbox import recipe
from sandbox.setup_lock import Show, run_step

TOOLS = ("mmdebstrap", "debian-archive-keyring", "uidmap")


def has_apt() -> bool:
    return sys.platform == "linux" and bool(shutil.which("apt-get"))


def can_make_base() -> bool:
    """Root needs nothing installed. An ordinary user needs `uidmap`, which only root can add."""
    return bool(shutil.which("mmdebstrap")) or (has_apt() and os.geteuid() == 0)


def make_base(archive: IO[bytes], show: Show) -> None:
    """Write a root with all of the recipe's packages, as a tar archive."""
    options = [
        "--verbose",
        "--variant=essential",
        f"--include={','.join(recipe.PACKAGES)}",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/man/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        # mmdebstrap copies these two from the host.
        '--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"',
    ]
    with tempfile.TemporaryDirectory(prefix="sokol-") as folder:
        tool = ["mmdebstrap"] if shutil.which("mmdebstrap") else unpack_tool(Path(folder), show)
        command = [*tool, *options, recipe.SUITE, "-", *debian_mirror()]
        run_step("mmdebstrap", command, show, archive)


def unpack_tool(folder: Path, show: Show) -> list[str]:
    """Returns a command for mmdebstrap, unpacked in the folder. The host's packages stay alone."""
    folder.chmod(0o755)  # apt downloads as a user of its own
    for name in ("lists", "cache/archives"):
        (folder / name / "partial").mkdir(parents=True)
    apt = ["apt-get", f"-oDir::State::lists={folder}/lists", f"-oDir::Cache={folder}/cache"]
    apt.append("-oDebug::NoLocking=true")
    # One unreachable source must not stop packages that come from another.
    subprocess.run([*apt, "update"], capture_output=True, check=False)
    fetch = ["install", "--yes", "--download-only", "--reinstall", "--no-install-recommends"]
    run_step("apt-get", [*apt, *fetch, *TOOLS[:2], "gpg"], show)
    for package in folder.glob("cache/archives/*.deb"):
        run_step("dpkg-deb", ["dpkg-deb", "--extract", str(package), str(folder)], show)
    usr = folder / "usr"
    perl = [*usr.glob("share/perl/*"), *usr.glob("lib/*/perl/*")]  # if the host had to fetch them
    return [
        "env",
        f"PATH={os.environ.get('PATH', os.defpath)}:{usr}/bin",
        f"PERL5LIB={':'.join(map(str, perl))}",
        f"LD_LIBRARY_PATH={':'.join(map(str, usr.glob('lib/*-linux-*')))}",
        f"{usr}/bin/mmdebstrap",
        f"--keyring={usr}/share/keyrings/debian-archive-keyring.gpg",
    ]


def debian_mirror() -> list[str]:
    """The Debian mirror that this machine's apt uses; none leaves it to mmdebstrap."""
    system = platform.freedesktop_os_release()
    if system["ID"] != "debian":
        return []
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    release = f"Release: {system.get('VERSION_CODENAME')}"
    found = subprocess.run([*query, release], capture_output=True, encoding="utf-8", check=False)
    return [uri for uri in found.stdout.split() if uri.rstrip("/").endswith("/debian")][:1]
