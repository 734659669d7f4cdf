"""Puts tuned values into the student's own files, and changes nothing else in them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from checker.package.model import Program
from checker.submission.read import read_path
from checker.submission.submitted import Submitted
from checker.tuning.parameters import Values, find_parameters, with_values
from checker.tuning.version import edited, read_version


def files_with_values(
    path: Path, submitted: Submitted, program: Program, values: Values
) -> dict[Path, bytes]:
    """The files to write. They are read again, since the student may have edited them meanwhile."""
    now = read_path(path)
    latest = {data: now.files.get(name, data) for name, data in submitted.files.items()}
    current = replace(program, files={n: latest.get(d, d) for n, d in program.files.items()})
    return edited(read_version(path, now), current, with_values(current, values)).unsaved()


def files_to_change(
    path: Path, submitted: Submitted, program: Program, names: Sequence[str]
) -> list[Path]:
    """If the values could not be put in, this raises InputError before any time is spent."""
    others = {name: (each.value or 0) + 1 for name, each in find_parameters(program, names).items()}
    return list(files_with_values(path, submitted, program, others))
