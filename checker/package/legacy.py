"""Reads what is particular to the format's legacy version: graded groups, titles, time limit."""

import re
from pathlib import Path

from checker.package.documents import read_document
from checker.package.files import MAX_DEPTH, entries, fault, inside
from checker.package.model import Case, Group, Program, clean
from checker.package.programs import sole_program
from checker.package.reading import Reading
from checker.package.schemas.legacy import LegacyGroupFile
from sokol_i18n import _

GROUP_FILE = "testdata.yaml"
STATEMENT = re.compile(r"problem(?:\.([a-zA-Z-]+))?\.tex")
PLAIN_TITLE = re.compile(r"%% *plainproblemname: *(.+)")
TITLE = re.compile(r"(?m)^[^%\n]*?\\problemname\s*\{((?:[^{}]|\{[^{}]*\})+)\}")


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
