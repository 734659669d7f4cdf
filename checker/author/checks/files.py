"""Checks a package's files without running any: its parts, their names and how they are saved."""

import hashlib
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote

from checker.author.checks import about_all
from checker.author.package import AuthorPackage
from checker.errors import InputError
from checker.package.files import LITTER, NAME, entries, walk
from checker.package.kept import FILE, matches, stated_rules
from checker.package.model import Group
from checker.package.programs import case_files, input_validators
from checker.package.read import read_header
from checker.package.settings import SETTINGS_FILE
from checker.report.statement.assemble import parser, read_statement, statement_files
from checker.report.statement.markup import figure_names
from checker.report.verification import Remark
from sokol_i18n import _

STATEMENT = re.compile(r"problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(?:md|tex|pdf)")
MALFORMED_ON_PURPOSE = re.compile(
    r"data/(invalid_input|bad|invalid_inputs)/|data/(in)?valid_output/.*\.out$"
)
# The names that mean something, by folder.
PARTS = {
    "": {
        *(SETTINGS_FILE, "attachments", "generators", "include", "solution", "statement"),
        *("submissions", "input_validators", "output_validator", "python_validator"),
        *("input_visualizer", "output_visualizer"),
    },
    "data": {
        *("sample", "secret", "invalid_input", "invalid_output", "valid_output"),
        "test_group.yaml",
    },
    "submissions": {"submissions.yaml"},
}


def required_parts(package: AuthorPackage) -> Iterator[Remark]:
    problem = package.problem
    if not input_validators(problem):
        message = _("is missing. Add a program that exits 42 on valid input.")
        yield Remark("input_validators", message)
    if not any(kept.folder == "accepted" for kept in package.kept):
        yield Remark("submissions/accepted", _("is missing. Add a correct solution."))
    if problem.handout:
        yield Remark("data/secret", _("has no cases. Add NAME.in and NAME.ans files."))
    if not problem.samples and not entries(problem.root, "data/sample"):
        yield Remark("data/sample", _("has no case to show in the statement."), "warning")
    if not re.fullmatch("[a-z0-9]+", problem.name):
        yield Remark("", _("Other judges want the folder's name in a-z and 0-9 only."), "warning")


def metadata(package: AuthorPackage) -> Iterator[Remark]:
    stated, limits = read_header(package.problem.root).metadata, package.problem.limits
    yield from (Remark("", words, "warning") for words in package.problem.warnings)
    if not stated:
        return
    if not stated.uuid:
        yield Remark("problem.yaml", _("uuid: is missing. `uuidgen` makes one."))
    owned = stated.license not in ("unknown", "public domain")
    if owned and not (stated.rights_owner or stated.credits or stated.source):
        yield Remark("problem.yaml", _("rights_owner: this license needs one."))
    if limits.time_s and round(limits.time_s / limits.time_resolution_s, 6) % 1:
        message = _("time_limit: is no multiple of time_resolution, {step:g} s.")
        yield Remark("problem.yaml", message.format(step=limits.time_resolution_s), "warning")


def statements(package: AuthorPackage) -> Iterator[Remark]:
    problem = package.problem
    folders = ("problem_statement", "statement")
    found = (STATEMENT.fullmatch(e.name) for f in folders for e in entries(problem.root, f))
    languages = {match[1] or "en" for match in found if match}
    if not languages:
        folder = folders[0] if problem.legacy else folders[1]
        yield Remark(folder, _("has no statement, such as problem.en.md or problem.en.tex."))
    elif not problem.legacy and languages != problem.titles.keys():
        given, due = (", ".join(sorted(each)) for each in (problem.titles, languages))
        form = "{" + ", ".join(f"{language}: TITLE" for language in sorted(languages)) + "}"
        message = _("name: is in {given}, but the statements are in {due}. Write `name: {form}`.")
        yield Remark("problem.yaml", message.format(given=given, due=due, form=form))


def statement_texts(package: AuthorPackage) -> Iterator[Remark]:
    """Read them as `sokol show` will."""
    problem = package.problem
    for language, path in statement_files(problem).items():
        try:
            text = read_statement(problem, language).markdown
        except InputError as error:
            yield Remark("", str(error), "fault" if package.has_settings else "warning")
            continue
        if path.suffix != ".md":  # TeX has its own rules for remark a figure
            continue
        beside = dict(walk(problem.root, path.parent))
        for token in (each for block in parser().parse(text) for each in block.children or ()):
            source = str(token.attrs.get("src", ""))
            if token.type == "image" and not figure_names(source, beside):
                file = path.relative_to(problem.root).as_posix()
                message = _("{name} is not a PNG, JPEG or SVG file in this folder.")
                yield Remark(file, message.format(name=unquote(source)), "warning")


