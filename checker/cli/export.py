from pathlib import Path

import click

from checker.cli.options import problem_argument, sandbox_option


@click.command("export")
@problem_argument
@click.option(
    "--out",
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.  [default: PROBLEM.zip]",
)
@click.option(
    "--format",
    "version",
    type=click.Choice(["2025-09", "legacy"], case_sensitive=False),
    help="The version of the package format.  [default: the package's own]",
)
@click.option("--student", is_flag=True, help="Leave out secret cases, solutions and editorials.")
@click.option("--flat", is_flag=True, help="Put problem.yaml at the zip's top, as DOMjudge wants.")
@sandbox_option
def command(
    name: str, out: Path | None, version: str | None, student: bool, flat: bool, sandbox: str
) -> None:
    """Zip a problem for another judge or for students."""
    from checker.author.export.archive import handout, package_contents, write_zip
    from checker.errors import InputError
    from checker.package.catalogue import ARCHIVES, locate
    from checker.package.read import read_problem
    from checker.report.escape import visible

    source = locate(name)
    problem = read_problem(source)
    out = out or Path(f"{problem.name}.zip")
    if out.suffix.lower() not in ARCHIVES:
        raise InputError(f"The export is a zip, so its name must end in .zip or .kpp: {out}")
    if out.exists() and out.samefile(source):
        raise InputError(f"{out} is the problem itself. Name another file with --out.")
    if version == "2025-09" and problem.legacy:
        raise InputError(f"{problem.name} is a legacy package, and is exported only as one.")
    if student and problem.limits.time_s is None:
        from checker.judge.judge import with_time_limit
        from sandbox.pool import open_sandbox

        with open_sandbox(sandbox) as box:
            problem = with_time_limit(problem, box)

    contents = package_contents(problem)
    if version == "legacy" and not problem.legacy:
        from checker.author.export.legacy import to_legacy

        contents, notes = to_legacy(problem, contents)
        for note in () if student else notes:
            click.echo(visible(f"Left out {note}."), err=True)
    if student:
        contents = handout(problem, contents, legacy=problem.legacy or version == "legacy")
    write_zip(problem, contents, out, flat)
    cases = len(problem.samples if student else problem.cases)
    what = "a handout with the samples only" if student else f"{cases} cases, with solutions"
    click.echo(visible(f"Wrote {out}: {what} ({out.stat().st_size / 1024:,.0f} KiB)."))
