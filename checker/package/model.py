"""What a problem is, whichever version of the format it was read from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Aggregation = Literal["pass-fail", "sum", "min"]


@dataclass(frozen=True)
class Program:
    """A submission or one of a package's own programs, with its constants filled in."""

    name: str  # as people know it: "lap.py", "accepted/reference.go", "output_validator"
    files: Mapping[str, bytes]  # by relative POSIX path
    language: str | None = None  # the format's code; None leaves it to the extensions
    entrypoint: str | None = None


@dataclass(frozen=True)
class Limits:
    time_s: float | None = None  # None: derived from the accepted submissions
    memory_mib: int = 2048
    output_mib: int = 8
    code_kib: int = 128
    compilation_time_s: int = 60
    compilation_memory_mib: int = 2048
    validation_time_s: int = 60
    validation_memory_mib: int = 2048
    validation_output_mib: int = 8
    validation_passes: int = 2
    ac_to_time_limit: float = 2.0
    time_limit_to_tle: float = 1.5
    time_resolution_s: float = 1.0


@dataclass(frozen=True)
class Grader:
    """How the legacy version grades one group."""

    flags: tuple[str, ...] = ()
    stop_on_reject: bool = True
    accept_score: float = 1.0
    reject_score: float = 0.0
    lowest: float = float("-inf")
    highest: float = float("inf")
    custom: bool = False  # by the package's own grader


@dataclass(frozen=True)
class Case:
    name: str  # "sample/1", "secret/01-sokol"
    input: Path | bytes  # bytes for a case made on the spot, as by `stress`
    answer: Path | bytes
    args: tuple[str, ...] = ()
    output_validator_args: tuple[str, ...] = ()
    output_visualizer_args: tuple[str, ...] = ()
    # For every input validator, or by the validator's name.
    input_validator_args: tuple[str, ...] | Mapping[str, tuple[str, ...]] = ()
    files: Path | None = None  # the `.files` folder
    full_feedback: bool = False  # students may see its data
    hint: str = ""
    description: str = ""
    # How its group scores it. Samples and cases made on the spot have no aggregation.
    aggregation: Aggregation | None = None
    max_score: float | None = None  # None: unbounded, or the case has no score of its own
    grader: Grader | None = None  # in a legacy package, instead of the two above

    def read_input(self) -> bytes:
        return clean(self.input)

    def read_answer(self) -> bytes:
        return clean(self.answer)


def clean(data: Path | bytes) -> bytes:
    """The file as the format wants it, however it was saved: no BOM and no CRLF."""
    raw = data if isinstance(data, bytes) else data.read_bytes()
    return raw.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


@dataclass(frozen=True)
class Group:
    name: str  # "" for the root, "sample", "secret", "secret/easy"
    members: tuple["Group | Case", ...]
    aggregation: Aggregation = "pass-fail"
    max_score: float | None = None  # None: unbounded
    require_pass: tuple[str, ...] = ()
    grader: Grader | None = None  # in a legacy package, instead of the three above

    def walk(self) -> Iterator["Group | Case"]:
        """This group, then every group and case in it, in the order of judging."""
        yield self
        for member in self.members:
            if isinstance(member, Group):
                yield from member.walk()
            else:
                yield member

    @property
    def cases(self) -> tuple[Case, ...]:
        return tuple(member for member in self.walk() if isinstance(member, Case))


@dataclass(frozen=True)
class Problem:
    name: str  # the folder's
    root: Path
    titles: Mapping[str, str]  # by language code
    limits: Limits
    cases: tuple[Case, ...]  # samples, then secret cases, in name order
    groups: Group
    scoring: bool = False
    interactive: bool = False
    multi_pass: bool = False
    legacy: bool = False
    allow_file_writing: bool = False
    languages: tuple[str, ...] | None = None  # None: all
    output_validator: Program | None = None  # None: the default comparison
    # Files added to each submission, by language code or "default".
    included: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)  # "name" and "name.variant"
    handout: bool = False  # a student's copy: only the samples
    custom_grader: Program | None = None  # of a legacy package, if any group calls for it
    minimise: bool = False  # a legacy scoring problem in which the lowest score is best

    @property
    def samples(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.name.startswith("sample/"))
