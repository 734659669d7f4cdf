"""What is particular to the format's legacy version: its keys, graded groups, titles, time limit.

Beside that version's own keys, the models take the few that published packages commonly add.
"""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import field_validator

from checker.package.cases import Reading
from checker.package.documents import read_document
from checker.package.fields import SPACED, Factor, Keys, Number, Words, expecting
from checker.package.files import MAX_DEPTH, entries, fault, inside
from checker.package.metadata import Resources, Titles
from checker.package.model import Case, Grader, Group, Limits, Program, clean
from checker.package.programs import sole_program
from sokol_i18n import N_, _

GRADER_FLAGS = (
    *("worst_error", "no_errors", "first_error", "always_accept"),
    *("sum", "avg", "min", "max", "ignore_sample", "accept_if_any_accepted"),
)
Flags = Annotated[str | dict[str, str], expecting(N_("a string, or a map of strings"))]
GROUP_FILE = "testdata.yaml"
STATEMENT = re.compile(r"problem(?:\.([a-zA-Z-]+))?\.tex")
PLAIN_TITLE = re.compile(r"%% *plainproblemname: *(.+)")
TITLE = re.compile(r"(?m)^[^%\n]*?\\problemname\s*\{((?:[^{}]|\{[^{}]*\})+)\}")


class LegacyLimits(Resources):
    time_multiplier: Factor = 5.0
    time_safety_margin: Factor = 2.0

    def resolved(self) -> Limits:
        return self.with_timing(self.time_multiplier, self.time_safety_margin)


class LegacyScoring(Keys):
    objective: Literal["min", "max"] = "max"
    show_test_data_groups: bool = False


class LegacyMetadata(Keys):
    problem_format_version: str = "legacy"
    type: Literal["pass-fail", "scoring"] = "pass-fail"
    name: Titles = ""
    uuid: str | None = None
    license: str = "unknown"
    limits: LegacyLimits = LegacyLimits.model_construct()
    validation: Annotated[Words, SPACED] = ("default",)
    validator_flags: Annotated[Words, SPACED] = ()
    grading: LegacyScoring | None = None  # an earlier name of `scoring`
    scoring: LegacyScoring | None = None
    languages: Annotated[Words, SPACED] = ("all",)
    # No verdict depends on these, so they may have any form.
    author: object = None
    source: object = None
    source_url: object = None
    rights_owner: object = None
    keywords: object = None

    @field_validator("validation")
    @classmethod
    def _check_validation(cls, words: Words) -> Words:
        mode, *kinds = words or ("default",)
        allowed = {"score", "interactive", "multi-pass"} if mode == "custom" else set()
        if mode not in ("default", "custom") or not allowed.issuperset(kinds):
            raise ValueError(
                _("should be `default`, or `custom` with any of `score` and `interactive`.")
            )
        return (mode, *kinds)

    @property
    def kinds(self) -> Words:
        return (self.type, *self.validation[1:])

    @property
    def minimise(self) -> bool:
        scoring = self.grading or self.scoring
        return scoring is not None and scoring.objective == "min"


class LegacyGroupFile(Keys):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: Annotated[Words, SPACED] = ()
    input_validator_flags: Flags = ""
    output_validator_flags: Flags = ""
    accept_score: Number = 1.0
    reject_score: Number = 0.0
    range: str = "-inf inf"

    def grader(self) -> Grader:
        """Raises ValueError. Ask it only once the keys of the groups above are filled in."""
        custom = self.grading == "custom"
        for flag in self.grader_flags:
            if flag not in GRADER_FLAGS and not custom:
                words = _("grader_flags: the default grader has no flag '{flag}'.")
                raise ValueError(words.format(flag=flag))
        try:
            lowest, highest = map(float, self.range.split())
        except ValueError:
            raise ValueError(_("range: should be two numbers, such as `0 100`.")) from None
        scores = self.accept_score, self.reject_score, lowest, highest
        return Grader(self.grader_flags, self.on_reject == "break", *scores, custom)

    @property
    def output_validator_args(self) -> Words:
        flags = self.output_validator_flags
        return tuple((flags if isinstance(flags, str) else flags.get("flags", "")).split())

    @property
    def input_validator_args(self) -> Words | dict[str, Words]:
        flags = self.input_validator_flags
        if isinstance(flags, str):
            return tuple(flags.split())
        if "name" in flags:
            flags = {flags["name"]: flags.get("flags", "")}
        return {name: tuple(words.split()) for name, words in flags.items()}


