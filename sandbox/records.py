"""What to run, under which limits, and what happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

MIB = 1 << 20
DEFAULT_MEMORY_MIB = 2048  # a slot's limit, until a problem's is known

Files = Mapping[str, bytes]  # by relative POSIX path
# The limit that a program passed; "peer" if its interactive validator ended the exchange.
Stopped = Literal["", "cpu", "idle", "memory", "output", "peer"]


@dataclass(frozen=True)
class RunLimits:
    cpu_s: float
    memory_mib: int
    output_mib: int

    @property
    def idle_s(self) -> float:
        """How long a program may sleep or wait in all."""
        return self.cpu_s + 1

    @property
    def stall_s(self) -> float:
        """Past this much wall time the machine is too busy to judge."""
        return 30 * self.cpu_s + 60


@dataclass(frozen=True)
class Places:
    """Folders and files as a program sees them."""

    box: str = "/box"
    tmp: str = "/tmp"
    go: str = "/opt/go"
    clock: str = ""  # the library that gives an interpreter the fair clock, if there is one

    @property
    def work(self) -> str:
        """The installed program, read-only."""
        return f"{self.box}/work"

    @property
    def case(self) -> str:
        """One run's files, read-only."""
        return f"{self.box}/case"

    def fill(self, template: str) -> str:
        for name in ("work", "case", "tmp", "go", "clock"):
            template = template.replace(f"<{name}>", getattr(self, name))
        return template


@dataclass(frozen=True)
class Run:
    """`argv`, `cwd` and `env` may name the places <work>, <case>, <tmp>, <go> and <clock>."""

    argv: tuple[str, ...]  # an absolute path, or "python3" for a fork of the warm interpreter
    limits: RunLimits
    stdin: bytes = b""
    cwd: str = "<work>"
    env: Mapping[str, str] = field(default_factory=dict)  # added to the fixed environment
    # From 0 to 2**32 - 1. It becomes SOKOL_SEED, and starts the language's usual generators.
    seed: int | None = None
    files: Files = field(default_factory=dict)  # put in <case>; a path ending in "/" is a folder
    scratch: Files = field(default_factory=dict)  # likewise in <tmp>, where they can be changed
    collect: str | None = None  # a folder in <tmp> whose files come back
    linked: bool = False  # standard input and output lead to the other slot of a pair
    reads_real_clock: bool = False  # it may keep time in a way that the fair clock does not cover

    @property
    def variables(self) -> dict[str, str]:
        """All that is added to the fixed environment."""
        return {**self.env} if self.seed is None else {**self.env, "SOKOL_SEED": str(self.seed)}


@dataclass(frozen=True)
class Outcome:
    status: int  # the exit code, or minus the signal
    stopped: Stopped
    cpu_s: float
    wall_s: float
    memory_mib: float
    stdout: bytes
    stderr: bytes
    files: Files  # from the collected folder
    written: int  # bytes that it added to <tmp>
    program_ended_first: bool  # an interactive validator waited for input after the program's end
    # It waited long for a processor while a clock that it may have read went on, so a search
    # that budgets by the clock did less than it could. Such a run is worth repeating.
    short_of_processor: bool = False
    unread_input: bool = False  # it ended with some of its interactive validator's replies unread

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and not self.stopped
