"""Checks for files that are unused, misnamed, repeated or saved in a way that judges dislike."""

import hashlib
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from checker.author.checks.wording import about_all
from checker.author.package import AuthorPackage
from checker.package.files import LITTER, NAME, entries, walk
from checker.package.programs import case_files
from checker.package.settings import SETTINGS_FILE
from checker.report.verification import Finding
from sokol_i18n import _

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


def stray_files(package: AuthorPackage) -> Iterator[Finding]:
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


def misspelt_names(package: AuthorPackage) -> Iterator[Finding]:
    """An optional part under a wrong name would be left out without a word."""
    if package.problem.legacy:
        return
    for folder, known in PARTS.items():
        present = {entry.name for entry in entries(package.problem.root, folder)}
        # A draft of the format may keep the older plural.
        for name in sorted(present - known - {"output_validators"}):
            if near := get_close_matches(name.lower(), known - present, n=1, cutoff=0.8):
                message = _("is not a name that Sokol reads. Did you mean {name}?")
                yield Finding(
                    Path(folder, name).as_posix(), message.format(name=near[0]), "warning"
                )


def text_files(package: AuthorPackage) -> Iterator[Finding]:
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


def repeated_cases(package: AuthorPackage) -> Iterator[Finding]:
    seen: dict[object, str] = {}
    for case in package.problem.cases:
        files = sorted(case_files(package.problem, case).items())
        key = case.name.rpartition("/")[0], case.args, case.output_validator_args, hash((*files,))
        first = seen.setdefault((key, hashlib.sha256(case.read_input()).digest()), case.name)
        if first != case.name and not package.problem.interactive:
            message = _("is the same as data/{case}.in.").format(case=first)
            yield Finding(f"data/{case.name}.in", message, "warning")
