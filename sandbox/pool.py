"""Chooses an engine, and lends out its slots.

A slot is where one program runs at a time: usually a container. Starting one is slow, so a
`Sandbox` can start some ahead of need (`warm`), and can keep used ones for later.

A used slot may still hold what its last program left. So it is lent again only to the same owner,
which is any key that the borrower gives, such as a package's validator. A borrower with no owner,
such as a student's program, gets a slot that nothing has run in, and it is closed afterwards.
An interactive problem needs two slots that are joined, so a pair is lent and kept as one.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from contextvars import copy_context
from functools import cached_property
from typing import Self, TypeVar

from sandbox.build import Build, Source, build
from sandbox.cores import Capacity
from sandbox.errors import SandboxError, Unavailable
from sandbox.languages import LANGUAGES
from sandbox.records import DEFAULT_MEMORY_MIB
from sandbox.slot import Engine, Slot
from sokol_i18n import _

# Each is on top of the most slots that have been lent at once, so that it grows with the jobs.
MOST_IDLE_SLOTS, MOST_KEPT_BUILDS = 8, 16

Slots = tuple[Slot, ...]
T = TypeVar("T")


def in_parallel(tasks: Iterable[Callable[[], T]], jobs: int) -> list[T]:
    """Starts them in order, and returns their results in order. The first error is raised."""
    threads = ThreadPoolExecutor(jobs, "sokol-task")
    try:
        # The context holds the language of messages.
        futures = [threads.submit(copy_context().run, task) for task in tasks]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    finally:
        # After an error or Ctrl-C, those still at work end when the sandbox is closed.
        threads.shutdown(wait=False, cancel_futures=True)


class Sandbox:
    """Safe to share between threads. Leaving it ends every runner that it started."""

    def __init__(
        self, engine: Engine, reuse: bool = False, unavailable: Sequence[str] = ()
    ) -> None:
        self.engine = engine
        self.unavailable = unavailable  # why the engines that come before it were not used
        self.name = engine.name
        self.reuse = reuse
        self._lock = threading.Lock()
        self._closed = False
        self._memory_mib = DEFAULT_MEMORY_MIB
        self._open: set[Slot] = set()
        self._unused: dict[bool, list[Slots]] = {False: [], True: []}  # by whether they are pairs
        self._idle: list[tuple[Hashable, Slots]] = []
        self._builds: deque[Build] = deque()
        self._lent = self._most_lent = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            for slot in self._open:
                slot.close()
        self.engine.close()

    @cached_property
    def capacity(self) -> Capacity:
        return self.engine.capacity()

    def warm(self, count: int, pairs: bool = False) -> None:
        """Have this many slots, or pairs of them, starting for whoever asks next."""
        while len(self._unused[pairs]) < count:
            self._unused[pairs].append(self._start(pairs))

    @contextmanager
    def slot(self, owner: Hashable = None) -> Iterator[Slot]:
        """A slot that nothing has run in; or, given an owner, one that only the owner has used."""
        with self._lend(owner, pair=False) as (slot,):
            yield slot

    @contextmanager
    def pair(self, owner: Hashable = None) -> Iterator[tuple[Slot, Slot]]:
        """Slots for an interactive validator and for the program that talks to it, likewise."""
        with self._lend(owner, pair=True) as (leader, follower):
            yield leader, follower

    def expect_memory(self, memory_mib: int) -> None:
        """New slots start with this limit. Changing a container's takes as long as ten cases."""
        self._memory_mib = memory_mib

    def build(
        self,
        slot: Slot,
        source: Source,
        time_s: float,
        memory_mib: int,
        keep: bool = False,
        store: bool = False,
    ) -> Build:
        """Compile in the slot. With `keep` or `reuse`, the same source is compiled only once.

        With `store`, later commands need not compile it either.
        """
        with self._lock:
            if known := next((each for each in self._builds if each.source == source), None):
                self._builds.remove(known)
                self._builds.append(known)  # the one unused for longest is the first to go
                return known
        self.engine.provide(source.language)
        for package in source.add_ons:
            self.engine.provide_add_on(package, slot)
        built = build(slot, source, time_s, memory_mib, self.engine.toolchains if store else "")
        if (keep or self.reuse) and built.outcome.succeeded:
            with self._lock:
                self._builds.append(built)
                if len(self._builds) > MOST_KEPT_BUILDS + self._most_lent:
                    self._builds.popleft()
        return built

    def provide_add_ons(self) -> None:
        """Install now all that would otherwise be installed when a program first needs it."""
        with self.slot() as slot:
            for language in LANGUAGES:
                for package in language.add_ons(language.libraries):
                    self.engine.provide_add_on(package, slot)

    def _start(self, pair: bool) -> Slots:
        if not self._closed:
            memory = self._memory_mib
            slots = self.engine.pair(memory) if pair else (self.engine.single(memory),)
            with self._lock:
                if not self._closed:  # by another thread, while they were being made
                    self._open.update(slots)
                    return slots
            for slot in slots:
                slot.close()
        raise SandboxError(_("The sandbox was closed."))

    def _take_unused(self, pair: bool) -> Slots | None:
        with self._lock:
            return self._unused[pair].pop(0) if self._unused[pair] else None

    @contextmanager
    def _lend(self, owner: Hashable, pair: bool) -> Iterator[Slots]:
        key = None if owner is None else (owner, pair)
        slots = self._take_idle(key) or self._take_unused(pair) or self._start(pair)
        with self._lock:
            self._lent += 1
            self._most_lent = max(self._most_lent, self._lent)
        try:
            yield slots
        finally:
            with self._lock:
                self._lent -= 1
            self._release(slots, key)

    def _take_idle(self, key: Hashable) -> Slots | None:
        while True:
            with self._lock:
                entry = next((entry for entry in self._idle if entry[0] == key), None)
                if not entry:
                    return None
                self._idle.remove(entry)
            if all(slot.alive() for slot in entry[1]):
                return entry[1]
            self._release(entry[1], None)

    def _release(self, slots: Slots, key: Hashable) -> None:
        with self._lock:
            if key is not None and not any(slot.busy for slot in slots):
                self._idle.append((key, slots))
                if len(self._idle) <= MOST_IDLE_SLOTS + self._most_lent:
                    return
                slots = self._idle.pop(0)[1]
            self._open.difference_update(slots)
        for slot in slots:
            slot.close()


