"""`sokol export`."""

from pathlib import Path

import click

from checker.cli.options import problem_argument, sandbox_option
from sokol_i18n import _, grouped, ngettext


@click.command("export")
@problem_argument
@click.option(
    "--out",
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help=_("The zip to write.  [default: PROBLEM.zip]"),
)
@click.option(
    "--format",
    "version",
    type=click.Choice(["2025-09", "legacy"], case_sensitive=False),
    help=_("The version of the package format.  [default: the package's own]"),
)
@click.option(
    "--student", is_flag=True, help=_("Leave out secret cases, solutions and editorials.")
)
@click.option(
    "--flat", is_flag=True, help=_("Put problem.yaml at the zip's top, as DOMjudge wants.")
)
@sandbox_option
def command(
    name: str, out: Path | None, version: str | None, student: bool, flat: bool, sandbox: str
) -> None:
    """Zip a problem for another judge or for students."""
    from checker.author.export.archive import package_contents, write_zip
    from checker.author.export.files import ungraded_note
    from checker.author.export.handout import handout
    from checker.errors import InputError
    from checker.package.catalogue import ARCHIVES, locate
    from checker.package.read import read_problem
    from checker.report.escape import visible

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
        from checker.judge.judge import with_time_limit
        from sandbox.pool import open_sandbox

        with open_sandbox(sandbox) as box:
            problem = with_time_limit(problem, box)

    contents, notes = package_contents(problem), ungraded_note(problem)
    if version == "legacy" and not problem.legacy:
        from checker.author.export.legacy import to_legacy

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
