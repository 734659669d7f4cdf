"""Joins two runners, so that a program and its interactive validator share plain pipes.

The validator's runner is the leader: it makes the pipes and passes two ends over a Unix socket to
the follower. It keeps every pipe open itself, so neither side ever meets a broken pipe.

When both sides fail, the verdict depends on which failed first, and timing must not decide that.
So after the program has ended, the leader keeps the validator's input open until the validator has
read all of it and is waiting for more. A validator that rejects before then has found a wrong
answer. One that was still waiting shows that the program ended first. After a program that ended
well there is nothing to decide, so the input ends at once.
"""

import _socket
import os
import select
import sys
from time import monotonic, sleep

from sandbox.runner import wire

BUSY, ACCEPTED, REJECTED, ENDED_WELL, FAILED = b"~", b"+", b"-", b".", b"!"
ACCEPTING_STATUS = 42
CONNECT_TIMEOUT_S = 120


def wait_for(fd: int, timeout_s: float | None = None) -> bool:
    """Wait until the descriptor can be read; stop the runner if the host has gone."""
    poll = select.poll()
    poll.register(wire.IN, 0)
    poll.register(fd, select.POLLIN)
    ready = dict(poll.poll(None if timeout_s is None else timeout_s * 1000))
    if wire.IN in ready:
        raise EOFError
    return bool(ready)


def connect(config: wire.Config) -> _socket.socket | None:
    if config.link is None:
        return None
    if isinstance(config.link, int):
        # It comes with the host's number for it, which may be past those that a program closes.
        channel = _socket.socket(fileno=os.dup(config.link))
        os.close(config.link)
        return channel
    channel = _socket.socket(_socket.AF_UNIX)
    os.chmod(os.path.dirname(config.link), 0o700)
    if config.leads:
        channel.bind(config.link)
        channel.listen()
        if not wait_for(channel.fileno(), CONNECT_TIMEOUT_S):
            raise TimeoutError("the program's container did not connect")
        return _socket.socket(fileno=channel._accept()[0])  # type: ignore[attr-defined]
    deadline = monotonic() + CONNECT_TIMEOUT_S
    while channel.connect_ex(config.link):
        if monotonic() > deadline:
            raise TimeoutError("the validator's container did not listen")
        sleep(0.002)
    return channel


class Follower:
    """The program's side of one exchange."""

    def __init__(self, channel: _socket.socket) -> None:
        self.channel = channel
        wait_for(channel.fileno())
        _, rights, _, _ = channel.recvmsg(1, _socket.CMSG_SPACE(8))
        if not rights:
            raise ConnectionError("the validator's container has gone")
        self.stdin, self.stdout = memoryview(rights[0][2]).cast("i")
        self._input = os.dup(self.stdin)
        self.peer_ended = self.rejected = self.program_ended_first = self.left_unread = False
        self.peer_busy_at = 0.0

    def read_peer(self) -> None:
        words = self.channel.recv(4096)
        self.peer_busy_at = monotonic()
        self.rejected = not words or REJECTED in words
        self.peer_ended = self.rejected or ACCEPTED in words

    def counts_as_idle(self) -> bool:
        """Waiting is not the program's fault while the validator is at work."""
        return monotonic() - self.peer_busy_at > 0.05

    def finish(self, status: int, within_limits: bool) -> None:
        poll = select.poll()
        poll.register(self._input, select.POLLIN)
        self.left_unread = any(events & select.POLLIN for _, events in poll.poll(0))
        os.close(self._input)
        self.channel.send(ENDED_WELL if within_limits and not status else FAILED)
        while not self.peer_ended:
            wait_for(self.channel.fileno())
            self.read_peer()


class Leader:
    """The validator's side of one exchange."""

    def __init__(self, channel: _socket.socket) -> None:
        self.channel = channel
        self._unread_by_program, self.stdout = os.pipe()
        self.stdin, self._holds_input_open = os.pipe()
        self._unread_by_validator = os.dup(self.stdin)
        for fd in (self.stdin, self.stdout):
            os.fchmod(fd, 0o666)  # for /dev/stdin and /dev/stdout
        ends = self._unread_by_program, self._holds_input_open
        rights = b"".join(fd.to_bytes(4, sys.byteorder) for fd in ends)
        channel.sendmsg([b"!"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
        self.peer_ended = self.rejected = self.program_ended_first = self.left_unread = False
        self._quiet_ticks, self._input_is_open = 0, True

    def read_peer(self) -> None:
        if self.channel.recv(1) == ENDED_WELL:
            self._end_input()
        self.peer_ended = True

    def _end_input(self) -> None:
        if self._input_is_open:
            self._input_is_open = False
            os.close(self._holds_input_open)

    def tick(self, busy: bool) -> None:
        """Tell the follower that the validator is busy, or end its input once it is waiting."""
        if not self.peer_ended:
            if busy:
                self.channel.send(BUSY)
            return
        drained = drain(self._unread_by_program)
        unread = self._input_is_open and wait_for(self._unread_by_validator, 0)
        self._quiet_ticks = 0 if busy or drained or unread else self._quiet_ticks + 1
        if self._quiet_ticks >= 3 and self._input_is_open:
            self.program_ended_first = True
            self._end_input()

    def counts_as_idle(self) -> bool:
        return self.peer_ended

    def finish(self, status: int, within_limits: bool) -> None:
        self.channel.send(ACCEPTED if status == ACCEPTING_STATUS else REJECTED)
        while not self.peer_ended:
            if wait_for(self.channel.fileno(), 0 if drain(self._unread_by_validator) else 0.002):
                self.read_peer()
        os.close(self._unread_by_program)
        os.close(self._unread_by_validator)
        self._end_input()


def drain(fd: int) -> bool:
    """Throw away what waits in a pipe that nobody reads any more."""
    sink = os.open(os.devnull, os.O_WRONLY)
    try:
        return os.splice(fd, sink, 1 << 20, flags=os.SPLICE_F_NONBLOCK) > 0
    except BlockingIOError:
        return False
    finally:
        os.close(sink)


Side = Leader | Follower
