"""A slot is a place where one program runs at a time, and an engine makes slots."""

from abc import ABC, abstractmethod
from typing import Protocol

from sandbox.cores import Capacity
from sandbox.languages import Language
from sandbox.records import Files, Outcome, Places, Run


class Slot(ABC):
    """It starts in the background, and its first use waits for it.

    Only one thread may use it at a time, but any thread may close it.
    """

    places: Places
    portable = False  # it has no Linux to rely on, so languages use their portable commands
    cgroup = 0  # the version that measures and limits it; 0 for none
    installed: Files | None = None
    busy = False  # in mid-request or closed, so not fit for another user

    @abstractmethod
    def wait(self) -> None:
        """Until it has started; SandboxError if it cannot."""

    @abstractmethod
    def alive(self) -> bool: ...

    @abstractmethod
    def install(self, files: Files, preload: list[str], modules: list[str] | None) -> None:
        """Make these the files of <work>, and import modules ahead of Python programs.

        `modules` are all that programs may import from libraries, or None for any. They must be
        the same each time.
        """

    @abstractmethod
    def start(self, run: Run) -> None: ...

    @abstractmethod
    def finish(self, run: Run) -> Outcome: ...

    @abstractmethod
    def close(self) -> None:
        """Ends whatever is running in it."""

    def run(self, run: Run) -> Outcome:
        self.start(run)
        return self.finish(run)


class Engine(Protocol):
    name: str
    toolchains: str  # changes whenever its compilers do; "" where that cannot be known

    def single(self, memory_mib: int) -> Slot:
        """`memory_mib` is the limit that its runs will probably have."""

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        """Slots for an interactive validator and for the program that talks to it."""

    def provide(self, language: Language) -> None:
        """Make a language ready, or raise SandboxError with the way to install it."""

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Install a Debian package that the slot lacks, if this engine installs any."""

    def capacity(self) -> Capacity: ...

    def describe(self) -> str: ...

    def close(self) -> None: ...
