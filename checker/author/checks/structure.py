"""Checks that need no sandbox. What makes a package unreadable is found as it is read."""

import hashlib
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote

from checker.author.checks.wording import and_others
from checker.author.package import SETTINGS, Package
from checker.errors import InputError
from checker.package.documents import read_document
from checker.package.files import LITTER, NAME, entries, walk
from checker.package.kept import FILE, matches
from checker.package.programs import case_files, input_validators
from checker.report.statement.assemble import parser, read_statement, statement_files
from checker.report.statement.markup import figure_names
from checker.report.verification import Finding

STATEMENT = re.compile(r"problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(?:md|tex|pdf)")
# These are malformed on purpose.
EXEMPT = re.compile(r"data/(invalid_input|bad|invalid_inputs)/|data/(in)?valid_output/.*\.out$")
# The names that mean something, by folder.
PARTS = {
    "": {
        *(SETTINGS, "attachments", "generators", "include", "solution", "statement", "submissions"),
        *("input_validators", "output_validator", "input_visualizer", "output_visualizer"),
    },
    "data": {
        "sample",
        "secret",
        "invalid_input",
        "invalid_output",
        "valid_output",
        "test_group.yaml",
    },
    "submissions": {"submissions.yaml"},
}


def required_parts(package: Package) -> Iterator[Finding]:
    problem = package.problem
    if not input_validators(problem):
        yield Finding("input_validators", "is missing. Add a program that exits 42 on valid input.")
    if not any(kept.folder == "accepted" for kept in package.kept):
        yield Finding("submissions/accepted", "is missing. Add a correct solution.")
    if problem.handout:
        yield Finding("data/secret", "has no cases. Add NAME.in and NAME.ans files.")
    if not problem.samples and not entries(problem.root, "data/sample"):
        yield Finding("data/sample", "has no case to show in the statement.", "warning")
    if not re.fullmatch("[a-z0-9]+", problem.name):
        yield Finding("", "Other judges want the folder's name in a-z and 0-9 only.", "warning")


def metadata(package: Package) -> Iterator[Finding]:
    problem, limits = package.problem, package.problem.limits
    if not (stated := problem.metadata):
        return
    if not stated.uuid:
        yield Finding("problem.yaml", "uuid: is missing. `uuidgen` makes one.")
    owned = stated.license not in ("unknown", "public domain")
    if owned and not (stated.rights_owner or stated.credits or stated.source):
        yield Finding("problem.yaml", "rights_owner: this license needs one.")
    if limits.time_s and round(limits.time_s / limits.time_resolution_s, 6) % 1:
        message = f"time_limit: is no multiple of time_resolution, {limits.time_resolution_s:g} s."
        yield Finding("problem.yaml", message, "warning")


def statements(package: Package) -> Iterator[Finding]:
    problem = package.problem
    folders = ("problem_statement", "statement")
    found = (STATEMENT.fullmatch(e.name) for f in folders for e in entries(problem.root, f))
    languages = {match[1] or "en" for match in found if match}
    if not languages:
        folder = folders[0] if problem.legacy else folders[1]
        yield Finding(folder, "has no statement, such as problem.en.md or problem.en.tex.")
    elif not problem.legacy and languages != problem.titles.keys():
        given, due = (", ".join(sorted(each)) for each in (problem.titles, languages))
        form = ", ".join(f"{language}: TITLE" for language in sorted(languages))
        message = f"name: is in {given}, but the statements are in {due}. Write `name: {{{form}}}`."
        yield Finding("problem.yaml", message)


def statement_texts(package: Package) -> Iterator[Finding]:
    """Read them as `sokol show` will."""
    problem = package.problem
    for language, path in statement_files(problem).items():
        try:
            text = read_statement(problem, language).markdown
        except InputError as error:
            yield Finding("", str(error), "fault" if package.ours else "warning")
            continue
        if path.suffix != ".md":  # TeX has its own rules for finding a figure
            continue
        beside = {name for name, _ in walk(problem.root, path.parent)}
        for token in (each for block in parser().parse(text) for each in block.children or ()):
            source = str(token.attrs.get("src", ""))
            if token.type == "image" and not figure_names(source, beside):
                message = f"{unquote(source)} is not a PNG, JPEG or SVG file in this folder."
                yield Finding(path.relative_to(problem.root).as_posix(), message, "warning")


