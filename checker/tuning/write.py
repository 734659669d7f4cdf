"""Writes tuned values into the student's own files, and changes nothing else in them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from checker.package.model import Program
from checker.submission.read import read_path
from checker.submission.submitted import Submitted
from checker.tuning.parameters import Values, find_parameters, with_values
from checker.tuning.version import Version, edited, read_version, write_version


def check_writable(
    path: Path, submitted: Submitted, program: Program, names: Sequence[str]
) -> None:
    """Raises InputError now, rather than after minutes of tuning."""
    others = {name: (each.value or 0) + 1 for name, each in find_parameters(program, names).items()}
    edited(read_version(path, submitted), program, with_values(program, others))


def write_values(path: Path, submitted: Submitted, program: Program, values: Values) -> list[Path]:
    """The files are read again, since the student may have edited them while they were tuned."""
    now = read_path(path)
    latest = {data: now.files.get(name, data) for name, data in submitted.files.items()}
    current = replace(program, files={n: latest.get(d, d) for n, d in program.files.items()})
    old = read_version(path, now)
    new = edited(old, current, with_values(current, values))
    changed = {name: data for name, data in new.files.items() if data != old.files[name]}
    return write_version(Version(new.folder, changed))
