"""`sokol verify`."""

import sys
from pathlib import Path

import click

from checker.cli import options
from checker.errors import writing
from sokol_i18n import _


@click.command("verify")
@options.problems_argument
@click.option(
    "--junit",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help=_("Also write the results as JUnit XML."),
)
@options.jobs_option
@options.sandbox_option
def command(names: tuple[str, ...], junit: Path | None, jobs: int | None, sandbox: str) -> None:
    """Check packages: their files, validators and kept solutions.

    Without PROBLEM, it checks all that `sokol list` shows. A fault makes the exit status 1; a
    warning, such as a thin time margin, does not.
    """
    from checker.package.catalogue import catalogue, locate
    from sandbox.pool import default_jobs, open_sandbox

    paths = [locate(name) for name in names] or list(catalogue().values())
    jobs = jobs or default_jobs()
    if junit:
        _write(junit, b"")  # better to learn of a bad path now, and to leave no stale report
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(jobs + 1)
        # The containers start while these are imported.
        from shutil import get_terminal_size

        from checker.author.verify import verify
        from checker.cli.status import status
        from checker.report.escape import visible
        from checker.report.grid import verification_text
        from checker.report.words import unprotected_note

        done = []
        for path in paths:
            with status(_("Verifying {name}").format(name=path.name)) as show:
                done.append(verify(path, box, jobs=jobs, on_step=show))
            gap = "\n" * (len(paths) > 1)
            click.echo(verification_text(done[-1], get_terminal_size((120, 0)).columns) + gap)
    if box.name == "none":
        click.echo(unprotected_note(), err=True)
    if junit:
        from checker.report.junit import junit_xml

        _write(junit, junit_xml(done))
    failed = [each.problem for each in done if not each.passed]
    if len(done) > 1:
        words = _("Verified {passed} of {total} packages.")
        lines = [words.format(passed=len(done) - len(failed), total=len(done))]
        lines += [_("Failed: {names}.").format(names=", ".join(failed))] if failed else []
        click.echo(visible(" ".join(lines)))
    sys.exit(1 if failed else 0)


def _write(path: Path, data: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
