"""Reads what is particular to the format's legacy version: its metadata and its graded groups."""

import re
from pathlib import Path
from typing import Any

from checker.package import schemas
from checker.package.cases import Reading
from checker.package.documents import read_document
from checker.package.files import MAX_DEPTH, entries, fault, inside
from checker.package.model import Case, Grader, Group, Program, clean
from checker.package.programs import sole_program

SETTINGS = "testdata.yaml"
GRADER_FLAGS = (
    *("worst_error", "no_errors", "first_error", "always_accept"),
    *("sum", "avg", "min", "max", "ignore_sample", "accept_if_any_accepted"),
)


def upgrade(root: Path, document: dict[str, Any]) -> dict[str, Any]:
    """A legacy `problem.yaml` in the keys of 2025-09, plus `custom`, `flags` and `minimise`."""
    old = schemas.LEGACY_PROBLEM.validate_python(document)
    mode, *kinds = old.get("validation", "").split() or ["default"]
    allowed = {"score", "interactive", "multi-pass"} if mode == "custom" else set()
    if mode not in ("default", "custom") or not allowed.issuperset(kinds):
        raise ValueError(
            "validation: should be `default`, or `custom` with any of `score` and `interactive`."
        )
    limits = old.get("limits", {})
    limits["time_multipliers"] = {
        "ac_to_time_limit": limits.pop("time_multiplier", 5.0),
        "time_limit_to_tle": limits.pop("time_safety_margin", 2.0),
    }
    if "time_limit" not in limits and (seconds := _stated_time_limit(root)):
        limits["time_limit"] = seconds
    return {
        "name": old.get("name") or _title(root),
        "type": (old.get("type", "pass-fail"), *kinds),
        "limits": limits,
        "languages": tuple(old.get("languages", "all").split()),
        "custom": mode == "custom",
        "flags": tuple(old.get("validator_flags", "").split()),
        "minimise": old.get("grading", old.get("scoring", {})).get("objective") == "min",
    }


def read_groups(reading: Reading, flags: tuple[str, ...]) -> Group:
    reading.check_comparison("problem.yaml", "validator_flags", flags)
    return _group(reading, "", {}, flags)


def custom_grader(root: Path, top: Group) -> Program | None:
    groups = (member for member in top.walk() if isinstance(member, Group))
    if not any(group.grader and group.grader.custom for group in groups):
        return None
    if program := sole_program(root, "graders", {}):
        return program
    raise fault(root, "graders", f"is missing, but a {SETTINGS} says `grading: custom`.")


def _group(reading: Reading, name: str, inherited: dict[str, Any], flags: tuple[str, ...]) -> Group:
    folder, file = reading.root / "data" / name, Path("data", name, SETTINGS).as_posix()
    if name.count("/") > MAX_DEPTH:
        raise fault(reading.root, folder, f"groups are nested over {MAX_DEPTH} deep.")
    settings = inherited | read_document(reading.root, file, schemas.LEGACY_GROUP.validate_python)
    try:
        grader = _grader(settings)
    except ValueError as error:
        raise fault(reading.root, file, str(error)) from None
    own_flags = settings.get("output_validator_flags", "")
    own_flags = own_flags.get("flags", "") if isinstance(own_flags, dict) else own_flags
    args = (*flags, *own_flags.split())
    reading.check_comparison(file, "output_validator_flags", args)
    input_args = _input_validator_args(settings.get("input_validator_flags", ""))
    found = {entry.name: entry for entry in entries(reading.root, folder)}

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
            is_open=f"{name}/{stem}" in reading.open,
            unscored=f"{name}/{stem}" in reading.unscored,
        )

    members: list[Group | Case] = []
    for part, entry in found.items():
        if part == "test_group.yaml":
            advice = "needs `problem_format_version: 2025-09` in problem.yaml."
            raise fault(reading.root, entry.path, advice)
        if entry.is_dir() and (name or part in ("sample", "secret")):
            members.append(_group(reading, f"{name}/{part}".lstrip("/"), settings, flags))
        elif name and part.endswith(".in"):
            members.append(case(part[:-3]))
    members.sort(key=lambda member: member.name)
    return Group(name, tuple(members), grader=grader)


def _grader(settings: dict[str, Any]) -> Grader:
    custom = settings.get("grading") == "custom"
    flags = tuple(settings.get("grader_flags", "").split())
    for flag in flags:
        if flag not in GRADER_FLAGS and not custom:
            raise ValueError(f"grader_flags: the default grader has no flag '{flag}'.")
    try:
        lowest, highest = map(float, settings.get("range", "-inf inf").split())
    except ValueError:
        raise ValueError("range: should be two numbers, such as `0 100`.") from None
    return Grader(
        flags,
        settings.get("on_reject", "break") == "break",
        settings.get("accept_score", 1.0),
        settings.get("reject_score", 0.0),
        lowest,
        highest,
        custom,
    )


def _input_validator_args(
    flags: str | dict[str, str],
) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
    if isinstance(flags, str):
        return tuple(flags.split())
    if "name" in flags:
        flags = {flags["name"]: flags.get("flags", "")}
    return {name: tuple(words.split()) for name, words in flags.items()}


def _stated_time_limit(root: Path) -> float | None:
    """The legacy version has no key for it, so contests keep it in one of DOMjudge's files."""
    for name, before in ((".timelimit", ""), ("domjudge-problem.ini", r"timelimit\s*=[\s'\"]*")):
        path = inside(root, name)
        if path.is_file() and (match := re.search(rf"(?m)^{before}(\d+\.?\d*)", _text(path))):
            return float(match[1])
    return None


def _title(root: Path) -> str:
    for entry in entries(root, "problem_statement"):
        if entry.name in ("problem.en.tex", "problem.tex"):
            text = _text(Path(entry))
            plain = re.search(r"%% *plainproblemname: *(.+)", text)
            if match := plain or re.search(r"\\problemname\{(.+)\}", text):
                return match[1].strip()
    return root.name


def _text(path: Path) -> str:
    return clean(path).decode(errors="replace")