def read_groups(reading: Reading, flags: tuple[str, ...]) -> Group:
    reading.check_comparison("problem.yaml", "validator_flags", flags)
    return _group(reading, "", LegacyGroupFile(), flags)


def custom_grader(root: Path, top: Group) -> Program | None:
    groups = (member for member in top.walk() if isinstance(member, Group))
    if not any(group.grader and group.grader.custom for group in groups):
        return None
    if program := sole_program(root, "graders", {}):
        return program
    raise fault(root, "graders", _("is missing, but a testdata.yaml says `grading: custom`."))


def stated_time_limit(root: Path) -> float | None:
    """The legacy version has no key for it, so contests keep it in one of DOMjudge's files."""
    for name, before in ((".timelimit", ""), ("domjudge-problem.ini", r"timelimit\s*=[\s'\"]*")):
        path = inside(root, name)
        if path.is_file() and (match := re.search(rf"(?m)^{before}(\d+\.?\d*)", _text(path))):
            return float(match[1]) or None
    return None


def statement_titles(root: Path) -> dict[str, str]:
    """The title that each LaTeX statement gives, by language code."""
    titles = {}
    for entry in entries(root, "problem_statement"):
        if (name := STATEMENT.fullmatch(entry.name)) and entry.is_file():
            text = _text(Path(entry))
            if title := PLAIN_TITLE.search(text) or TITLE.search(text):
                titles[name[1] or "en"] = _without_markup(" ".join(title[1].split()))
    return titles


def _without_markup(title: str) -> str:
    if "\\" not in title:
        return title
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text().latex_to_text(title))


def _group(
    reading: Reading, name: str, inherited: LegacyGroupFile, flags: tuple[str, ...]
) -> Group:
    root = reading.root
    folder, file = root / "data" / name, Path("data", name, GROUP_FILE).as_posix()
    if name.count("/") > MAX_DEPTH:
        raise fault(root, folder, _("groups are nested over {most} deep.").format(most=MAX_DEPTH))
    # Contest tools write a key twice, and legacy judges take the last.
    own = read_document(root, file, LegacyGroupFile.model_validate, repeats=reading.warnings)
    options = inherited.model_copy(update=own.stated())
    try:
        grader = options.grader()
    except ValueError as error:
        raise fault(root, file, str(error)) from None
    args, input_args = (*flags, *options.output_validator_args), options.input_validator_args
    reading.check_comparison(file, "output_validator_flags", args)
    found = {entry.name: entry for entry in entries(root, folder)}

    def note(file: str) -> str:
        return _text(folder / file).strip() if file in found else ""

    def case(stem: str) -> Case:
        reading.check_answer(f"{name}/{stem}", f"{stem}.ans" in found)
        return Case(
            f"{name}/{stem}",
            folder / f"{stem}.in",
            folder / f"{stem}.ans",
            output_validator_args=args,
            input_validator_args=input_args,
            full_feedback=name.partition("/")[0] == "sample",
            hint=note(f"{stem}.hint"),
            description=note(f"{stem}.desc"),
            grader=grader,
            is_open=f"{name}/{stem}" in reading.settings.open,
            unscored=f"{name}/{stem}" in reading.settings.unscored,
        )

    members: list[Group | Case] = []
    for part, entry in found.items():
        if part == "test_group.yaml":
            advice = _("needs `problem_format_version: 2025-09` in problem.yaml.")
            raise fault(root, entry.path, advice)
        if entry.is_dir() and (name or part in ("sample", "secret")):
            members.append(_group(reading, f"{name}/{part}".lstrip("/"), options, flags))
        elif name and part.endswith(".in"):
            members.append(case(part[:-3]))
    members.sort(key=lambda member: member.name)
    return Group(name, tuple(members), grader=grader)


def _text(path: Path) -> str:
    return clean(path).decode(errors="replace")
