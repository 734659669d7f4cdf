"""What a problem is, whichever version of the format it was read from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from checker.goal import Goal

if TYPE_CHECKING:
    from checker.package.settings import Settings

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


def case_label(name: str, is_open: bool) -> str:
    """What people call a case: an open one goes by its place in a student's folder.

    Seeds, stored results and JSON go by the name.
    """
    return f"open/{name.removeprefix('secret/')}" if is_open else name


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
    full_feedback: bool = False  # the format's flag: students may see its data once they fail it
    hint: str = ""
    description: str = ""
    # How its group scores it. Only graded cases have an aggregation.
    aggregation: Aggregation | None = None
    max_score: float | None = None  # None: unbounded, or the case has no score of its own
    grader: Grader | None = None  # in a legacy package, instead of the two above
    is_open: bool = False  # a secret case that students see in full
    unscored: bool = False  # a secret case that stays hidden, yet carries no share of a score

    @property
    def label(self) -> str:
        return case_label(self.name, self.is_open)

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")

    @property
    def is_secret(self) -> bool:
        """Whether it is in `data/secret`, as open cases are too."""
        return self.name.startswith("secret/")

    @property
    def visible(self) -> bool:
        """Whether a student may always see it in full."""
        return self.is_sample or self.is_open

    @property
    def graded(self) -> bool:
        """Whether it carries a share of a score."""
        return self.is_secret and not (self.is_open or self.unscored)

    def read_input(self) -> bytes:
        return clean(self.input)

    def read_answer(self) -> bytes:
        return clean(self.answer)


def input_size(case: Case) -> int:
    return len(case.input) if isinstance(case.input, bytes) else case.input.stat().st_size


def clean(data: Path | bytes) -> bytes:
    """The file as the format wants it, however it was saved: no BOM and no CRLF."""
    raw = data if isinstance(data, bytes) else data.read_bytes()
    if b"\r" in raw:  # far quicker than looking for the pair
        raw = raw.replace(b"\r\n", b"\n")
    return raw.removeprefix(b"\xef\xbb\xbf")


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


def _no_settings() -> "Settings":
    # Imported here, since pydantic is slow to load and containers are started before it is.
    from checker.package.settings import Settings

    return Settings()


@dataclass(frozen=True)
class Problem:
    name: str  # the folder's
    root: Path
    titles: Mapping[str, str]  # by language code
    limits: Limits
    cases: tuple[Case, ...]  # samples, then secret cases, in name order
    groups: Group
    settings: "Settings" = field(default_factory=_no_settings)  # from `sokol.yaml`
    # Why `sokol.yaml` could not be read. An exact problem is still judged, without it.
    settings_fault: str = ""
    warnings: tuple[str, ...] = ()  # about its files, for its author
    scoring: bool = False
    interactive: bool = False
    multi_pass: bool = False
    legacy: bool = False
    allow_file_writing: bool = False
    languages: tuple[str, ...] | None = None  # None: all
    libraries: tuple[str, ...] | None = None  # its settings', or fewer of them; None: all
    output_validator: Program | None = None  # None: the default comparison
    python_validator: Program | None = None  # replaces it where there is no compiler
    # Files added to each submission, by language code or "default".
    included: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)  # "name" and "name.variant"
    handout: bool = False  # a student's copy: only the samples and the open cases
    custom_grader: Program | None = None  # of a legacy package, if any group calls for it
    minimise: bool = False  # a legacy scoring problem in which the lowest score is best

    @property
    def goal(self) -> Goal:
        """Of the costs that its validator gives. Scores have their own, in `minimise`."""
        return self.settings.goal

    @property
    def samples(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.is_sample)

    @property
    def open_cases(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.is_open)

    def label(self, case_name: str) -> str:
        return next((each.label for each in self.open_cases if each.name == case_name), case_name)
