"""`sokol export`."""

from pathlib import Path

import click

from checker.author.export.files import handout, package_contents, ungraded_note, write_zip
from checker.author.export.legacy import to_legacy
from checker.errors import InputError
from checker.judge.judge import with_time_limit
from checker.package.catalogue import ARCHIVES, locate
from checker.package.read import read_problem
from checker.report.escape import visible
from sandbox.pool import open_sandbox
from sokol_i18n import _, grouped, ngettext


def main(
    name: str, out: Path | None, version: str | None, student: bool, flat: bool, sandbox: str
) -> None:

    source = locate(name)
    problem = read_problem(source)
    if problem.settings_fault:
        raise InputError(problem.settings_fault)
    out = out or Path(f"{problem.name}.zip")
    if out.suffix.lower() not in ARCHIVES:
        words = _("The export is a zip, so its name must end in .zip or .kpp: {file}")
        raise InputError(words.format(file=out))
    if out.exists() and out.samefile(source):
        words = _("{file} is the problem itself. Name another file with --out.")
        raise InputError(words.format(file=out))
    if version == "2025-09" and problem.legacy:
        words = _("{name} is a legacy package, and is exported only as one.")
        raise InputError(words.format(name=problem.name))
    if student and problem.limits.time_s is None:
        with open_sandbox(sandbox) as box:
            problem = with_time_limit(problem, box)

    contents, notes = package_contents(problem), ungraded_note(problem)
    if version == "legacy" and not problem.legacy:
        contents, notes = to_legacy(problem, contents)
    for note in () if student else notes:
        click.echo(visible(note), err=True)
    if student:
        contents = handout(problem, contents, legacy=problem.legacy or version == "legacy")
    write_zip(problem, contents, out, flat)
    count = len(problem.cases)
    words = ngettext(
        "Wrote {file}: {n} case, with solutions ({size} KiB).",
        "Wrote {file}: {n} cases, with solutions ({size} KiB).",
        count,
    )
    if student:
        words = _("Wrote {file}: a handout with no secret cases ({size} KiB).")
    click.echo(visible(words.format(file=out, n=count, size=grouped(out.stat().st_size / 1024))))