def settings(package: Package) -> Iterator[Finding]:
    own, kept = package.settings, {each.name for each in package.kept}
    for key, names in (("parity", own.parity), ("hints", own.hints)):
        for name in names:
            if name not in kept:
                yield Finding(SETTINGS, f"{key}: there is no submissions/{name}.")
    present = {case.name for case in package.problem.cases}
    if missing := [f"data/{name}.in" for name in own.cases if name not in present]:
        message = f"is listed in {SETTINGS} but missing. Run `sokol generate`."
        yield Finding(missing[0], message + and_others(missing))
    if own.generator or own.cases or own.stress:
        package.helper("generator")
        package.reference()
    if own.search:
        package.helper("search")


def expectations(package: Package) -> Iterator[Finding]:
    """A misspelt name would switch its rule off without a word."""
    problem = package.problem
    globs: list[str] = read_document(problem.root, FILE, lambda rules: list(map(str, rules)))
    for glob in globs:
        if not any(matches(glob, kept.name) for kept in package.kept):
            message = f"{glob}: matches no submission."
            yield Finding(FILE, message, "fault" if package.ours else "warning")
    rules = {rule.cases: rule for kept in package.kept for rule in kept.expectations}
    for rule in rules.values():
        if not any(rule.covers(case.name) for case in problem.cases):
            yield Finding(FILE, f"{rule.cases}: matches no case.")
    for kept in package.kept:
        if not kept.expectations and not kept.verdict:
            message = f"is expected to do nothing in particular. Give it a rule in {FILE}."
            yield Finding(f"submissions/{kept.name}", message, "warning")


def stray_files(package: Package) -> Iterator[Finding]:
    root = package.problem.root
    data = {f"data/{name}" for name, _ in walk(root, "data") if ".files/" not in name}
    orphans = sorted(n for n in data if n.endswith(".ans") and f"{n[:-4]}.in" not in data)
    if orphans:
        yield Finding(orphans[0], "has no input, so it is never used." + and_others(orphans))
    if renamed := sorted(name for name in data if name.lower().endswith((".in.txt", ".ans.txt"))):
        message = "is never used. Take `.txt` off its name."
        yield Finding(renamed[0], message + and_others(renamed), "warning")
    ignored = sorted(
        Path(folder, name).relative_to(root).as_posix()
        for top in ("data", "submissions")
        for folder, folders, files in os.walk(root / top)
        for name in (*folders, *files)
        if not NAME.fullmatch(name) and not name.startswith(".") and name not in LITTER
    )
    if ignored:
        message = "is ignored: a name may hold only a-z, A-Z, 0-9, `_`, `.` and `-`."
        yield Finding(ignored[0], message + and_others(ignored), "warning")


def misspelt_names(package: Package) -> Iterator[Finding]:
    """An optional part under a wrong name would be left out without a word."""
    if package.problem.legacy:
        return
    for folder, known in PARTS.items():
        present = {entry.name for entry in entries(package.problem.root, folder)}
        # A draft of the format may keep the older plural.
        for name in sorted(present - known - {"output_validators"}):
            if near := get_close_matches(name.lower(), known - present, n=1, cutoff=0.8):
                message = f"is not a name that Sokol reads. Did you mean {near[0]}?"
                yield Finding(Path(folder, name).as_posix(), message, "warning")


def text_files(package: Package) -> Iterator[Finding]:
    found: dict[str, list[str]] = {}
    for name, entry in sorted(walk(package.problem.root, ""), key=lambda item: item[0]):
        if EXEMPT.match(name) or name.endswith(".pdf"):
            continue
        data = Path(entry).read_bytes()
        if b"\0" not in data and data.startswith(b"\xef\xbb\xbf"):
            found.setdefault("starts with a byte-order mark (BOM)", []).append(name)
        if b"\0" not in data and b"\r\n" in data:
            found.setdefault("has Windows line ends (CRLF)", []).append(name)
    for flaw, names in found.items():
        message = f"{flaw}. Sokol reads it as if it were clean, but other judges do not."
        yield Finding(names[0], message + and_others(names), "warning")


def repeated_cases(package: Package) -> Iterator[Finding]:
    seen: dict[object, str] = {}
    for case in package.problem.cases:
        files = sorted(case_files(package.problem, case).items())
        key = case.name.rpartition("/")[0], case.args, case.output_validator_args, hash((*files,))
        twin = seen.setdefault((key, hashlib.sha256(case.read_input()).digest()), case.name)
        if twin != case.name and not package.problem.interactive:
            yield Finding(f"data/{case.name}.in", f"is the same as data/{twin}.in.", "warning")
