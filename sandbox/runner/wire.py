"""The runner's end of the stream: requests in, replies out.

A message is an eight-byte length, a header, and then the raw bytes of each file that the header
lists. Files move by `splice` and `sendfile`, so they never enter this process's memory, and a
program forked from it cannot find an earlier case there.
"""

import marshal
import os

IN, OUT = 0, 1
PAGE = 4096
# What a reply keeps of the trace lines on a program's error stream.
_NO_STATE = rb"(?![^\n]{0,1000}state=(?<=\Wstate=))[^\n]{0,1017}\n"
# It starts with plain letters rather than ^, since `re` finds those several times faster.
TRACE_LINES = rb"trace (?<![^\n]trace )%s(?:trace %s){0,999}" % (_NO_STATE, _NO_STATE)
MOST_TRACE_LINES, MOST_TRACE_BYTES = 4000, 512 << 10
# Lines that end with a state are thinned apart, so a flood of others cannot crowd them out.
STATE_START = rb"trace [^\n]{0,1000}?\bstate="
LONGEST_STATE_LINE = 256 << 10  # a longer one is cut to this
FEWEST_STATES, MOST_STATES, MOST_STATE_BYTES = 50, 400, 4 << 20

Listing = list[tuple[str, int]]  # path and size


class Config:
    """What the host says once, at the start."""

    box: str  # read-only to programs: `work/` and `case/`
    scratch: list[str]  # writable to programs, emptied after each run; the first is TMPDIR
    uid: int | None  # None where there is no second user to become
    mounts: dict[str, str]  # tmpfs options by path, where the engine has not mounted them
    cgroup: str | None
    processes: int
    link: str | int | None  # a socket's path or descriptor, for an interactive pair
    leads: bool
    sitecustomize: bytes  # the source of seeds.py, for interpreters that a program starts


class Request:
    kind: str  # "ping", "install" or "run"
    files: Listing  # under `work/` to install, under `case/` to run
    preload: list[str]
    modules: list[str] | None  # all that programs may import from libraries; None for any
    scratch: Listing  # a path that ends in "/" is a folder
    launch_size: int
    stdin_size: int
    collect: str | None
    linked: bool
    cpu_s: float
    idle_s: float
    stall_s: float
    memory: int
    output: int


def too_many_states(sizes: list[int]) -> bool:
    """Whether every second one of the lines with these sizes should be dropped."""
    too_large = len(sizes) >= 2 * FEWEST_STATES and sum(sizes) > MOST_STATE_BYTES
    return too_large or len(sizes) > MOST_STATES


def read(size: int) -> bytes:
    data = b""
    while len(data) < size:
        chunk = os.read(IN, size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data


def receive(message: Config | Request) -> None:
    vars(message).update(marshal.loads(read(int.from_bytes(read(8), "big"))))


def receive_file(fd: int, size: int) -> None:
    while size:
        moved = os.splice(IN, fd, size)
        if not moved:
            raise EOFError
        size -= moved


def send(header: dict[str, object], files: list[tuple[int, int]] | None = None) -> None:
    """`files` has the descriptor and the size of each file that follows the header."""
    text, files = ascii(header).encode(), files or []
    data = len(text).to_bytes(8, "big") + text
    size = len(data) + sum(size for _, size in files)
    # Each piece wakes the engine and the host, so a small reply is gathered in a pipe first. Even
    # the smallest pipe has room for two pieces.
    is_small = size <= PAGE and sum(length > 0 for _, length in files) == 1
    gathered, target = os.pipe() if is_small else (-1, OUT)
    while data:
        data = data[os.write(target, data) :]
    for fd, length in files:
        send_file(fd, length, target)
    if is_small:
        while size:
            size -= os.splice(gathered, OUT, size)
        os.close(gathered)
        os.close(target)


def send_file(fd: int, size: int, target: int = OUT) -> None:
    offset = 0
    while offset < size:
        offset += os.sendfile(target, fd, offset, size - offset)