def open_sandbox(name: str = "auto", *, reuse: bool = False) -> Sandbox:
    """`name` is "docker", "bubblewrap", "none", or "auto" for the first of the two that works.

    With `reuse`, submissions share containers one after another, as the cases of one do. That
    suits programs that have nothing to hide from each other, such as a package's own.
    """
    if name != "auto":
        return Sandbox(_engine(name), reuse)
    reasons: list[str] = []
    for candidate in ("docker", "bubblewrap") if sys.platform == "linux" else ("docker",):
        try:
            return Sandbox(_engine(candidate), reuse, reasons)
        except Unavailable as error:
            reasons.append(str(error))
    raise Unavailable("\n  - ".join([_("No sandbox can start."), *reasons]))


def chosen_sandbox() -> str:
    """By the environment. In cmd, `set SOKOL_SANDBOX=none && ...` keeps the space."""
    return os.environ.get("SOKOL_SANDBOX", "").strip().lower() or "auto"


def _engine(name: str) -> Engine:
    """Only the one that is asked for is imported."""
    if name == "docker":
        from sandbox.engines.docker.engine import DockerEngine

        return DockerEngine()
    if name == "none":
        from sandbox.engines.unprotected.engine import UnprotectedEngine

        return UnprotectedEngine()
    if name == "bubblewrap":
        from sandbox.engines.bubblewrap import BubblewrapEngine

        return BubblewrapEngine()
    words = _("There is no sandbox {name!r}. Choose from auto, docker, bubblewrap and none.")
    raise SandboxError(words.format(name=name))