def stray_files(package: AuthorPackage) -> Iterator[Remark]:
    root = package.problem.root
    data = {f"data/{name}" for name in dict(walk(root, "data")) if ".files/" not in name}
    if orphans := sorted(n for n in data if n.endswith(".ans") and f"{n[:-4]}.in" not in data):
        yield about_all(orphans, _("has no input, so it is never used."))
    if renamed := sorted(name for name in data if name.lower().endswith((".in.txt", ".ans.txt"))):
        yield about_all(renamed, _("is never used. Take `.txt` off its name."), "warning")
    ignored = sorted(
        Path(folder, name).relative_to(root).as_posix()
        for top in ("data", "submissions")
        for folder, folders, files in os.walk(root / top)
        for name in (*folders, *files)
        if not NAME.fullmatch(name) and not name.startswith(".") and name not in LITTER
    )
    if ignored:
        message = _("is ignored: a name may hold only a-z, A-Z, 0-9, `_`, `.` and `-`.")
        yield about_all(ignored, message, "warning")


def misspelt_names(package: AuthorPackage) -> Iterator[Remark]:
    """An optional part under a wrong name would be left out without a word."""
    if package.problem.legacy:
        return
    for folder, known in PARTS.items():
        present = {entry.name for entry in entries(package.problem.root, folder)}
        # A draft of the format may keep the older plural.
        for name in sorted(present - known - {"output_validators"}):
            if near := get_close_matches(name.lower(), known - present, n=1, cutoff=0.8):
                message = _("is not a name that Sokol reads. Did you mean {name}?")
                yield Remark(Path(folder, name).as_posix(), message.format(name=near[0]), "warning")


def text_files(package: AuthorPackage) -> Iterator[Remark]:
    marked, windows = [], []
    for name, entry in sorted(dict(walk(package.problem.root, "")).items()):
        if MALFORMED_ON_PURPOSE.match(name) or name.endswith(".pdf"):
            continue
        if b"\0" not in (data := Path(entry).read_bytes()):
            marked += [name] * data.startswith(b"\xef\xbb\xbf")
            windows += [name] * (b"\r\n" in data)
    why = _("Sokol reads it as if it were clean, but other judges do not.")
    if marked:
        yield about_all(marked, _("starts with a byte-order mark (BOM).") + f" {why}", "warning")
    if windows:
        yield about_all(windows, _("has Windows line ends (CRLF).") + f" {why}", "warning")


def repeated_cases(package: AuthorPackage) -> Iterator[Remark]:
    seen: dict[object, str] = {}
    for case in package.problem.cases:
        files = sorted(case_files(package.problem, case).items())
        key = case.name.rpartition("/")[0], case.args, case.output_validator_args, hash((*files,))
        first = seen.setdefault((key, hashlib.sha256(case.read_input()).digest()), case.name)
        if first != case.name and not package.problem.interactive:
            message = _("is the same as data/{case}.in.").format(case=first)
            yield Remark(f"data/{case.name}.in", message, "warning")


def settings(package: AuthorPackage) -> Iterator[Remark]:
    own, kept = package.settings, {each.name for each in package.kept}
    levels = [level.submission for level in own.score.levels] if own.score else []
    listed = {key: getattr(own, key) for key in ("parity", "hints", "hints_by_complaint")}
    for key, names in (listed | {"score.levels": levels}).items():
        for name in names:
            if name not in kept:
                message = _("{key}: there is no submissions/{name}.")
                yield Remark(SETTINGS_FILE, message.format(key=key, name=name))
    present = {case.name for case in package.problem.cases}
    if missing := [f"data/{name}.in" for name in own.cases if name not in present]:
        yield about_all(missing, _("is listed in sokol.yaml but missing. Run `sokol generate`."))
    if own.generator or own.cases or own.stress:
        package.generator()
        package.reference()
    if own.search:
        package.generator("search")


def open_cases(package: AuthorPackage) -> Iterator[Remark]:
    problem, own = package.problem, package.settings
    secret = {case.name for case in problem.cases if case.is_secret}
    for key, names in (("open", own.open), ("unscored", own.unscored)):
        for name in sorted(set(names) - secret):
            message = _("{key}: there is no secret case {name}. Write it like secret/01-small.")
            yield Remark(SETTINGS_FILE, message.format(key=key, name=name))
    for group in problem.groups.walk() if problem.scoring else ():
        cases = group.cases if isinstance(group, Group) and group.max_score else ()
        if cases and not any(case.graded for case in cases):
            message = _("has points that cannot be earned, since none of its cases is graded.")
            yield Remark(f"data/{group.name}", message)


def expectations(package: AuthorPackage) -> Iterator[Remark]:
    """A misspelt name would switch its rule off without a word."""
    problem = package.problem
    for glob in stated_rules(problem):
        if not any(matches(glob, kept.name) for kept in package.kept):
            message = _("{glob}: matches no submission.").format(glob=glob)
            yield Remark(FILE, message, "fault" if package.has_settings else "warning")
    rules = {rule.cases: rule for kept in package.kept for rule in kept.expectations}
    for rule in rules.values():
        if not any(rule.covers(case.name) for case in problem.cases):
            yield Remark(FILE, _("{glob}: matches no case.").format(glob=rule.cases))
    for kept in package.kept:
        if not kept.expectations and not kept.verdict:
            message = _("is expected to do nothing in particular. Give it a rule in {file}.")
            yield Remark(f"submissions/{kept.name}", message.format(file=FILE), "warning")
