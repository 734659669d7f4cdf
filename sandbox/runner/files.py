"""Puts files where a program will find them, and takes away what it leaves.

The runner touches a program's folders only when all of the program's processes are gone, and
never follows a link in them.
"""

import os
import stat

from sandbox.runner import wire

MOST_COLLECTED_FILES = 10_000


def place(folder: str, listing: wire.Listing, mode: int) -> None:
    for name, size in listing:
        path = f"{folder}/{name}"
        if "/" in name:
            os.makedirs(os.path.dirname(path), mode, exist_ok=True)
        if not name.endswith("/"):
            fd = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
            wire.receive_file(fd, size)
            os.close(fd)


def unnamed(size: int = 0) -> int:
    """A file that only its descriptor reaches, filled with the stream's next bytes."""
    # Open to all, because /dev/stdin and /dev/stdout open the file afresh.
    fd = os.open(".", os.O_TMPFILE | os.O_RDWR, 0o666)
    if size:
        wire.receive_file(fd, size)
        os.lseek(fd, 0, os.SEEK_SET)
    return fd


def collect(folder: str, most_bytes: int) -> wire.Listing | None:
    """The regular files under the folder, or None if they are too many or too large."""
    found: wire.Listing = []
    pending = [] if os.path.realpath(folder) != folder or not os.path.isdir(folder) else [""]
    while pending:
        inner = pending.pop()
        for name in os.listdir(f"{folder}/{inner}"):
            status = os.lstat(f"{folder}/{inner}{name}")
            if stat.S_ISDIR(status.st_mode):
                pending.append(f"{inner}{name}/")
            elif stat.S_ISREG(status.st_mode):
                found.append((inner + name, status.st_size))
                most_bytes -= status.st_size
            if most_bytes < 0 or len(found) > MOST_COLLECTED_FILES or len(inner) > 1024:
                return None
    return found


def empty(folder: str) -> None:
    """Delete all that is in the folder. Nested folders move up first, so depth costs nothing."""
    while names := os.listdir(folder):
        for name in names:
            path = f"{folder}/{name}"
            if stat.S_ISDIR(os.lstat(path).st_mode):
                os.chmod(path, 0o700)
                for inner in os.listdir(path):
                    os.rename(f"{path}/{inner}", f"{folder}/{os.urandom(12).hex()}")
                os.rmdir(path)
            else:
                os.unlink(path)


def reset_scratch(folder: str) -> None:
    empty(folder)
    # A program could leave a note for the next case in the folder's own mode and times.
    os.chmod(folder, 0o1777)
    os.utime(folder, (0, 0))


def used_bytes(folder: str) -> int:
    status = os.statvfs(folder)
    return (status.f_blocks - status.f_bfree) * status.f_frsize
